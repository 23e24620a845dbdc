"""Whether agreement and grounding foretell being right, by the labels that staff have given."""

from functools import lru_cache

from claims.models import Label, Vote
from method.answers import Verdict
from method.scaling import FEWEST_LABELS
from quality.live import shown_by
from quality.measuring import confidence
from quality.measuring.metrics import Json
from quality.measuring.outcome import Outcome


def calibration_of_signals(engine: str) -> Json:
    """Agreement stands for the chance that a verdict is right, and 1 − risk for a vote's."""
    labels = Label.objects.filter(verdict__in=shown_by(engine))
    latest = {pk: Verdict(answer) for pk, answer in labels.values_list("verdict", "answer")}
    read = labels.filter(verdict__test__claim__agreement__isnull=False).values_list(
        "verdict", "verdict__answer", "verdict__test__claim__agreement"
    )
    rated = Vote.objects.filter(verdict__in=labels.values("verdict"), risk__isnull=False)
    cast = rated.values_list("verdict", "answer", "risk")
    rows = {
        "agreement": list(dict.fromkeys(read)),
        "grounding": [(pk, answer, 1 - (risk or 0)) for pk, answer, risk in cast],
    }
    return {
        name: _measured(
            tuple(
                Outcome(str(pk), latest[pk], Verdict(answer), sure or 0)
                for pk, answer, sure in given
                if pk in latest and answer != Verdict.UNRESOLVABLE
            )
        )
        for name, given in rows.items()
    }


@lru_cache(maxsize=8)
def _measured(committed: tuple[Outcome, ...]) -> Json:
    labelled = len({each.id for each in committed})
    if labelled < FEWEST_LABELS:
        return {"labels": labelled}
    return {
        "labels": labelled,
        "brier": confidence.brier(committed),
        "interval": confidence.brier_interval(committed),
        "calibration_error": confidence.calibration_error(committed),
        "murphy": confidence.murphy(committed),
        "platt": confidence.platt(committed),
        "bands": confidence.bands(committed),
    }
