import os
import sys
import tomllib
from datetime import date
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

import reports
from method.subjects import Profile
from records.sample import import_sample
from reliability.management.commands import serve
from reliability.serving import listen
from reports.making import make_report
from reports.management.summary import summarise_report
from reports.management.terminal import progress_display
from reports.output import edition_json

_ARCHIVE = Path(reports.__file__).with_name("demo")


class Command(serve.Command):
    help = "Make a report on the bundled sample, a fictional organisation, then serve it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--no-serve", action="store_true", help="stop once the report is made")
        super().add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        host, port = options["host"], options["port"]
        if not options["no_serve"]:
            listen(host, port).close()  # better to hear of a busy port now than after the wait
        sample = tomllib.loads((_ARCHIVE / "subject.toml").read_text("utf-8"))
        import_sample()
        edition = make_report(
            subject=Profile(sample["name"], tuple(sample["aliases"]), tuple(sample["domains"])),
            archive=_ARCHIVE,
            as_of=date.fromisoformat(str(sample["as_of"])),
            size=sample["documents"],
            seed=sample["seed"],
            fictional=True,
            display=progress_display,
        )
        self.stdout.write(summarise_report(edition_json(edition)))
        if options["no_serve"]:
            return
        if os.name == "posix":
            # Start afresh, so that the web process does not keep the models in memory.
            self.stdout.flush()
            command = ["-P", "-m", "reliability", "serve", f"--host={host}", f"--port={port}"]
            command += ["--no-worker"] * options["no_worker"]
            os.execv(sys.executable, [sys.executable, *command])
        super().handle(*args, **options)
