"""A verdict as schema.org's ClaimReview, which fact-check search tools read."""

from typing import Any

from django.http import HttpRequest

from claims.models import Verdict
from claims.standing import Standing
from claims.templatetags.quoting import host
from method import answers
from publishing import marks
from publishing.addresses import address_of

_WORST, _BEST = 1, 5


def claim_review(request: HttpRequest, standing: Standing) -> dict[str, Any] | None:
    """None unless the claim shows a verdict."""
    claim, verdict = standing.claim, standing.verdict
    if verdict is None:
        return None
    subject, document = marks.subject_of(claim), claim.document
    notice = marks.notice_of(standing, verdict.engine)
    mark = "[Fictional] " if subject.fictional else ""
    kind = "Person" if subject.is_person else "Organization"
    said: dict[str, Any] = {
        "@type": "Claim",
        "author": {"@type": kind, "name": mark + subject.name},
    }
    if document.published:
        said["datePublished"] = document.published.isoformat()
    if host(document.url):
        said["appearance"] = {"@type": "CreativeWork", "url": document.url}
    return {
        "@context": "https://schema.org",
        "@type": "ClaimReview",
        "url": address_of(request, "claim", claim.public_id),
        "claimReviewed": mark + claim.quote,
        "description": notice,
        "datePublished": verdict.decided_at.date().isoformat(),
        "author": {
            "@type": "Organization",
            "name": "Reliability",
            "url": address_of(request, "home"),
        },
        "reviewRating": _rating(verdict) | {"ratingExplanation": notice},
        "itemReviewed": said,
    }


def _rating(verdict: Verdict) -> dict[str, Any]:
    answer = answers.Verdict(verdict.answer)
    rating: dict[str, Any] = {"@type": "Rating", "alternateName": answer.label}
    if answer.worth is None:
        return rating
    value = round(_WORST + (_BEST - _WORST) * answer.worth)
    return rating | {"ratingValue": value, "worstRating": _WORST, "bestRating": _BEST}
