"""The credibility of an analysis's document, from its stored verdicts and evidence."""

from collections.abc import Iterable

from claims.models import Claim, Document, Evidence
from method.answers import Verdict
from method.credibility import Credibility, credibility_of
from records.registry import describe_source


def credibility(document: Document, claims: Iterable[Claim]) -> Credibility:
    verdicts = [c.verdict for c in claims if c.document_id == document.pk and c.verdict]
    evidence = (each for verdict in verdicts for each in verdict.evidence if each.verified)
    return credibility_of(
        source_weight=describe_source(document.url).weight,
        verdicts=(Verdict(verdict.answer) for verdict in verdicts),
        matches=map(_fit, evidence),
    )


def _fit(evidence: Evidence) -> float:
    return (evidence.similarity or 0) if evidence.match is None else evidence.match
