"""Describing claims as they are stored, and evidence as it is found."""

from collections.abc import Sequence
from functools import cache

from claims.models import Claim, Evidence
from engines.describing.claims import theme_of, type_of
from engines.describing.words import plain, words_of
from engines.interface import Engine, Fit, Question
from method.evidence import Proximity, evidence_score, precedence
from method.statements import Status
from method.subjects import Profile, Relation
from records.registry import Registry
from sources.pages import Medium, Page


def describe_claims(claims: Sequence[Claim]) -> None:
    registry = Registry()
    for claim in claims:
        document = claim.document
        if claim.verified and registry.describe(document.url).is_satire:
            claim.status = Status.SATIRE
        claim.type = type_of(
            claim.quote,
            kind=claim.kind,
            status=claim.status,
            language=document.language,
            year=document.published.year if document.published else None,
        )
        around = [claim.paragraph, *claim.headings, document.title]
        claim.theme = theme_of(claim.quote, around=around, language=document.language)


def admissible(pages: Sequence[Page], subject: Profile) -> Sequence[Page]:
    """Without satire, anonymous sources and machine transcripts, which may mishear.

    A platform is not anonymous in its own report.
    """
    registry = Registry()

    @cache
    def counts(host: str) -> bool:
        source = registry.of_host(host)
        is_own = source.is_anonymous and subject.relation_of(host) is Relation.OWN
        return is_own or not source.is_left_out

    kept = tuple(p for p in pages if p.medium is not Medium.TRANSCRIPT and counts(p.host))
    return kept if len(kept) < len(pages) else pages


def weighed(found: Sequence[Evidence], engine: Engine, question: Question) -> list[Evidence]:
    """Described and in order, without what is under the floor. Unverified quotes come last."""
    registry = Registry()
    for each in found:
        _describe_source(each, registry)
    verified = [each for each in found if each.verified]
    fits = engine.measure(question, [each.as_passage() for each in verified]) if verified else []
    for each, fit in zip(verified, fits, strict=True):
        _score(each, fit)
    kept = sorted((each for each in verified if each.signed_score is not None), key=_precedence)
    return kept + [each for each in found if not each.verified]


def _describe_source(evidence: Evidence, registry: Registry) -> None:
    page, source = evidence.document, registry.describe(evidence.document.url)
    evidence.source_class, evidence.weight = source.source_class, source.weight
    evidence.is_rated = source.is_rated
    is_own = evidence.relation == Relation.OWN
    evidence.proximity = Proximity.PRIMARY.value if is_own else source.proximity
    shows_it = words_of(page.language).method.search
    evidence.open_method = source.open_method or bool(shows_it(plain(page.text)))


def _score(evidence: Evidence, fit: Fit) -> None:
    evidence.similarity = round(fit.similarity, 3)
    evidence.signed_score = evidence_score(
        entailment=fit.entailment,
        contradiction=fit.contradiction,
        weight=evidence.weight,
        similarity=evidence.similarity,
    )


def _precedence(evidence: Evidence) -> tuple[int, int, float]:
    proximity = Proximity(evidence.proximity or Proximity.SECONDARY)
    return precedence(Relation(evidence.relation), proximity, evidence.score)
