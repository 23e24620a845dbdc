"""Calibration from the labels that staff and partners have given to published verdicts."""

from functools import lru_cache

from django.db.models import QuerySet

from claims.models import Claim, Label, Verdict, Vote
from method import answers
from method.statements import Kind
from method.topics import Theme
from quality.measuring.metrics import Json, metrics_of
from quality.measuring.outcome import Outcome
from quality.models import PartnerLabel

BLIND, CONTESTED, PARTNERS = "blind", "contested", "partners"


def live_metrics(engine: str) -> dict[str, Json | None]:
    """A verdict that was graded blind counts there alone, so that no later review undoes that."""
    shown = shown_by(engine)
    staff = Label.objects.filter(verdict__in=shown)
    blind = staff.filter(blind=True)
    groups: dict[str, QuerySet[Label] | QuerySet[PartnerLabel]] = {
        BLIND: blind,
        CONTESTED: staff.exclude(verdict__in=blind.values("verdict")),
        PARTNERS: PartnerLabel.objects.filter(verdict__in=shown, partner__is_active=True),
    }
    return {name: _measured(_outcomes(labels)) for name, labels in groups.items()}


def shown_by(engine: str) -> QuerySet[Verdict]:
    given = Verdict.objects.filter(engine=engine, test__claim__in=Claim.objects.public())
    return given.exclude(pk__in=Verdict.objects.in_force().held())


def _outcomes(labels: QuerySet[Label] | QuerySet[PartnerLabel]) -> tuple[Outcome, ...]:
    """The latest label on each verdict."""
    votes: dict[int, list[tuple[str, answers.Verdict, float]]] = {}
    cast = Vote.objects.filter(verdict__in=labels.values("verdict"))
    for pk, judge, answer, sure in cast.values_list("verdict", "judge", "answer", "confidence"):
        votes.setdefault(pk, []).append((judge, answers.Verdict(answer), sure))
    of_claim = (f"verdict__test__claim__{name}" for name in ("public_id", "kind", "theme"))
    rows = labels.values_list(
        "verdict", "answer", "verdict__answer", "verdict__confidence", *of_claim
    )
    latest = {
        pk: Outcome(
            id=public_id,
            label=answers.Verdict(label),
            verdict=answers.Verdict(given),
            confidence=confidence or 0,
            suite=f"{Kind(kind).label}s",
            theme=Theme(theme).label if theme else "",
            votes=tuple(votes.get(pk, ())),
        )
        for pk, label, given, confidence, public_id, kind, theme in rows
    }
    return tuple(latest.values())


@lru_cache(maxsize=8)
def _measured(outcomes: tuple[Outcome, ...]) -> Json | None:
    return metrics_of(outcomes) if outcomes else None
