from typing import Any

from django.db import migrations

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


def drop(apps: Any, editor: Any) -> None:
    editor.execute("DROP TABLE publishing_search")


class Migration(migrations.Migration):
    dependencies = [("publishing", "0001_initial")]

    operations = [migrations.RunPython(create, drop)]
