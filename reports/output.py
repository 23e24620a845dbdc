"""A report or an analysis as plain data. Every field is always there, if only as null or []."""

from collections.abc import Iterable
from dataclasses import asdict
from functools import cache

from claims.calibration import scale_of
from claims.models import Chain
from claims.standing import Standing
from method.answers import Verdict
from reports.claim_output import Json, claim_json, day_json, loaded, trail_json
from reports.credibility import credibility
from reports.models import Candidate, Edition, Report


def edition_json(edition: Edition) -> Json:
    report, standings = edition.report, edition.standings(loaded(edition.claims.all()))
    return _heading(report) | {
        "as_of": day_json(edition.as_of),
        "edition": edition.number,
        "method_version": edition.method_version,
        "model_revisions": edition.model_revisions,
        "depth": edition.depth,
        "size": edition.size,
        "seed": report.seed,
        "candidates": edition.candidates_found,
        "documents": [document_json(row, with_text=False) for row in edition.drawn],
        "claims": _claims((each, each.claim.document.url) for each in standings),
        "checkable_share": edition.checkable_share,
        "scores": edition.shown_scores,
        "notice": edition.notice,
        "ledger_head": Chain.objects.filter(report=report).values_list("head", flat=True).first(),
    }


def analysis_json(report: Report, *, with_text: bool = True) -> Json:
    rows = list(report.candidates.drawn(report.size).select_related("document"))
    as_given = {row.document_id: row.url for row in reversed(rows)}
    claims = loaded(report.claims.all())
    rated = {
        row: asdict(credibility(row.document, claims))
        for row in rows
        if row.document and not (row.error or report.extract_only)
    }
    return _heading(report) | {
        **dict.fromkeys(("edition", "depth", "size", "seed", "candidates")),
        "documents": [
            document_json(row, with_text=with_text) | {"credibility": rated.get(row)}
            for row in rows
        ],
        "claims": _claims((Standing.now(c), as_given[c.document_id]) for c in claims),
        **dict.fromkeys(("checkable_share", "scores", "ledger_head")),
    }


def _claims(found_at: Iterable[tuple[Standing, str]]) -> list[Json]:
    """A table, or a later engine, may have given a verdict. Each has its own scale."""
    scale = cache(scale_of)
    return [
        claim_json(each, url, scale(each.verdict.engine) if each.verdict else None)
        for each, url in found_at
    ]


def score_words(score: Json) -> str:
    if score["score"] is None:
        return "held for review" if score["held"] else "insufficient record"
    return "{score}, likely between {low} and {high} ({confidence} confidence)".format(**score)


def verdict_words(answer: str, on_time: bool | None) -> str:
    return Verdict(answer).label + {True: ", on time", False: ", not on time", None: ""}[on_time]


def _heading(report: Report) -> Json:
    return {
        "subject": report.name,
        "aliases": report.aliases,
        "domains": report.domains,
        "supplied_by": report.supplied_by,
        "fictional": bool(report.subject and report.subject.fictional),
        "notice": f"Machine-generated and unreviewed ({report.engine} engine).",
        "method_version": report.method_version,
        "engine": report.engine,
        "model_revisions": report.model_revisions,
        "as_of": day_json(report.as_of),
        "web": "live" if report.is_live else "archive",
        **trail_json(report.searches.filter(test=None), report.visits.filter(test=None)),
        "usage": _usage(report),
    }


def _usage(report: Report) -> Json:
    tokens, dollars = report.calls.totals()
    return {
        "calls": report.calls.count(),
        "tokens": tokens,
        "cost": round(dollars, 4),
        "unpriced_calls": report.calls.filter(cost=None).count(),
    }


def document_json(row: Candidate, *, with_text: bool) -> Json:
    document = row.document
    return {
        "url": row.url,
        "archived_url": (document.archived_url or None) if document else None,
        "title": row.title or None,
        "published": day_json(document.published) if document else None,
        "language": (document.language or None) if document else None,
        "medium": document.medium if document else None,
        "credibility": None,
        "text": document.text if document and with_text else None,
        "error": row.error or None,
    }
