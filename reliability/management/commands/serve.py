from typing import Any

from django.core.management.base import CommandParser

from reliability.serving import serve
from reports.management.arguments import text, whole_number
from reports.management.base import PlainCommand


class Command(PlainCommand):
    help = "Run the site, a worker and the timer together. Ctrl-C stops all three."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--port",
            metavar="N",
            type=whole_number(0, 65535),
            default=8000,
            help="the port to listen on, or 0 for any free one (default: %(default)s)",
        )
        parser.add_argument(
            "--host",
            type=lambda typed: text(typed).strip().strip("[]").lower(),
            default="127.0.0.1",
            help="the address to listen on (default: %(default)s, this machine only)",
        )
        parser.add_argument(
            "--no-worker", action="store_true", help="run the site alone, with workers elsewhere"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        serve(options["host"], options["port"], self._announce, worker=not options["no_worker"])

    def _announce(self, url: str) -> None:
        self.stdout.write(f"Reliability is at {url} (Ctrl-C stops it)")
        self.stdout.flush()
