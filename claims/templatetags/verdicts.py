"""How an answer looks on a page."""

import math

from django import template

from claims import models
from method.answers import Verdict

register = template.Library()

_CENTRE, _RADIUS = 12, 10  # as in parts/verdict.html


@register.inclusion_tag("parts/verdict.html")
def verdict(answer: str) -> dict[str, object]:
    """The answer's circle, filled clockwise by its value, with its label beside it."""
    known = Verdict(answer)
    return {"answer": known, "sector": _sector(known.worth) if known.worth else ""}


def _sector(share: float) -> str:
    """Drawn as two arcs, because one arc can't close a whole circle."""
    angles = (math.pi * share, math.tau * share)
    arcs = "".join(
        f"A{_RADIUS} {_RADIUS} 0 0 1 "
        f"{_CENTRE + _RADIUS * math.sin(angle):.2f} {_CENTRE - _RADIUS * math.cos(angle):.2f}"
        for angle in angles
    )
    return f"M{_CENTRE} {_CENTRE}V{_CENTRE - _RADIUS}{arcs}Z"


@register.filter
def meaning(answer: str) -> str:
    return Verdict(answer).meaning


@register.filter
def risk(value: float) -> str:
    """Rounded down, so that a risk just under the limit does not seem to reach it."""
    return f"{int(round(100 * value, 6)) / 100:.2f}"


@register.filter
def flagged_votes(decided: models.Verdict) -> int:
    return sum(1 for vote in decided.votes.all() if vote.grounding and vote.grounding.flagged)
