"""Looking subjects up by any of their names. Each process keeps an index until one changes."""

from collections import defaultdict

from subjects.changes import kept_until_changed
from subjects.models import Subject, SubjectQuerySet
from subjects.names import name_key
from subjects.search import NameIndex, is_same_name

MOST_OFFERED = 20


def find(query: str, among: SubjectQuerySet) -> list[int]:
    """The ids of those that the query could mean, the likeliest first."""
    return find_in_each(query, among)[0]


def find_in_each(query: str, *groups: SubjectQuerySet) -> list[list[int]]:
    found = _index().find(query)
    rows = (each.filter(pk__in=found).order_by().values_list("pk", flat=True) for each in groups)
    return [[pk for pk in found if pk in allowed] for allowed in map(set, rows)]


def likeliest(query: str, among: SubjectQuerySet) -> list[Subject]:
    return first_of(find(query, among))


def first_of(found: list[int]) -> list[Subject]:
    ids = found[:MOST_OFFERED]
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
