from typing import Any

from django.core.management.base import CommandParser

from reports.errors import ReportError
from reports.making import make_analysis
from reports.management import arguments
from reports.management.base import PlainCommand
from reports.management.summary import summarise_analysis
from reports.management.terminal import progress_display
from reports.output import analysis_json


class Command(PlainCommand):
    help = "Check every statement in the documents given. Nothing is published or scored."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "addresses",
            metavar="URL_OR_FILE",
            nargs="+",
            type=arguments.text,
            help="a web address, or a file: HTML, PDF, DOCX, text, subtitles, audio or video",
        )
        parser.add_argument(
            "--subject", metavar="NAME", required=True, type=arguments.name, help="whose words"
        )
        parser.add_argument(
            "--extract-only", action="store_true", help="list the statements, and check none"
        )
        parser.add_argument(
            "--match",
            metavar="TEXT",
            action="append",
            default=[],
            type=arguments.text,
            help="check only statements whose quote holds this text (repeatable)",
        )
        parser.add_argument(
            "--said-on",
            metavar="YYYY-MM-DD",
            type=arguments.past_day,
            help="the documents' date, in place of any that they give",
        )
        arguments.add_common_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        report = make_analysis(
            addresses=options["addresses"],
            extract_only=options["extract_only"],
            matches=options["match"],
            said_on=options["said_on"],
            display=progress_display,
            **arguments.common_options(options["subject"], options),
        )
        result = analysis_json(report)
        self.show(result, summarise_analysis, as_json=options["json"])
        if all(document["error"] for document in result["documents"]):
            first = result["documents"][0]
            raise ReportError(f"No document could be read. {first['url']}: {first['error']}")
        if options["match"] and not options["extract_only"]:
            self._note_if_none_matched(result["claims"])

    def _note_if_none_matched(self, claims: list[dict[str, Any]]) -> None:
        if not any(claim["test"] for claim in claims):
            self.stderr.write("No statement that is checkable holds a --match text.")
