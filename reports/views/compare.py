"""A few subjects side by side. They are in order of name, so that no order reads as a ranking."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import dateformat
from django.views.decorators.http import require_safe

from method.comparing import FEWEST_SUBJECTS, MOST_SUBJECTS, Contrast, Reading, contrast
from reports.models import Edition
from reports.views.choosing import Choice, CompareForm, address_of
from reports.views.editions import OVERALL_HEADING, kind_scores, subject_of

_CIRCUMSTANCES: dict[str, Callable[[Edition], str]] = {
    "engine": lambda edition: edition.report.engine,
    "version": lambda edition: edition.method_version,
    "date": lambda edition: dateformat.format(edition.as_of, "j F Y"),
    "depth": lambda edition: f"{edition.depth}, {edition.size} documents",
}


@dataclass(frozen=True)
class Side:
    edition: Edition
    name: str
    is_current: bool


@dataclass(frozen=True)
class Panel:
    """One kind of score, for every subject."""

    key: str
    heading: str
    measures: str
    rows: list[tuple[Side, dict[str, Any]]]
    pairs: list[tuple[Side, Side, Contrast]]

    @property
    def all_overlap(self) -> bool:
        return all(found is Contrast.OVERLAPPING for *_, found in self.pairs)


@require_safe
def compare(request: HttpRequest) -> HttpResponse:
    shared = list(filter(str.strip, request.GET.getlist("subject")))
    form = CompareForm(shared or _typed(request), shared=bool(shared))
    context: dict[str, object] = {"form": form, "page_title": "Compare subjects"}
    if form.is_valid() and len(form.chosen) >= FEWEST_SUBJECTS:
        chosen = sorted(form.chosen.values(), key=lambda c: (subject_of(c[1]).key, c[0].slug))
        if not shared:
            return redirect(address_of([choice for choice, _ in chosen]))
        context |= _comparison(request, chosen)
    context["fields"] = [(field, form.suggested.get(field.name)) for field in form]
    return render(request, "reports/compare.html", context, status=400 if form.errors else 200)


def _typed(request: HttpRequest) -> list[str]:
    """One more than the form has fields for, so that it can refuse it."""
    texts = [request.GET.get(f"name{n}") for n in range(1, MOST_SUBJECTS + 2)]
    return [text or "" for text in texts] if any(text is not None for text in texts) else []


def _comparison(request: HttpRequest, chosen: list[tuple[Choice, Edition]]) -> dict[str, object]:
    editions = [edition for _, edition in chosen]
    subjects = [subject_of(edition) for edition in editions]
    current = set(
        Edition.objects.current().filter(report__subject__in=subjects).values_list("pk", flat=True)
    )
    sides = []
    for edition, subject in zip(editions, subjects, strict=True):
        has_namesake = sum(other.key == subject.key for other in subjects) > 1
        aside = f" ({subject.description or subject.slug})" if has_namesake else ""
        sides.append(Side(edition, subject.name + aside, edition.pk in current))
    kinds = [(each.kind.value, each.heading, each.measures) for each in kind_scores(editions[0])]
    kinds.append(("overall", OVERALL_HEADING, "A mean of scores for different things"))
    names = [f"{side.name}{' (fictional)' * subject_of(side.edition).fictional}" for side in sides]
    title = f"{', '.join(names[:-1])} and {names[-1]}"
    notices = " ".join(dict.fromkeys(edition.notice for edition in editions))
    pinned = address_of([Choice(choice.slug, edition.number) for choice, edition in chosen])
    latest = address_of([Choice(choice.slug) for choice, _ in chosen])
    rules = [edition.constants.scoring for edition in editions]
    return {
        "sides": sides,
        "panels": [_panel(*kind, sides) for kind in kinds],
        "differing": {
            name: [(side, read(side.edition)) for side in sides]
            for name, read in _CIRCUMSTANCES.items()
            if len(set(map(read, editions))) > 1
        },
        "heading": title,
        "page_title": f"{title}, compared",
        "preview": f"{notices} Scores side by side, with their likely ranges. It is not a ranking.",
        "pinned": request.build_absolute_uri(pinned),
        "latest": request.build_absolute_uri(latest),
        "fewest_claims": " or ".join(dict.fromkeys(str(by.fewest_claims) for by in rules)),
        "range_share": " or ".join(dict.fromkeys(f"{by.range_share:.0%}" for by in rules)),
    }


def _panel(key: str, heading: str, measures: str, sides: list[Side]) -> Panel:
    rows = [(side, side.edition.shown_scores[key]) for side in sides]
    pairs: list[tuple[Side, Side, Contrast]] = [
        (one, other, found)
        for one, other in combinations(sides, 2)
        if (found := contrast(_reading(one, key), _reading(other, key))) is not Contrast.NO_SCORE
    ]
    return Panel(key, heading, measures, rows, pairs)


def _reading(side: Side, key: str) -> Reading:
    edition, score = side.edition, side.edition.shown_scores[key]
    return Reading(score["low"], score["high"], edition.report.engine, edition.method_version)
