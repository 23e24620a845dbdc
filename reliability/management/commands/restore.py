from typing import Any

from django.core.management import call_command
from django.core.management.base import CommandParser

from reliability.backups import restore
from reliability.launch import prepare_database
from reports.management import arguments
from reports.management.base import PlainCommand


class Command(PlainCommand):
    help = "Fill an empty database from a backup, upgrade it if need be, and verify every report."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=arguments.path, help="made by `backup`")

    def handle(self, *args: Any, **options: Any) -> None:
        restore(options["file"])
        prepare_database()
        self.stdout.write("Restored.")
        call_command("verify", stdout=self.stdout)
