"""An evaluation in a screenful of plain text."""

from collections import Counter
from collections.abc import Iterator

from method.answers import Verdict
from quality.measuring.metrics import Json
from reports.management.terminal import printable

_COLUMNS = {
    "coverage": "Decided",
    "right": "Right",
    "false_accusation_rate": "Accused",
    "macro_f1": "Macro-F1",
    "selective_brier": "Brier",
}


def summarise(result: Json) -> str:
    return printable("\n".join(_lines(result)))


def _lines(result: Json) -> Iterator[str]:
    yield "{name}: the {engine} engine, method {method_version}\n".format(**result)
    for answer, count in Counter(each["verdict"] for each in result["predictions"]).most_common():
        yield f"{count:>6}  {Verdict(answer).label}"
    if result["usage"]["calls"]:
        yield "Model calls: {calls}, {tokens:,} tokens, ${cost:.2f}.".format(**result["usage"])
    if not (metrics := result["metrics"]):
        yield "\nNo row has a label, so nothing is measured. --json gives each verdict."
        return
    controls = metrics["controls"]
    yield f"\n{metrics['claims']} labelled rows".ljust(41) + "".join(
        map("{:>10}".format, _COLUMNS.values())
    )
    yield _row("The panel", metrics)
    yield from (_row(f"Alone: {judge['name']}", judge) for judge in controls["judges"])
    yield _row(f"Always {controls['commonest_label']['label']}", controls["commonest_label"])
    yield "\nRight: of those decided, on the label's side. Accused: sound claims that were failed."
    if swapped := controls["swapped_evidence"]:
        yield f"With other claims' evidence, {swapped['unresolvable']:.0%} ended unresolvable."
    yield "/calibration/ on the site, and --json, give every figure."


def _row(name: str, figures: Json) -> str:
    cells = ("-" if figures[key] is None else f"{figures[key]:.3f}" for key in _COLUMNS)
    return name[:40].ljust(40) + "".join(cell.rjust(10) for cell in cells)
