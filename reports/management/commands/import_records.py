from argparse import ArgumentTypeError
from collections.abc import Callable
from datetime import date
from typing import Any

from django.core.management.base import CommandParser

from records import importing
from records.models import DataSet
from reports.importing.refreshing import download, store_all
from reports.management import arguments
from reports.management.base import PlainCommand
from reports.management.terminal import printable
from reports.output import Json
from sources.decoding import tidy
from sources.official.contents import File
from sources.tables import bytes_of
from sources.web import Outage, SourceError


class Command(PlainCommand):
    help = "Import official data on companies' climate targets, or on countries."

    def add_arguments(self, parser: CommandParser) -> None:
        sources, add = DataSet.Publisher.values, parser.add_argument
        add("source", type=_source, choices=sources, metavar="SOURCE", help=", ".join(sources))
        add(
            "file",
            nargs="?",
            type=arguments.path,
            metavar="FILE",
            help="by default, it is downloaded",
        )
        add("--date", type=_date, metavar="YYYY-MM-DD", help="the data's date, if not the file's")
        add("--licence", "--license", type=_text(300), default="", help="if not the source's usual")
        add("--name", type=_text(200), default="", help="keep it beside a like file, by this name")
        add("--year", type=_year, help="the year of a Climate TRACE ranking, which gives none")
        add("--json", action="store_true", help="print the result as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        source, path = options["source"], options["file"]
        given = importing.Given(*(options[name] for name in ("name", "licence", "date", "year")))
        if path:
            readings = [importing.read(source, File(bytes_of(path), path.name), given)]
        else:
            try:
                readings = download(source, given)
            except Outage as outage:
                raise SourceError(f"{outage} Try again later, or name a file.") from None
        result = {"data_sets": [outcome.as_json() for outcome in store_all(readings)]}
        self.show(result, _summarise, as_json=options["json"])


def _summarise(result: Json) -> str:
    lines = "\n\n".join(map(importing.summarise, result["data_sets"])).split("\n")
    return "\n".join(map(printable, lines))


def _source(typed: str) -> str:
    return typed.lower().replace("_", "-")


def _date(typed: str) -> date:
    try:
        return date.fromisoformat(typed.strip())
    except ValueError:
        raise ArgumentTypeError(f"“{typed}” is not a date like 2026-03-05") from None


def _year(typed: str) -> int:
    if not (typed.isdecimal() and 1000 <= int(typed) <= 2999):
        raise ArgumentTypeError(f"“{typed}” is not a year like 2024")
    return int(typed)


def _text(longest: int) -> Callable[[str], str]:
    def checked(typed: str) -> str:
        if len(typed) > longest:
            raise ArgumentTypeError(f"it is over {longest} characters long")
        return tidy(typed.encode(errors="replace").decode())

    return checked
