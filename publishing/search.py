"""Full-text search over claims: FTS5 on SQLite, and a GIN index on PostgreSQL.

The index is a table of its own, with no trigger or foreign key, so a migration that rebuilds the
claims' table leaves it alone. `apps.py` keeps it up as claims are stored and erased.
"""

from collections.abc import Iterable
from typing import Any

from django.db import connection
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from claims.models import Claim
from publishing.terms import LANGUAGES, phrases_of, terms_of

LONGEST_SEARCH = 200
MOST_COUNTED = 1000
INDEXED = ("pk", "quote", "restatement", "document__language")

_FEW = 300  # up to so many rows, it is quicker to look each one up in the index
_ID = {"sqlite": "publishing_search.rowid", "postgresql": "publishing_search.claim_id"}
_MATCH = {"sqlite": "publishing_search MATCH %s", "postgresql": "terms @@ %s::tsquery"}
_STORE = {
    "sqlite": "INSERT OR REPLACE INTO publishing_search (rowid, terms) VALUES (%s, %s)",
    "postgresql": "INSERT INTO publishing_search VALUES (%s, to_tsvector('simple', %s)) "
    "ON CONFLICT (claim_id) DO UPDATE SET terms = EXCLUDED.terms",
}


def matching(claims: QuerySet[Any], words: str, *, most: int, latest: bool = False) -> list[int]:
    """Of rows with claims' ids, the first or `latest` whose claim has every word and phrase.

    Private claims never match; the caller leaves out the unpublished and the withdrawn. Text with
    no word in it matches nothing, and nor does any past LONGEST_SEARCH, which callers refuse.
    """
    if len(words) > LONGEST_SEARCH:
        return []
    readings = [phrases_of(words, language) for language in LANGUAGES]
    if not all(readings):
        return []
    ids = claims.order_by().values_list("pk", flat=True)
    if not (some := list(ids[: _FEW + 1])):
        return []
    # The shorter list leads. Given as a subquery, the index would be read to its end.
    pk = _ID[connection.vendor]
    if len(some) <= _FEW:
        among, values = f"{pk} IN ({', '.join(['%s'] * len(some))})", tuple(some)
    else:
        row, values = ids.filter(pk=RawSQL(pk, [])).query.sql_with_params()
        among = f"EXISTS ({row})"
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT {pk} FROM publishing_search WHERE {_MATCH[connection.vendor]} AND {among} "
            f"ORDER BY {pk} {'DESC' if latest else 'ASC'} LIMIT %s",
            [_query(readings), *values, most],
        )
        return [found for (found,) in cursor.fetchall()]


def _query(readings: list[list[list[str]]]) -> str:
    sqlite = connection.vendor == "sqlite"
    then, both, either = (" + ", " AND ", " OR ") if sqlite else (" <-> ", " & ", " | ")
    return either.join(f"({both.join(map(then.join, phrases))})" for phrases in readings)


def store(rows: Iterable[tuple[int, str, str, str]]) -> None:
    """Rows of INDEXED. Each replaces what the index had for that claim."""
    with connection.cursor() as cursor:
        for pk, quote, restatement, language in rows:
            # "gap" keeps a phrase from running out of one text and into the other.
            terms = [*terms_of(quote, language), "gap", *terms_of(restatement, language)]
            cursor.execute(_STORE[connection.vendor], [pk, " ".join(terms)])


def index_new(instance: Claim, created: bool, **signal: Any) -> None:
    if created and not instance.private:
        store(Claim.objects.filter(pk=instance.pk).values_list(*INDEXED))


def index_erased(claims: Iterable[int], **signal: Any) -> None:
    store(Claim.objects.filter(pk__in=claims, private=False).values_list(*INDEXED))
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:  # until it merges, FTS5 only marks terms as deleted
            cursor.execute("INSERT INTO publishing_search (publishing_search) VALUES ('optimize')")
