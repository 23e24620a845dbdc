from importlib import import_module
from typing import Any

from django.db import migrations

from claims.triggers import unguarded
from engines.describing.claims import theme_of, type_of

GUARDS = import_module("claims.migrations.0002_append_only").GUARDS


def _describe(apps: Any, editor: Any) -> None:
    claims = apps.get_model("claims", "Claim").objects.using(editor.connection.alias)
    waiting = claims.filter(type="").select_related("document").order_by("pk")
    waiting, last = waiting.defer("document__text", "document__blocks"), 0
    while batch := list(waiting.filter(pk__gt=last)[:500]):
        for claim in batch:
            page, last = claim.document, claim.pk
            year, language = page.published and page.published.year, page.language
            claim.type = type_of(
                claim.quote, kind=claim.kind, status=claim.status, language=language, year=year
            )
            around = [claim.paragraph, *claim.headings, page.title]
            claim.theme = theme_of(claim.quote, around=around, language=language)
        claims.bulk_update(batch, ["type", "theme"])


class Migration(migrations.Migration):
    dependencies = [("claims", "0006_describing")]

    operations = unguarded(
        [migrations.RunPython(_describe, migrations.RunPython.noop)], before=GUARDS
    )
