"""Every figure for one set of outcomes, as plain data."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from method.answers import Side, Verdict
from quality.measuring import confidence
from quality.measuring.outcome import Outcome, mean

Json = dict[str, Any]
_ABSTAINING_COSTS = 0.25  # as a forecast of one half does, whatever happens


def metrics_of(outcomes: Sequence[Outcome], swapped: Sequence[Verdict] = ()) -> Json:
    """`swapped` are the verdicts on the same claims with other claims' evidence."""
    committed = [each for each in outcomes if each.is_committed]
    abstained = [each for each in outcomes if not each.is_committed]
    pairs = Counter((each.label, each.verdict) for each in outcomes)
    errors = (each.squared_error if each.is_committed else _ABSTAINING_COSTS for each in outcomes)
    return _rounded(
        _with_interval(outcomes)
        | {
            "exact": mean(each.verdict is each.label for each in committed),
            "raw_brier": mean(errors),
            "abstention_correctness": mean(each.is_right for each in abstained),
            "expected_calibration_error": confidence.calibration_error(committed),
            "murphy": confidence.murphy(committed),
            "platt": confidence.platt(committed),
            "bands": confidence.bands(committed),
            "curve": confidence.curve(committed, out_of=len(outcomes)),
            "confusion": {a.value: {b.value: pairs[a, b] for b in Verdict} for a in Verdict},
            "suites": _by(lambda each: each.suite, outcomes),
            "themes": _by(lambda each: each.theme, outcomes),
            "abstentions": [{"id": each.id, "label": each.label.value} for each in abstained],
            "controls": {
                "commonest_label": _commonest(outcomes),
                "judges": _judges(outcomes),
                "swapped_evidence": _swapped(swapped),
            },
        }
    )


def macro_f1(outcomes: Sequence[Outcome]) -> float | None:
    """Over the sides that the labels have, with unresolvable as one. Some sets have no "mostly"."""
    labelled = Counter(each.label.side for each in outcomes)
    given = Counter(each.verdict.side for each in outcomes)
    hits = Counter(each.label.side for each in outcomes if each.is_right)
    return mean(2 * hits[side] / (labelled[side] + given[side]) for side in labelled)


def _headline(outcomes: Sequence[Outcome]) -> Json:
    committed = [each for each in outcomes if each.is_committed]
    sound = [each for each in outcomes if each.label.side is Side.HELD]
    not_failed = [each for each in outcomes if each.label.side is not Side.FAILED]
    return {
        "claims": len(outcomes),
        "committed": len(committed),
        "coverage": len(committed) / len(outcomes),
        "right": mean(each.is_right for each in committed),
        "accuracy": mean(each.credit for each in committed),
        "sound_claims": len(sound),
        "false_accusation_rate": mean(each.verdict.side is Side.FAILED for each in sound),
        "unfounded_accusation_rate": mean(each.verdict.side is Side.FAILED for each in not_failed),
        "macro_f1": macro_f1(outcomes),
        "selective_brier": confidence.brier(committed),
    }


def _with_interval(outcomes: Sequence[Outcome]) -> Json:
    committed = [each for each in outcomes if each.is_committed]
    return _headline(outcomes) | {"brier_interval": confidence.brier_interval(committed)}


def _by(group_of: Callable[[Outcome], str], outcomes: Sequence[Outcome]) -> list[Json]:
    groups: dict[str, list[Outcome]] = {}
    for each in outcomes:
        groups.setdefault(group_of(each), []).append(each)
    return [{"name": name or None} | _with_interval(groups[name]) for name in sorted(groups)]


def _commonest(outcomes: Sequence[Outcome]) -> Json:
    """Always that answer, with a confidence of how often it is right."""
    counts = Counter(each.label for each in outcomes)
    label = max(Verdict, key=lambda answer: counts[answer])
    share = sum(each.label.side == label.side for each in outcomes) / len(outcomes)
    always = [replace(each, verdict=label, confidence=share) for each in outcomes]
    return {"label": label.value} | _headline(always)


def _judges(outcomes: Sequence[Outcome]) -> list[Json]:
    """By seat, as a fallback model may have filled one now and then."""
    judges = []
    for seat in range(max(len(each.votes) for each in outcomes)):
        votes = [(each, each.votes[seat]) for each in outcomes if seat < len(each.votes)]
        alone = [replace(each, verdict=vote[1], confidence=vote[2]) for each, vote in votes]
        unasked = [each for each in outcomes if not each.votes]
        (name, _), *_ = Counter(vote[0] for _, vote in votes).most_common()
        judges.append({"name": name} | _headline(alone + unasked))
    return judges


def _swapped(verdicts: Sequence[Verdict]) -> Json | None:
    if not verdicts:
        return None
    return {
        "claims": len(verdicts),
        "unresolvable": mean(verdict is Verdict.UNRESOLVABLE for verdict in verdicts),
        "failed": mean(verdict.side is Side.FAILED for verdict in verdicts),
    }


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(part) for key, part in value.items()}
    if isinstance(value, list):
        return [_rounded(part) for part in value]
    return round(value, 6) + 0.0 if isinstance(value, float) else value
