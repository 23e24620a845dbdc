"""Figures that may be missing. A missing one is never shown as nought."""

from collections import Counter

from django import template

from method.answers import Verdict

register = template.Library()

_NONE = "–"


@register.filter
def percent(share: float | None) -> str:
    if share is None:
        return _NONE
    if 0 < share < 0.001:
        return "under 0.1%"
    if 0.999 < share < 1:
        return "over 99.9%"
    return f"{share:.1%}" if 0 < share < 0.1 or 0.99 < share < 1 else f"{share:.0%}"


@register.filter
def decimal(value: float | None) -> str:
    return _NONE if value is None else f"{round(value, 3) + 0.0:.3f}".replace("-", "−")


@register.filter
def in_words(value: object) -> str:
    """A constant or a row of the method, without JSON's punctuation."""
    if isinstance(value, dict):
        if len(value) == 1:
            return in_words(*value.values())
        return "; ".join(f"{name.replace('_', ' ')}: {in_words(v)}" for name, v in value.items())
    if isinstance(value, list):
        return ", ".join(map(in_words, value))
    return "" if value is None else str(value)


@register.inclusion_tag("methodology/sides_bar.html")
def sides_bar(counts: list[int]) -> dict[str, object]:
    """`counts` has one figure for each answer, in order."""
    sides: Counter[str] = Counter()
    for answer, count in zip(Verdict, counts, strict=True):
        sides[(answer.side or answer).name.lower()] += count
    parts, before = [], 0
    for name, count in (+sides).items():
        x, width = (100 * part / sides.total() for part in (before, count))
        parts.append({"name": name, "count": count, "x": x, "width": width})
        before += count
    return {"parts": parts}
