import signal
from contextlib import suppress
from typing import Any

from reliability.broker import open_broker
from reliability.timer import keep_time
from reports.management.base import PlainCommand


class Command(PlainCommand):
    help = (
        "Run the timer alone, until Ctrl-C. Every worker has one too, so this is only to keep "
        "deleting what has expired while the workers are stopped."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        open_broker()
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            keep_time()
