from typing import Any

from django.core.management.base import CommandParser
from django.db import connection

from reliability.backups import back_up
from reports.errors import ReportError
from reports.management import arguments
from reports.management.base import PlainCommand
from reports.management.terminal import printable


class Command(PlainCommand):
    help = "Copy the database, as it is, to one new file. The site and the workers can go on."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=arguments.path, help="the file to make")

    def handle(self, *args: Any, **options: Any) -> None:
        if not connection.introspection.table_names():
            name = connection.settings_dict["NAME"]
            raise ReportError(f"The database {name} is empty. Is it the one that you meant?")
        back_up(options["file"])
        self.stdout.write(printable(f"Backed up to {options['file']}."))
