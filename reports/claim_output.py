"""One claim and its findings as plain data, with nothing that is held or withdrawn."""

from collections.abc import Iterable
from dataclasses import asdict
from datetime import date
from typing import Any

from django.db.models import Prefetch

from claims.calibration import shown_confidence
from claims.models import (
    Claim,
    Document,
    Evidence,
    FixedTest,
    Mention,
    Review,
    Verdict,
    Vote,
    Watch,
)
from claims.models.claim import ClaimQuerySet
from claims.models.findings import BY_STAFF, GROUNDING
from claims.standing import Standing
from claims.timelines import timeline_of
from companies.showing import disclosure_json, prefetched
from method.scaling import Scale
from method.statements import Status
from reports.models import Search, Visit
from sources.live.opened import Outcome
from sources.pages import Medium

Json = dict[str, Any]
LINKS = ("document__link", "tests__evidence__document__link")  # to prefetch with a claim


def loaded(claims: ClaimQuerySet) -> list[Claim]:
    """With all that `claim_json` reads."""
    # A join would copy a long PDF's table of pages for each of its thousands of statements.
    pages = Prefetch("document", Document.objects.without_text())
    claims = claims.with_findings().select_related(None)
    claims = claims.select_related("repeat_of", "subject", "watch")
    more = (pages, "tests__searches", "tests__visits", prefetched(), *LINKS)
    return list(claims.prefetch_related(*more))


def claim_json(standing: Standing, url: str, scale: Scale | None) -> Json:
    claim, verdict = standing.claim, standing.verdict
    test = verdict.test if verdict else None if standing.repeat_of else claim.test
    # A follow-up may have found more since this edition.
    is_researched = test and standing.status is not Status.NOT_YET_DUE
    evidence = list(test.evidence.all()) if test and is_researched else []
    evidence = verdict.evidence if verdict else evidence
    panel = verdict.test.panel if verdict and verdict.engine == BY_STAFF else verdict
    return {
        "id": claim.public_id,
        "url": url,
        "dead_link": _dead_link(claim.document),
        "quote": claim.quote,
        "verified": claim.verified,
        "start": claim.start,
        "end": claim.end,
        "place": _place(claim),
        "speaker_assumed": claim.speaker_is_assumed,
        "restatement": claim.restatement or None,
        "headings": claim.headings,
        "hedge": claim.hedge or None,
        "speaker": claim.speaker or None,
        "kind": claim.kind or None,
        "type": claim.type or None,
        "theme": claim.theme or None,
        "status": standing.status,
        "due": day_json(claim.due),
        "repeat_of": _repeat_of(standing),
        "test": _test(test) if test else None,
        # A verdict that is still to come may be held, and stances would foretell it.
        "evidence": [_evidence(each, with_stance=bool(verdict)) for each in evidence],
        **trail_json(
            *(test.searches.all(), test.visits.all()) if test and is_researched else ([], [])
        ),
        "votes": [_vote(vote) for vote in panel.votes.all()] if panel else [],
        "verdict": verdict.answer if verdict else None,
        "outcome": _outcome(verdict) if verdict else None,
        **{
            name: getattr(verdict, name, None)
            for name in ("reason", "on_time", "disagreement", "needs_review")
        },
        "confidence": shown_confidence(verdict, scale) if verdict else None,
        "raw_confidence": verdict.confidence if verdict else None,
        "corroborated": standing.corroborated if verdict else None,
        "level": standing.level,
        "confidence_kept": verdict.confidence_kept if verdict else None,
        "agreement": None if standing.held or standing.withdrawn else claim.agreement,
        "held": standing.held,
        "withdrawn": standing.withdrawn,
        "reviewed": bool(standing.review),
        "reviews": [_review(review) for review in claim.reviews.all()],
        "timeline": list(map(_mention, timeline_of(standing))),
        **_watch(getattr(claim, "watch", None)),
        "disclosure": disclosure_json(standing),
    }


def _repeat_of(standing: Standing) -> str | None:
    first = standing.claim.repeat_of if standing.status is Status.REPEAT else None
    return standing.repeat_of or (first.public_id if first else None)


