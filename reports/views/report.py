from collections import Counter

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from claims.models import Chain, Review
from claims.standing import Standing
from method.answers import GRADED, Verdict
from reports.forms import GRADED_ONLY, ClaimFilters
from reports.models import Edition, Report
from reports.output import score_words
from reports.views.editions import edition_or_404, frame, kind_scores, statements_in
from reports.views.history import history_of


@require_safe
def report(request: HttpRequest, slug: str, number: int | None = None) -> HttpResponse:
    edition = edition_or_404(slug, number)
    claims, unscored = statements_in(edition)
    filters = ClaimFilters(request.GET)
    chosen = filters.chosen()
    shown = [claim for claim in claims if _passes(claim, **chosen)]
    answers = Counter(_answer(claim) for claim in claims)
    drawn = list(edition.drawn)
    listed = edition.register.rule.whole_documents if edition.register else edition.size
    context = frame(edition, title="report", summary=_summary(edition)) | {
        "scores": kind_scores(edition),
        "statements": _counted_for_share(edition),
        "unscored": [(status, len(ids)) for status, ids in unscored.items()],
        "checked": len(claims),
        "answers": [(answer, answers[answer]) for answer in Verdict if answers[answer]],
        "filters": filters,
        "chosen": chosen,
        "shown": len(shown),
        "graded": [claim for claim in shown if _answer(claim) in GRADED],
        "unresolvable": [claim for claim in shown if _answer(claim) == Verdict.UNRESOLVABLE],
        "undecided": [claim for claim in shown if not claim.verdict],
        "chain": Chain.objects.filter(report=edition.report).first(),
        "corrections": Review.objects.corrections().filter(claim__editions=edition).count(),
        "drawn": [row for row in drawn if (row.place or 0) <= listed],
        "more_drawn": edition.documents_read > listed,
        "is_deepening": edition.report.is_full and edition.report.state == Report.State.WORKING,
        "unreadable": sum(bool(candidate.error) for candidate in drawn),
        "history": history_of(edition),
        "address": request.build_absolute_uri(reverse("edition", args=[slug, edition.number])),
    }
    return render(request, "reports/report.html", context)


def _counted_for_share(edition: Edition) -> int:
    counted = edition.claims.exclude(withdrawn_in=edition)
    if edition.register:
        whole = edition.report.hashes_of_first(edition.register.rule.whole_documents)
        counted = counted.filter(document__sha256__in=whole)
    return counted.count()


def _answer(standing: Standing) -> str | None:
    return standing.verdict.answer if standing.verdict else None


def _passes(standing: Standing, answer: str = "", **of_claim: str) -> bool:
    answers = GRADED if answer == GRADED_ONLY else (answer,)
    fits = all(getattr(standing.claim, name) == value for name, value in of_claim.items())
    return fits and (not answer or _answer(standing) in answers)


def _summary(edition: Edition) -> str:
    return " ".join(f"{each.heading}: {score_words(each.score)}." for each in kind_scores(edition))
