"""The catalogue of indicators, the list of countries, and each country's page."""

import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django.db.models import Count, Max, Min, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from engines.countries.names import name_of
from method import sustainability
from method.sustainability import Input, Part, points_of_rating, sustainability_of
from records.countries import countries_on_record, current_indicators, is_open, preference
from records.models import Indicator, Observation
from records.views.series import series_of, shown

# The first of these that a country has is used.
_CODES = {
    Part.EMISSIONS: ("co2_per_person", "ghg_per_person"),
    Part.RENEWABLES: ("renewables_share",),
    Part.RATING: ("cat_rating",),
    Part.ND_GAIN: ("nd_gain",),
    Part.PLEDGE: ("pledged_reduction",),
}


@require_safe
def indicators(request: HttpRequest) -> HttpResponse:
    covered = current_indicators().annotate(
        countries=Count(
            "observations__country", distinct=True, filter=~Q(observations__country="")
        ),
        first=Min("observations__year"),
        last=Max("observations__year"),
    )
    rows = [(each, is_open(each.data_set)) for each in covered.order_by("title", "pk")]
    context = {"page_title": "Country indicators", "indicators": rows}
    return render(request, "records/indicators.html", context)


@require_safe
def countries(request: HttpRequest) -> HttpResponse:
    listed = [
        {"code": code.lower(), "name": name, "fictional": not name_of(code)}
        for code, name in countries_on_record().items()
    ]
    listed.sort(key=lambda each: unicodedata.normalize("NFKD", str(each["name"])).casefold())
    context = {"page_title": "Countries", "countries": listed}
    return render(request, "records/countries.html", context)


@require_safe
def country(request: HttpRequest, code: str) -> HttpResponse:
    if code != code.lower():
        return redirect("country", code.lower(), permanent=True)
    name = name_of(code := code.upper())
    tables = current_indicators().filter(data_set__fictional=not name).in_bulk()
    found = Observation.objects.filter(country=code, indicator__in=list(tables))
    rows: defaultdict[Indicator, list[Observation]] = defaultdict(list)
    for row in found.order_by("year", "-row"):
        row.indicator = tables[row.indicator_id]
        rows[row.indicator].append(row)
    if not rows:
        raise Http404
    in_order = sorted(rows, key=lambda each: (each.title, each.pk))
    series = {each: series_of(each, rows[each]) for each in in_order}
    context = {
        "page_title": name or rows[in_order[0]][0].entity,
        "fictional": not name,
        "series": [each for each in series.values() if each],
        "withheld": [each for each in series if series[each] is None],
    }
    return render(request, "records/country.html", context | _score(rows))


def _score(rows: Mapping[Indicator, list[Observation]]) -> dict[str, Any]:
    latest = {part: found for part in Part if (found := _latest(part, rows))}
    score = sustainability_of({part: given for part, (_, given) in latest.items()})
    if score is None:
        return {"missing": list(Part)}
    parts = [
        {"name": part, "row": row, "figure": shown(row)}
        | {"points": score.points[part], "weight": score.weights[part] * 100}
        for part, (row, _) in latest.items()
    ]
    rules = {"tonnes": sustainability.TONNES_FOR_NOUGHT, "a_year": sustainability.MARGIN_A_YEAR}
    rules |= dict(zip(("one", "two", "more"), sustainability.MARGINS, strict=True))
    explained = {"rules": rules, "ratings": sustainability.RATINGS}
    return {"score": score, "parts": parts, "missing": score.missing} | explained


def _latest(
    part: Part, rows: Mapping[Indicator, list[Observation]]
) -> tuple[Observation, Input] | None:
    """A figure for a year to come is a projection, and is passed over."""
    this_year = timezone.localdate().year
    for code in _CODES[part]:
        for table in sorted((t for t in rows if t.code == code), key=preference, reverse=True):
            for row in reversed(rows[table]):
                value = points_of_rating(row.text) if part is Part.RATING else row.value
                if value is not None and row.year <= this_year:
                    return row, Input(value, row.year)
    return None
