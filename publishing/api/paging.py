"""Lists: their parameters, and one page of their rows."""

import re
from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime, time
from typing import Annotated, Any, Generic, TypeVar

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Schema
from ninja.errors import HttpError
from pydantic import BaseModel, BeforeValidator, Field
from pydantic.json_schema import SkipJsonSchema

from publishing.addresses import site_of
from publishing.search import LONGEST_SEARCH
from reports.output import Json

MOST_ROWS = 100
FURTHEST_OFFSET = 1_000_000
LAST_EDITION = 1_000_000


def _written_as_a_day(value: object) -> object:
    """Pydantic would take a year, such as 2024, for a count of seconds."""
    if isinstance(value, str) and not re.fullmatch(r"\d{4}-\d\d-\d\d", value):
        raise ValueError("Write the day as YYYY-MM-DD")
    return value


Unset = SkipJsonSchema[None]  # a query string has no null
Day = Annotated[date, BeforeValidator(_written_as_a_day)]
Slug = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]+$", max_length=80)]
Words = Annotated[str, Field(pattern=r"^[^\x00]*$", max_length=LONGEST_SEARCH)]

_Row = TypeVar("_Row")


class Paged(Schema):
    limit: int = Field(20, ge=1, le=MOST_ROWS, description="How many to give.")
    offset: int = Field(0, ge=0, le=FURTHEST_OFFSET, description="How many to pass over.")

    def lookups(self, **paths: str) -> dict[str, Any]:
        """For `filter`: of the parameters named, each that was given, under its ORM path."""
        given = {path: getattr(self, name) for name, path in paths.items()}
        return {path: value for path, value in given.items() if value is not None}


class Page(BaseModel, Generic[_Row]):
    count: int = Field(description="On all pages.")
    next: str | None = Field(description="The next page's address.")
    previous: str | None
    results: list[_Row]


def start_of(day: date) -> datetime:
    """A comparison with this can use an index, as one with a column's `__date` can't."""
    return datetime.combine(day, time.min, UTC)


def page_of(
    request: HttpRequest,
    asked: Paged,
    rows: QuerySet[Any] | list[Any],
    shape: Callable[[HttpRequest, list[Any]], Iterable[Json]],
) -> Json:
    _refuse_slips(request, asked)
    count = len(rows) if isinstance(rows, list) else rows.count()
    start, end = asked.offset, asked.offset + asked.limit
    return {
        "count": count,
        "next": _from(request, end) if end < count else None,
        "previous": _from(request, max(start - asked.limit, 0)) if start else None,
        "results": list(shape(request, list(rows[start:end]))),
    }


def _refuse_slips(request: HttpRequest, asked: Paged) -> None:
    """A filter that was passed over in silence would give rows that seem to match it."""
    known = type(asked).model_fields
    for name, values in request.GET.lists():
        if name not in known:
            raise HttpError(400, f"There is no parameter {name[:40]!r}. Use {', '.join(known)}.")
        if len(values) > 1:
            raise HttpError(400, f"Give {name} only once.")


def _from(request: HttpRequest, offset: int) -> str:
    query = request.GET.copy()
    query["offset"] = str(offset)
    return f"{site_of(request)}{request.path}?{query.urlencode()}"
