import sys
from typing import Any

from django.core.management.base import CommandParser

from reliability.checkup import Health, examine
from reports.management.arguments import whole_number
from reports.management.base import PlainCommand
from reports.management.terminal import printable


class Command(PlainCommand):
    help = (
        "Check the database, broker, worker, models, keys and search, and say how to mend each. "
        "It makes one small call to each model and service."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--wait",
            metavar="SECONDS",
            type=whole_number(0, 600),
            default=10,
            help="how long a worker has to answer (default: %(default)s)",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        faults = []
        for finding in examine(wait=options["wait"]):
            self.stdout.write(f"{finding.health:<6}{finding.part}: {printable(finding.words)}")
            self.stdout.flush()
            faults += [finding.part] * (finding.health is Health.FAULT)
        if faults:
            sys.exit(f"Error: To mend: {', '.join(faults)}.")
