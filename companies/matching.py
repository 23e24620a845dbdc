"""A subject's row in each imported list, by the rules or by staff's answer."""

from collections.abc import Iterable
from dataclasses import fields
from datetime import datetime
from functools import lru_cache

from companies.models import COMPANY_SOURCES, Match
from companies.register import Register, Result, Row, Sought
from records.models import Company, DataSet
from subjects.models import Subject

_COLUMNS = [field.name for field in fields(Row)]
_BY_STAFF = "By staff's answer."


def current_lists(*, fictional: bool | None = None) -> list[DataSet]:
    """The newest first. A fictional list is only for fictional subjects, and the reverse."""
    lists = DataSet.objects.current().filter(source__in=COMPANY_SOURCES).order_by("-dated", "-pk")
    return list(lists if fictional is None else lists.filter(fictional=fictional))


def sought(subject: Subject) -> Sought:
    return Sought(subject.name, tuple(subject.aliases), subject.isin, subject.lei)


def answers_of(subjects: Iterable[Subject]) -> dict[tuple[int, str], Match]:
    matches = Match.objects.filter(subject__in=subjects).select_related("company")
    return {(each.subject_id, each.source): each for each in matches.prefetch_related("offered")}


def find(
    wanted: Sought, data_set: DataSet, match: Match | None, *, among: Register | None = None
) -> Result:
    """An answer holds for later versions, until its row goes or one that staff never saw comes.

    With `among`, from `excerpt`, near misses are not sought, so only `row` can be relied on.
    """
    register = among or _register(data_set.pk, data_set.imported_at)
    if match and match.company and (row := register.by_identity.get(_identity(match.company))):
        return Result(row, why=_BY_STAFF)
    found = register.find(wanted, near_misses=among is None)
    if match is None or match.answer == Match.Answer.WAITING:
        return found
    rows = (found.row,) if found.row else found.doubts
    seen = {_identity(company) for company in match.offered.all()}
    if all(row.identity in seen for row in rows):
        return Result(why=_BY_STAFF)
    return Result(doubts=rows, why="The list or the subject has changed since staff answered.")


def excerpt(data_set: DataSet, wanted: Iterable[Sought], matches: Iterable[Match]) -> Register:
    """The rows that could be theirs. A web process has no room to keep whole lists."""
    keys, codes = set[str](), set[str]()
    for each in wanted:
        keys.update(each.keys)
        codes.update(filter(None, (each.isin, each.lei)))
    chosen = [match.company for match in matches if match.company]
    rows = Company.objects.order_by().values_list(*_COLUMNS, "data_set", "row")
    lookups = {"key": keys, "isin": codes, "lei": codes}
    lookups["source_id"] = {company.source_id for company in chosen if company.source_id}
    lookups["name"] = {company.name for company in chosen if not company.source_id}
    # One by one and without the list, so that each uses its own index.
    found = {row for name, of in lookups.items() for row in rows.filter(**{f"{name}__in": of})}
    in_order = sorted(found, key=lambda row: row[-1])
    return Register(Row(*row) for *row, listed_in, _ in in_order if listed_in == data_set.pk)


def find_or_ask(subject: Subject, lists: list[DataSet]) -> dict[DataSet, Result]:
    """A doubt becomes a question in the admin, and a question that has lapsed is dropped."""
    answers = answers_of([subject])
    found = {
        each: find(sought(subject), each, answers.get((subject.pk, each.source))) for each in lists
    }
    for source in COMPANY_SOURCES:
        doubtful = [found[each] for each in lists if each.source == source and found[each].doubts]
        match = answers.get((subject.pk, source))
        if doubtful:
            match = match or Match.objects.get_or_create(subject=subject, source=source)[0]
            _ask(match, doubtful)
        elif match and match.answer == Match.Answer.WAITING:
            match.delete()
    return found


def _ask(match: Match, doubtful: list[Result]) -> None:
    """What staff had answered stands behind the question, so the rules don't take over again."""
    if match.answer == Match.Answer.WAITING:
        match.offered.set(row.pk for result in doubtful for row in result.doubts)
    if match.doubt != doubtful[0].why:
        match.doubt = doubtful[0].why
        match.save()


def _identity(company: Company) -> tuple[str, ...]:
    return Row(*(getattr(company, name) for name in _COLUMNS)).identity


@lru_cache(maxsize=8)
def _register(data_set: int, imported_at: datetime) -> Register:
    """A version never changes. Its time tells it from one that had its id and was rolled back."""
    rows = Company.objects.filter(data_set=data_set).order_by("row").values_list(*_COLUMNS)
    return Register(Row(*row) for row in rows)
