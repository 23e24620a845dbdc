from collections import Counter

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from claims.models import Claim
from method.answers import GRADED, Verdict
from method.statements import Status
from reports.forms import GRADED_ONLY, ClaimFilters
from reports.models import Edition
from reports.views.editions import edition_or_404, frame, kind_scores, oldest_first, status_counts


@require_safe
def report(request: HttpRequest, slug: str, number: int | None = None) -> HttpResponse:
    edition = edition_or_404(slug, number)
    claims = oldest_first(
        Claim.objects.filter(editions=edition, status=Status.CHECKED).with_verdicts()
    )
    filters = ClaimFilters(request.GET)
    chosen = filters.chosen()
    shown = [claim for claim in claims if _passes(claim, **chosen)]
    answers = Counter(_answer(claim) for claim in claims)
    statuses = status_counts(edition)
    drawn = list(edition.drawn)
    context = frame(edition, title="report", summary=_summary(edition)) | {
        "scores": kind_scores(edition),
        "statements": sum(statuses.values()),
        "unscored": [(status, n) for status, n in statuses.items() if status is not Status.CHECKED],
        "checked": len(claims),
        "answers": [(answer, answers[answer]) for answer in Verdict if answers[answer]],
        "filters": filters,
        "chosen": chosen,
        "shown": len(shown),
        "graded": [claim for claim in shown if _answer(claim) in GRADED],
        "unresolvable": [claim for claim in shown if _answer(claim) not in GRADED],
        "drawn": drawn,
        "unreadable": sum(bool(candidate.error) for candidate in drawn),
        "editions": Edition.objects.public().filter(report__subject=edition.report.subject),
        "address": request.build_absolute_uri(reverse("edition", args=[slug, edition.number])),
    }
    return render(request, "reports/report.html", context)


def _answer(claim: Claim) -> str | None:
    return claim.verdict.answer if claim.verdict else None


def _passes(claim: Claim, kind: str = "", answer: str = "") -> bool:
    answers = GRADED if answer == GRADED_ONLY else (answer,)
    return kind in ("", claim.kind) and (not answer or _answer(claim) in answers)


def _summary(edition: Edition) -> str:
    scored = "{score}, likely between {low} and {high} ({confidence} confidence)"
    return " ".join(
        f"{each.heading}: "
        f"{'insufficient record' if each.score['score'] is None else scored.format(**each.score)}."
        for each in kind_scores(edition)
    )
