"""A disclosure finding as plain data, in words that say only what is known."""

from typing import Any

from django.db.models import Prefetch
from django.utils.dateformat import format as format_date

from claims.standing import Standing
from companies.models import Disclosure
from method.disclosure import Listing, Topic
from records.countries import is_open
from records.models import Company, DataSet, Target

Json = dict[str, Any]

_BY_TOPIC = {
    Topic.OFFSET_NEUTRALITY: "A claim of neutrality that rests on offsets.",
    Topic.REDUCTION: "A claim of reduced emissions: figure not checked.",
    Topic.OTHER: "A climate or environmental claim that no rule here can check.",
}
_BY_LISTING = {
    Listing.VALIDATED: "A validated net-zero target is in {list}.",
    Listing.NOT_VALIDATED: "No validated net-zero target found in {list}.",
    Listing.ABSENT: "No validated net-zero target found in {list}. The company was not found.",
    Listing.DOUBTFUL: "No finding: this company may or may not be one that is in {list}.",
    Listing.NO_LIST: "No finding: no SBTi list had been imported, so the target was not looked up.",
}


def prefetched() -> Prefetch:
    """For claims that `disclosure_json` is to read."""
    rows = Disclosure.objects.select_related("data_set", "company", "reporter__data_set")
    return Prefetch("disclosures", rows.prefetch_related("company__targets", "reporter__emissions"))


def disclosure_json(standing: Standing) -> Json | None:
    """None for a claim that is not about the climate, or that has been withdrawn."""
    made = [] if standing.withdrawn else list(standing.claim.disclosures.all())
    if not made:
        return None
    *earlier, latest = made
    return _finding(latest) | {
        "topic": latest.topic,
        "list": _list(latest.data_set) if latest.data_set else None,
        "row": _row(latest.company) if latest.company else None,
        "emissions": _emissions(latest.reporter) if latest.reporter else None,
        "earlier": [_finding(each) for each in earlier if each.finding],
    }


def _finding(made: Disclosure) -> Json:
    return {
        "finding": made.finding or None,
        "words": _words(made),
        "made_on": made.made_at.date().isoformat(),
    }


def _words(made: Disclosure) -> str:
    if made.finding and made.topic != Topic.NET_ZERO:
        return _BY_TOPIC[Topic(made.topic)]
    name = ""
    if made.data_set:
        whose = "the fictional sample" if made.data_set.fictional else "SBTi's"
        name = f"{whose} list of {format_date(made.data_set.dated, 'F Y')}"
    return _BY_LISTING[Listing(made.listing)].format(list=name)


def _list(data_set: DataSet) -> Json:
    return {
        "publisher": data_set.publisher,
        "dated": data_set.dated.isoformat(),
        "licence": data_set.licence,
        "sha256": data_set.sha256,
        "superseded": not data_set.is_current,
    }


def _row(company: Company) -> Json:
    target = next((t for t in company.targets.all() if t.kind == Target.Kind.NET_ZERO), None)
    return {
        "number": company.row,
        "name": company.name,
        "country": company.country or None,
        "updated": company.updated.isoformat() if company.updated else None,
        "net_zero_status": (target.status or None) if target else None,
        "net_zero_year": target.target_year if target else None,
    }


def _emissions(company: Company) -> Json:
    years: dict[int, Json] = {}
    for each in sorted(company.emissions.all(), key=lambda each: each.year):
        blank = {"year": each.year, "scope_1": None, "scope_2": None, "scope_3": None}
        years.setdefault(each.year, blank)[f"scope_{each.scope}"] = each.tonnes
    shown = list(years.values()) if is_open(company.data_set) else []
    return {"list": _list(company.data_set), "name": company.name, "years": shown}
