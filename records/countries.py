"""Reading the countries' figures out of the imported tables."""

import re
from collections.abc import Mapping
from datetime import date
from functools import lru_cache

from django.db.models import QuerySet

from engines.countries.names import name_of, plain
from records.models import DataSet, Indicator, Observation

_OPEN_LICENCE = "cc[ -]?by|cc0|creative commons|public domain|odbl|open government|with permission"


def current_indicators() -> QuerySet[Indicator]:
    return Indicator.objects.filter(data_set__is_current=True).select_related("data_set")


def is_open(data_set: DataSet) -> bool:
    """Whether its figures may be shown in bulk."""
    return data_set.fictional or bool(re.match(_OPEN_LICENCE, data_set.licence, re.IGNORECASE))


def preference(indicator: Indicator) -> tuple[bool, date, int]:
    """Where several tables measure one quantity, the greatest of these is used."""
    data_set = indicator.data_set
    return data_set.source == DataSet.Publisher.OWID, data_set.dated, data_set.pk


def table_for(code: str, *, as_of: date) -> Indicator | None:
    """The current table, unless it is later than `as_of` and an earlier version is not."""
    real = current_indicators().filter(code=code, data_set__fictional=False)
    current = max(real, key=preference, default=None)
    if current is None or current.data_set.dated <= as_of:
        return current
    versions = DataSet.objects.real().filter(
        source=current.data_set.source, name=current.data_set.name, dated__lte=as_of
    )
    earlier = Indicator.objects.filter(code=code, data_set__in=versions)
    return max(earlier.select_related("data_set"), key=preference, default=current)


def edition_of_tables() -> tuple[str, ...]:
    """Changes whenever a real table of countries does."""
    tables = DataSet.objects.current().real().filter(indicators__isnull=False)
    return tuple(sorted(set(tables.values_list("sha256", flat=True))))


def names_in_tables() -> Mapping[str, str]:
    """The codes of real countries, by the tables' own names for them in lower case."""
    return _names(edition_of_tables())


@lru_cache(maxsize=1)
def _names(edition: tuple[str, ...]) -> Mapping[str, str]:
    rows = Observation.objects.filter(indicator__data_set__sha256__in=edition)
    named = rows.values_list("entity", "country").distinct()
    return {plain(entity).lower(): code for entity, code in named if name_of(code)}


def countries_on_record() -> dict[str, str]:
    """Names by code. A fictional row never stands for a real country, nor the other way round."""
    rows = Observation.objects.filter(indicator__data_set__is_current=True).exclude(country="")
    found = rows.values_list("country", "entity", "indicator__data_set__fictional").distinct()
    return {
        code: name_of(code) or entity
        for code, entity, fictional in found.order_by("country")
        if fictional != bool(name_of(code))
    }
