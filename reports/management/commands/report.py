from typing import Any

from django.core.management.base import CommandParser

from method.sampling import DEPTHS
from reports.budget import limit_reached
from reports.deepening import falls_short
from reports.making import make_report
from reports.management import arguments
from reports.management.base import PlainCommand
from reports.management.summary import summarise_report
from reports.management.terminal import progress_display
from reports.models import Report
from reports.output import edition_json
from reports.requests import LARGEST_SEED, MOST_DOCUMENTS


class Command(PlainCommand):
    help = "Publish a report on a subject, or print the stored one. If stopped, it resumes."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME", type=arguments.name, help="the subject's name")
        size = parser.add_mutually_exclusive_group()
        size.add_argument(
            "--depth",
            choices=DEPTHS,
            type=lambda typed: typed.strip().lower(),
            help="read {quick} documents, {standard} or up to {full}; a smaller stored report is "
            "extended (default: quick, and then full if a kind of claim has no score)".format(
                **DEPTHS
            ),
        )
        size.add_argument(
            "--documents",
            metavar="N",
            type=arguments.whole_number(DEPTHS["quick"], MOST_DOCUMENTS),
            help=f"read this many documents instead, up to {MOST_DOCUMENTS}",
        )
        parser.add_argument(
            "--seed",
            metavar="N",
            type=arguments.whole_number(0, LARGEST_SEED),
            help="the seed of the draw (default: a stored report's, or else a fresh one)",
        )
        arguments.add_common_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        size = options["documents"] or DEPTHS.get(options["depth"])
        edition = make_report(
            size=size,
            seed=options["seed"],
            display=progress_display,
            **arguments.common_options(options["name"], options),
        )
        result = edition_json(edition)
        self.show(result, summarise_report, as_json=options["json"])
        if size is None and falls_short(edition):
            self.stderr.write(_short_of_budget(edition.report))
        cited = (claim["disclosure"]["list"] for claim in result["claims"] if claim["disclosure"])
        if stale := sum(bool(each and each["superseded"]) for each in cited):
            self.stderr.write(
                f"Disclosure findings that cite an SBTi list that has been replaced: {stale}. "
                "Staff can renew them in the admin, under Disclosures."
            )


def _short_of_budget(report: Report) -> str:
    if reached := limit_reached(report):
        return f"The full edition is not made. {reached} Raise that setting and run this again."
    return (
        "The full edition is not made, as reading its documents would use up the budget. Raise "
        "RELIABILITY_BUDGET_USD and RELIABILITY_BUDGET_TOKENS and run this again."
    )
