from typing import Any

from django.core.management.base import CommandParser

from method.answers import Verdict
from quality.replaying import replay
from reports.errors import ReportError
from reports.management import arguments
from reports.management.base import PlainCommand
from reports.management.terminal import printable, progress_display
from reports.models import Edition
from reports.output import Json, verdict_words
from subjects.models import Subject

_NAMES_OFFERED = 5


class Command(PlainCommand):
    help = (
        "Judge a report's stored evidence again with the current method, and list the verdicts "
        "that would change. Nothing is searched for, stored or published."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "name",
            metavar="NAME",
            nargs="?",
            type=arguments.name,
            help="the subject's name, which can be left out if only one has a report",
        )
        parser.add_argument(
            "--edition",
            metavar="N",
            type=arguments.whole_number(1, 10**9),
            help="the edition's number (default: the current one)",
        )
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(self, *args: Any, **options: Any) -> None:
        edition = _edition(options["name"], options["edition"])
        self.show(replay(edition, display=progress_display), _summary, as_json=options["json"])


def _edition(name: str | None, number: int | None) -> Edition:
    current = Edition.objects.current()
    if name:
        named = Subject.objects.named(name) | Subject.objects.filter(slug=name)
        current = current.filter(report__subject__in=named)
    found = list(current[:_NAMES_OFFERED])
    if not found:
        raise ReportError(f"There is no published report{f' on {name}' if name else ''}.")
    if len(found) > 1:
        names = ", ".join(edition.report.name for edition in found)
        raise ReportError(f"Give the name of one subject, such as: {names}.")
    editions = Edition.objects.public().filter(report__subject=found[0].report.subject)
    if edition := editions.filter(number=number or found[0].number).first():
        return edition
    raise ReportError(f"{found[0].report.name} has editions 1 to {editions[0].number} only.")


def _summary(result: Json) -> str:
    then, changes = result["made_with"], result["changes"]
    lines = [
        f"{result['subject']}, edition {result['edition']}",
        f"Made with {then['method_version']} ({then['engine']} engine), "
        f"judged again with {result['method_version']} ({result['engine']} engine).",
    ]
    for change in changes:
        staff = change["staff_verdict"]
        lines += [
            "",
            f"{_answer(change['before'])} -> {_answer(change['after'])}"
            + (f" (staff gave: {Verdict(staff).label})" if staff else ""),
            f"  {change['quote']}",
            f"  /claims/{change['id']}/",
        ]
    lines += ["", f"{len(changes) or 'None'} of {result['judged']} verdicts would change."]
    if result["erased"]:
        lines.append(f"{result['erased']} more could not be judged, as their text was erased.")
    return printable("\n".join([*lines, "Nothing was published."]))


def _answer(outcome: Json) -> str:
    return verdict_words(outcome["verdict"], outcome["on_time"])
