"""What our commands share: short help, and one line in place of a traceback."""

import json
import sys
from collections.abc import Callable
from typing import Any, NoReturn

from django.core.management.base import BaseCommand, CommandParser

from reports.errors import PERMANENT
from reports.management.terminal import printable
from reports.output import Json


class PlainCommand(BaseCommand):
    requires_system_checks = []  # they would import every page of the site
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, allow_abbrev=False, **kwargs)

        def error(message: str) -> NoReturn:
            parser.exit(2, f"Error: {printable(message)}\nSee `{parser.prog} --help`.\n")

        if parser.called_from_command_line:
            parser.error = error  # type: ignore[method-assign]
        return parser

    def run_from_argv(self, argv: list[str]) -> None:
        try:
            super().run_from_argv(argv)
        except PERMANENT as error:
            sys.exit(f"Error: {printable(str(error))}")

    def show(self, result: Json, summarise: Callable[[Json], str], *, as_json: bool) -> None:
        self.stdout.write(json.dumps(result) if as_json else summarise(result))
