from typing import Any

from django.db import migrations

from publishing.search import INDEXED, store

_CREATE = {
    "sqlite": ["CREATE VIRTUAL TABLE publishing_search USING fts5(terms, tokenize = 'ascii')"],
    "postgresql": [
        "CREATE TABLE publishing_search (claim_id bigint PRIMARY KEY, terms tsvector NOT NULL)",
        "CREATE INDEX publishing_search_terms ON publishing_search USING gin (terms)",
    ],
}


def create(apps: Any, editor: Any) -> None:
    for statement in _CREATE[editor.connection.vendor]:
        editor.execute(statement)
    claims = apps.get_model("claims", "Claim").objects.filter(private=False)
    store(claims.values_list(*INDEXED).iterator())


def drop(apps: Any, editor: Any) -> None:
    editor.execute("DROP TABLE publishing_search")


class Migration(migrations.Migration):
    dependencies = [("claims", "0003_following")]

    operations = [migrations.RunPython(create, drop)]
