"""Links from a row in the admin to the rows that refer to it."""

from django.contrib import admin
from django.db.models import ManyToManyField, ManyToManyRel, ManyToOneRel, Model
from django.urls import reverse
from django.utils.html import format_html_join


@admin.display(description="Related rows")
def related_rows(row: Model) -> str:
    """A count and a link for each relation, so that no page has to list every row."""
    links = []
    for field in row._meta.get_fields() if row.pk else ():
        if not isinstance(field, ManyToOneRel | ManyToManyRel | ManyToManyField):
            continue
        model, back = field.related_model, field.remote_field.name
        assert isinstance(model, type)
        if admin.site.is_registered(model) and (
            count := model._default_manager.filter(**{back: row}).count()
        ):
            meta = model._meta
            url = reverse(f"admin:{meta.app_label}_{meta.model_name}_changelist")
            noun = meta.verbose_name if count == 1 else meta.verbose_name_plural
            how = f" ({back.replace('_', ' ')} this one)" if model is type(row) else ""
            links.append((url, back, row.pk, count, noun, how))
    link = '<div><a href="{}?{}={}">{} {}</a>{}</div>'
    return format_html_join("", link, links) or "None"
