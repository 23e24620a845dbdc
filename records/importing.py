"""Storing what a reader made of a file, as a new version of its data set."""

import hashlib
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from django.db import connection, transaction
from django.db.models import Max
from django.utils import timezone

from engines.countries.names import INITIALS, codes_by_name
from records.company_names import company_key
from records.models import Company, DataSet, Emissions, Observation, Target
from sources.decoding import tidy
from sources.official import reading
from sources.official.contents import KNOWN, Contents, File
from sources.web import SourceError

_LOCK = 0x7265636F726473  # any number that nothing else locks
_BATCH = 2000


@dataclass(frozen=True)
class Given:
    """What the operator says of a file. Each outranks what the file says, or its source's usual."""

    name: str = ""
    licence: str = ""
    dated: date | None = None
    year: int | None = None
    fictional: bool = False
    downloaded: bool = False


@dataclass(frozen=True)
class Reading:
    source: str
    contents: Contents
    origin: str
    sha256: str
    rows_sha256: str
    given: Given


@dataclass(frozen=True)
class Outcome:
    data_set: DataSet
    changed: bool
    notes: list[str]

    def as_json(self) -> dict[str, Any]:
        data = self.data_set
        return {
            "source": data.source,
            "name": data.name,
            "date": data.dated.isoformat(),
            "licence": data.licence,
            "origin": data.origin,
            "sha256": data.sha256,
            "current": data.is_current,
            "changed": self.changed,
            "companies": data.companies.count(),
            "indicators": sorted(data.indicators.values_list("code", flat=True)),
            "observations": Observation.objects.filter(indicator__data_set=data).count(),
            "notes": self.notes,
        }


def summarise(result: dict[str, Any]) -> str:
    counts = {"companies": result["companies"], "observations": result["observations"]}
    lines = [
        f"{'Imported' if result['changed'] else 'Nothing changed. Already imported'}: "
        f"{result['source']} ({result['name']}), dated {result['date']}.",
        "; ".join(f"{name.capitalize()}: {count:,}" for name, count in counts.items() if count)
        + ".",
        f"Licence: {result['licence']}.",
        *result["notes"],
    ]
    return "\n".join(lines)


def read(source: str, file: File, given: Given) -> Reading:
    """The slow half, which needs no transaction. Raises SourceError."""
    if given.dated and (given.dated - timezone.localdate()).days > 1:  # other time zones are ahead
        raise SourceError(f"The data's date, {given.dated}, is in the future.")
    countries = {**codes_by_name(), **{short.lower(): code for short, code in INITIALS.items()}}
    contents = reading.read(source, replace(file, year=given.year, countries=countries))
    origin = tidy(file.name.encode(errors="replace").decode())[:2000]
    sha256 = hashlib.sha256(file.raw).hexdigest()
    return Reading(source, contents, origin, sha256, contents.sha256(), given)


@transaction.atomic
def store(read: Reading) -> Outcome:
    if connection.vendor == "postgresql":  # SQLite has one writer at a time as it is
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_LOCK])
    contents, given, today = read.contents, read.given, timezone.localdate()
    series = {"source": read.source, "name": given.name or contents.name}
    versions = DataSet.objects.filter(**series, fictional=given.fictional)
    current = versions.current().first()
    dated = given.dated or min(contents.dated or today, today)
    takes_over = current is None or not _is_older(read, dated, current)
    notes = list(contents.notes)
    if not takes_over and current:
        notes.append(f"It is older than the version of {current.dated}, which stays in use.")

    twins = versions.filter(rows_sha256=read.rows_sha256).order_by("-is_current", "-pk")
    said = {"licence": given.licence, "dated": given.dated}
    twin = twins.filter(**{name: value for name, value in said.items() if value}).first()
    if twin and twin.is_current:
        return Outcome(twin, False, notes)
    # A source may go back to what it had before; a file that is imported again has not.
    if twin and not (given.downloaded and takes_over):
        return Outcome(twin, False, [*contents.notes, "A later version stays in use."])
    if corrected := twins.first():  # the same rows, with another licence or date
        dated = given.dated or (dated if given.downloaded else corrected.dated)
        if not (given.dated or given.downloaded):
            takes_over = corrected.is_current

    if takes_over:
        versions.current().update(is_current=False)
    data_set = DataSet.objects.create(
        **series,
        dated=dated,
        licence=given.licence or _usual_licence(read, current),
        origin=read.origin,
        sha256=read.sha256,
        rows_sha256=read.rows_sha256,
        fictional=given.fictional,
        is_current=takes_over,
    )
    _store_companies(data_set, contents)
    _store_indicators(data_set, contents)
    if takes_over and current and 2 * _size(data_set) < _size(current):
        notes.append(
            "It has under half the rows of the version that it replaces. To go back, import that "
            "file again with today's date."
        )
    return Outcome(data_set, True, notes)


def _usual_licence(read: Reading, current: DataSet | None) -> str:
    return current.licence if current else str(KNOWN["licences"][read.source])


def _is_older(read: Reading, dated: date, current: DataSet) -> bool:
    if read.rows_sha256 == current.rows_sha256:
        return False
    if read.given.dated or read.contents.dated:
        return dated < current.dated
    if read.given.downloaded:
        return False
    # A file with no date is as old as its last year.
    cells = Observation.objects.filter(indicator__data_set=current)
    tonnes = Emissions.objects.filter(company__data_set=current)
    last = cells.aggregate(last=Max("year"))["last"] or tonnes.aggregate(last=Max("year"))["last"]
    return (read.contents.last_year or dated.year) < (last or 0)


def _size(data_set: DataSet) -> int:
    cells = Observation.objects.filter(indicator__data_set=data_set)
    return data_set.companies.count() + cells.count()


def _store_companies(data_set: DataSet, contents: Contents) -> None:
    companies = [
        Company(
            data_set_id=data_set.pk,
            key=company_key(each.name)[:500],
            **{k: v for k, v in each._asdict().items() if k not in ("targets", "emissions")},
        )
        for each in contents.companies
    ]
    pairs = list(
        zip(Company.objects.bulk_create(companies, _BATCH), contents.companies, strict=True)
    )
    targets = (Target(company_id=row.pk, **t._asdict()) for row, c in pairs for t in c.targets)
    Target.objects.bulk_create(targets, _BATCH)
    tonnes = (Emissions(company_id=row.pk, **e._asdict()) for row, c in pairs for e in c.emissions)
    Emissions.objects.bulk_create(tonnes, _BATCH)


def _store_indicators(data_set: DataSet, contents: Contents) -> None:
    for each in contents.indicators:
        indicator = data_set.indicators.create(
            code=each.code, title=each.title, unit=each.unit, heading=each.heading
        )
        dated = (cell._replace(year=cell.year or data_set.dated.year) for cell in each.observations)
        rows = (Observation(indicator_id=indicator.pk, **cell._asdict()) for cell in dated)
        Observation.objects.bulk_create(rows, _BATCH)
