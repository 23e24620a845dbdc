"""Looking subjects up by any of their names. Each process keeps an index until one changes."""

from collections import defaultdict

from subjects.changes import kept_until_changed
from subjects.models import Subject, SubjectQuerySet
from subjects.names import name_key
from subjects.search import NameIndex, is_same_name

MOST_OFFERED = 20


def find(query: str, among: SubjectQuerySet) -> list[int]:
    """The ids of those that the query could mean, the likeliest first."""
    found = _index().find(query)
    allowed = set(among.filter(pk__in=found).order_by().values_list("pk", flat=True))
    return [pk for pk in found if pk in allowed]


def likeliest(query: str, among: SubjectQuerySet) -> list[Subject]:
    ids = find(query, among)[:MOST_OFFERED]
    return list(filter(None, map(Subject.objects.in_bulk(ids).get, ids)))


def called(name: str, among: SubjectQuerySet) -> list[Subject]:
    """Those that have it as a whole name, but for spacing, punctuation and a legal form."""
    near = likeliest(name, among)
    return [each for each in near if any(is_same_name(name, own) for own in each.profile.names)]


def with_alias(name: str) -> SubjectQuerySet:
    return Subject.objects.filter(pk__in=_aliases().get(name_key(name), []))


@kept_until_changed(Subject)
def _index() -> NameIndex:
    rows = Subject.objects.order_by("key", "pk").values_list("pk", "name", "aliases")
    return NameIndex((pk, [name, *aliases]) for pk, name, aliases in rows)


@kept_until_changed(Subject)
def _aliases() -> dict[str, list[int]]:
    known = defaultdict(list)
    for pk, aliases in Subject.objects.values_list("pk", "aliases"):
        for alias in aliases:
            known[name_key(alias)].append(pk)
    return dict(known)
