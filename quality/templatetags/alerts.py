from django import template

from quality.models import DriftAlert

register = template.Library()


@register.simple_tag
def unexplained_drift() -> list[DriftAlert]:
    return list(DriftAlert.objects.filter(is_explained=False))
