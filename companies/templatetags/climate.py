from datetime import date
from typing import Any

from django import template

from claims.standing import Standing
from companies.listing import cut_of, rows_of
from companies.showing import disclosure_json
from records.models import Target
from subjects.models import Subject

register = template.Library()


@register.simple_tag
def disclosure_of(standing: Standing) -> dict[str, Any] | None:
    return disclosure_json(standing)


@register.filter
def has_records(subject: Subject) -> bool:
    return bool(rows_of(Subject.objects.filter(pk=subject.pk)))


@register.filter
def yearly_cut(target: Target) -> float | None:
    return cut_of(target).yearly


@register.filter
def as_day(written: str) -> date:
    return date.fromisoformat(written)
