import json
import sys
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from pydantic import ValidationError

from method import constants
from proof.bundle import NotABundle, read_bundle
from proof.chain import Kind
from proof.releases import FIRST_RELEASE
from proof.stamps import BadStamp, Roots, read_roots
from proof.verify import Result, verify
from reports.bundles import check_report, stray_faults
from reports.errors import ReportError
from reports.management import arguments
from reports.management.base import PlainCommand
from reports.management.terminal import printable
from reports.models import Report
from reports.version import current_version

_COUNTED = (Kind.TEST, Kind.EVIDENCE, Kind.VOTE, Kind.VERDICT, Kind.REVIEW, Kind.EDITION)


class Command(PlainCommand):
    help = (
        "Check an evidence bundle, with no database or network: its chain, the order of test and "
        "evidence, its quotes, sample, verdicts and scores. With no bundle, check the database."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "bundle", metavar="BUNDLE", nargs="?", type=arguments.path, help="from a report's page"
        )
        parser.add_argument(
            "--head",
            metavar="HASH",
            type=arguments.chain_head,
            help="a chain's head that you noted earlier, which must still be there",
        )
        parser.add_argument(
            "--trust",
            metavar="FILE",
            type=arguments.path,
            help="the timestamp authority's root certificates (default: RELIABILITY_TSA_ROOTS)",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        path, head = options["bundle"], options["head"]
        try:
            trust = options["trust"] or settings.RELIABILITY_TSA_ROOTS
            roots = read_roots(trust) if trust else []
            results = dict(_of_bundle(path, roots) if path else _of_database(roots))
        except (NotABundle, BadStamp) as error:
            raise ReportError(str(error)) from error
        faults = [f"{name}: {fault}" for name, result in results.items() for fault in result.faults]
        faults += [] if path else stray_faults()
        if head and not any(head in result.hashes for result in results.values()):
            faults.append(f"No entry has the hash {head}, so this is not the record that had it.")
        for name, result in results.items():
            if not result.faults:
                self.stdout.write(printable(f"{name}: {_summary(result, trusted=bool(roots))}"))
        if faults:
            self.stdout.write(printable("\n".join(faults)))
            self.stdout.flush()
            more = f" And {len(faults) - 1} more." if faults[1:] else ""
            sys.exit(printable(f"Error: Not verified. {faults[0]}{more}"))
        self.stdout.write(_conclusion(results.values()))


def _of_bundle(path: Path, roots: Roots) -> Iterator[tuple[str, Result]]:
    yield path.name, verify(read_bundle(path), roots, version=current_version())


def _of_database(roots: Roots) -> Iterator[tuple[str, Result]]:
    for report in Report.objects.filter(private=False).order_by("pk"):
        try:
            result = check_report(report, roots)
        except (ValidationError, ValueError, TypeError) as error:
            result = Result([f"A row holds what no row can: {str(error).splitlines()[0]}."])
        yield f"Report {report.pk}, on {report.name or 'an erased subject'}", result


def _summary(result: Result, *, trusted: bool) -> str:
    if not result.hashes:
        return "nothing is on its chain yet."
    counts = ", ".join(f"{kind} {result.entries[kind]}" for kind in _COUNTED)
    lines = [f"{len(result.hashes)} entries ({counts}).", f"Head: {result.hashes[-1]}"]
    signed = "" if trusted else " Who signed was NOT checked: give --trust."
    if result.entries[Kind.STAMP]:
        tests = result.entries[Kind.TEST]
        lines.append(f"{result.stamped} of {tests} tests were stamped before research.{signed}")
    else:
        lines.append("It has no timestamps, so its times are the publisher's word.")
    if result.votes_of_other_versions:
        lines.append(
            f"{result.votes_of_other_versions} of {result.entries[Kind.VOTE]} votes were NOT "
            "graded again, as another version of the method made them."
        )
    if result.erased:
        lines.append(f"{result.erased} texts were erased on the record, and can't be checked.")
    return "\n  ".join([*lines, *dict.fromkeys(_other_constants(result))])


def _other_constants(result: Result) -> Iterator[str]:
    for used in result.constants:
        if differing := used.differences(constants.installed()):
            whose = "release 0.1.0's" if used == FIRST_RELEASE else "its own"
            listed = "; ".join(
                f"{name} is {_plain(its)}, not {_plain(ours)}"
                for name, (its, ours) in differing.items()
            )
            yield f"Checked by {whose} constants, which DIFFER from the installed ones: {listed}."


def _plain(value: object) -> str:
    return json.dumps(value).replace('"', "")[:200]


def _conclusion(results: Collection[Result]) -> str:
    """Anyone can choose constants that give the scores they want, so those get no plain pass."""
    if not results:
        return "There is no report to verify yet."
    brought = (used for result in results for used in result.constants if used != FIRST_RELEASE)
    if any(used.differences(constants.installed()) for used in brought):
        return "Verified, but by constants that differ from the installed ones. See above."
    return "Verified."
