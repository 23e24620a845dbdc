"""Whether verdicts go with a claim's type, its theme or the class of its leading source."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import asdict

from django.db.models import Count, F, OuterRef, Subquery

from claims.models import Evidence
from method.answers import Verdict
from method.evidence import SourceClass
from method.topics import ClaimType, Theme
from quality.measuring import distributions
from quality.measuring.metrics import Json
from quality.watching import record

_GROUPINGS: dict[str, tuple[str, Iterable[ClaimType | Theme | SourceClass]]] = {
    "type": ("claim type", ClaimType),
    "theme": ("theme", Theme),
    "source_class": ("source class", SourceClass),
}


def bias() -> Json:
    # One source for each verdict, or a claim with many would count many times.
    leading = Evidence.objects.filter(test=OuterRef("test"), verified=True).order_by("number")
    verdicts = record.shown_verdicts().annotate(
        type=F("test__claim__type"),
        theme=F("test__claim__theme"),
        source_class=Subquery(leading.values("source_class")[:1]),
    )
    cells = list(verdicts.values("answer", *_GROUPINGS).annotate(count=Count("pk")).order_by())
    return {
        "significance": distributions.SIGNIFICANCE,
        "fewest_expected": distributions.FEWEST_EXPECTED,
        "fewest_observations": distributions.FEWEST_OBSERVATIONS,
        "verdicts": [answer.value for answer in Verdict],
        "tests": [_test(name, cells) for name in _GROUPINGS],
    }


def _test(name: str, cells: list[Json]) -> Json:
    label, groups = _GROUPINGS[name]
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for cell in cells:
        counts[cell[name]][cell["answer"]] += cell["count"]
    rows: list[Json] = [
        {
            "name": group.value,
            "label": group.label,
            "counts": [counts[group.value][answer] for answer in Verdict],
            "total": counts[group.value].total(),
        }
        for group in groups
        if counts[group.value]
    ]
    found = distributions.association([row["counts"] for row in rows])
    finding = distributions.INSUFFICIENT
    if found:
        finding = "association found" if found.significant else "no association found"
    return {
        "name": name,
        "label": label,
        "finding": finding,
        "verdicts": sum(row["total"] for row in rows),
        "statistics": asdict(found) if found else None,
        "rows": rows,
    }