def _place(quoted: Claim | Evidence) -> Json | None:
    document = quoted.document
    if not str(place := document.place_of(quoted.start)):
        return None
    link = document.link_to(quoted.start) or None
    return asdict(place) | {
        "link": link,
        "machine_transcript": document.medium == Medium.TRANSCRIPT,
    }


def _dead_link(document: Document) -> Json | None:
    if not ((link := getattr(document, "link", None)) and link.is_dead):
        return None
    return {
        "since": day_json(link.missing_since),
        "archived_url": link.archived_url or None,
        "copy_sought_on": day_json(link.sought_on),
    }


def _mention(mention: Mention) -> Json:
    return {
        "url": mention.document.url,
        "quote": mention.quote,
        "dated": day_json(mention.dated),
        "due": day_json(mention.due),
        "move": mention.move,
    }


def _watch(watch: Watch | None) -> Json:
    check = None
    if watch and watch.source:
        check = {
            "state": watch.source,
            "checked_on": day_json(watch.fetched_on),
            "now_reads": watch.now_reads or None,
        }
    return {"next_check": day_json(watch.look_on) if watch else None, "source_check": check}


def _test(test: FixedTest) -> Json:
    criteria = {answer.value: criterion for answer, criterion in test.criteria.items()}
    return {
        "fixed_at": test.fixed_at.isoformat(),
        "terms": test.stored_terms or None,
        "successor": test.is_successor,
        **criteria,
    }


def _outcome(verdict: Verdict) -> Json | None:
    if (outcome := verdict.outcome) is None:
        return None
    return {
        "summary": outcome.summary,
        "on": day_json(outcome.on),
        "days_late": outcome.days_late,
        "evidence": list(outcome.cites),
        "own_word": verdict.rests_on_own_word,
    }


def _review(review: Review) -> Json:
    return {
        "action": review.action,
        "reason": review.reason,
        "missing_context": review.missing_context,
        "decided_at": review.decided_at.isoformat(),
    }


def _evidence(evidence: Evidence, *, with_stance: bool) -> Json:
    return {
        "url": evidence.document.url,
        "archived_url": evidence.document.archived_url or None,
        "dead_link": _dead_link(evidence.document),
        "title": evidence.document.title or None,
        "quote": evidence.quote,
        "verified": evidence.verified,
        "place": _place(evidence),
        "context": evidence.context or None,
        "published": day_json(evidence.document.published),
        "dated": day_json(evidence.dated),
        "relation": evidence.relation,
        "origin": evidence.origin,
        "stance": evidence.stance if with_stance else None,
        "match": evidence.match,
        "source_class": evidence.source_class,
        "weight": evidence.weight,
        "rated": evidence.is_rated,
        "proximity": evidence.proximity,
        "open_method": evidence.open_method,
        "similarity": evidence.similarity,
        "evidence_score": evidence.signed_score if with_stance else None,
        "found_at": evidence.found_at.isoformat(),
    }


def _vote(vote: Vote) -> Json:
    return {
        "judge": vote.judge,
        "verdict": vote.answer,
        "confidence": vote.confidence,
        "reasoning": vote.reasoning,
        "readings": vote.stored_readings or [],
        "grounding": {name: getattr(vote, name) for name in GROUNDING} if vote.grounding else None,
        "flagged": bool(vote.grounding and vote.grounding.flagged),
        "missing_context": vote.missing_context,
    }


def day_json(day: date | None) -> str | None:
    return day.isoformat() if day else None


def trail_json(searches: Iterable[Search], visits: Iterable[Visit]) -> Json:
    fields = ("service", "query", "outcome", "found")
    return {
        "searches": [
            {name: getattr(search, name) for name in fields}
            | {"aim": search.aim or None, "round": search.round, "error": search.error or None}
            for search in searches
        ],
        "unread": [
            {"url": visit.url, "outcome": visit.outcome, "reason": visit.reason}
            for visit in visits
            if visit.outcome != Outcome.READ
        ],
    }
