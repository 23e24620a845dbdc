"""Figures that may be missing. A missing one is never shown as nought."""

from django import template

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
