import json
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from quality.evaluating.rows import Labeller, read_cases
from quality.evaluating.running import evaluate
from quality.management.summary import summarise
from quality.suites import BUNDLED, labeller_of
from reports.errors import ReportError
from reports.management import arguments
from reports.management.base import PlainCommand
from reports.management.terminal import progress_display


class Command(PlainCommand):
    help = (
        "Put each row of a file to the real panel, and measure its verdicts against the labels. "
        "The figures appear at /calibration/. If stopped, it resumes."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            metavar="FILE",
            nargs="?",
            type=arguments.path,
            default=BUNDLED,
            help="JSON Lines or CSV (default: the bundled, fictional suite)",
        )
        parser.add_argument(
            "--labelled-by", choices=list(map(str, Labeller)), help="who gave the file's labels"
        )
        parser.add_argument(
            "--figures",
            metavar="FILE",
            type=arguments.path,
            help="also write the figures, with none of the rows' text, to this file",
        )
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(self, *args: Any, **options: Any) -> None:
        path, target, by = options["file"], options["figures"], options["labelled_by"]
        cases = read_cases(path)
        if target and target.resolve() == path.resolve():
            raise ReportError("--figures names the very file that is to be read. Give another.")
        if target and not any(case.label for case in cases):
            raise ReportError(f"No row of {path} has a label, so --figures has nothing to write.")
        if by == Labeller.PEOPLE and labeller_of(cases) is Labeller.MODEL:
            raise ReportError(f"{path} says that a model gave labels. Leave out --labelled-by.")
        name = path.name.encode(errors="replace").decode()
        run = evaluate(cases, name=name, labelled_by=by and Labeller(by), display=progress_display)
        if target:
            _write(target, run.figures())
        said = {each.row: each for each in run.predictions.all()}
        result = run.figures() | {
            "usage": {"calls": run.calls, "tokens": run.tokens, "cost": round(run.cost, 4)},
            "predictions": [
                {"id": c.id, "verdict": said[c.id].answer, "confidence": said[c.id].confidence}
                for c in cases
            ],
        }
        self.show(result, summarise, as_json=options["json"])


def _write(path: Path, figures: dict[str, Any]) -> None:
    try:
        path.write_text(json.dumps(figures, separators=(",", ":")) + "\n", encoding="utf-8")
    except OSError as error:
        raise ReportError(f"Can't write {path}: {error.strerror}. The run is stored.") from error
