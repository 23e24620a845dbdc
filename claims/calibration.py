"""The scale that reviewers' labels give to an engine's confidence."""

from functools import lru_cache

from django.db.models import Count, Max

from claims.models import Label, Verdict
from method import answers
from method.scaling import Scale, fit_scale


def scale_of(engine: str) -> Scale | None:
    """None while it awaits reviews."""
    state = Label.objects.aggregate(count=Count("pk"), last=Max("given_at"))
    return _fitted(engine, *state.values()) if state["count"] else None


def outcomes_of(engine: str) -> list[tuple[float, bool]]:
    """For each committed verdict with a label: its confidence, and if the latest is on its side."""
    labels = Label.objects.filter(verdict__engine=engine, verdict__confidence__isnull=False)
    rows = labels.values_list("verdict", "verdict__confidence", "verdict__answer", "answer")
    latest = {
        pk: (confidence or 0, answers.Verdict(given).side == answers.Verdict(label).side)
        for pk, confidence, given, label in rows
    }
    return list(latest.values())


def shown_confidence(verdict: Verdict, scale: Scale | None) -> float | None:
    """The stored figure is always the judges' own."""
    if verdict.confidence is None:
        return None
    return (scale(verdict.confidence) if scale else verdict.confidence) * verdict.confidence_kept


@lru_cache(maxsize=8)
def _fitted(engine: str, *state_of_the_labels: object) -> Scale | None:
    outcomes = outcomes_of(engine)
    scale = fit_scale(outcomes)
    if scale and scale.slope < 0:  # noise must not make a surer verdict look less sure
        return fit_scale([(0, is_right) for _, is_right in outcomes])
    return scale
