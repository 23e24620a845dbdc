"""What a source and a passage weigh, and when a verdict is corroborated."""

from collections.abc import Collection, Iterable
from dataclasses import astuple, dataclass
from enum import IntEnum, StrEnum
from statistics import fmean

from method.answers import Side, Verdict
from method.subjects import Relation

CLASS_SHARE = 0.6  # of a rated source's weight; the rest comes from its rating
BEST_RATING = 100
SIMILARITY_FLOOR = 0.03  # low, since word vectors can put a telling passage far from its claim
CORROBORATING_ORIGINS = 2
CORROBORATING_WEIGHT = 0.55


class Stance(StrEnum):
    CONFIRMS = "confirms"
    CONTRADICTS = "contradicts"
    PARTIAL = "partial"
    NO_DATA = "no_data"


class SourceClass(StrEnum):
    INSTITUTION = "institution"
    SCIENTIFIC = "scientific"
    DATABASE = "database"
    MEDIA = "media"
    NGO = "ngo"
    OTHER = "other"

    @property
    def label(self) -> str:
        return _CLASSES[self][0]

    @property
    def weight(self) -> float:
        return _CLASSES[self][1]


_CLASSES = {
    SourceClass.INSTITUTION: ("Public institution", 0.95),
    SourceClass.SCIENTIFIC: ("Scientific publication", 0.90),
    SourceClass.DATABASE: ("Official database", 0.85),
    SourceClass.MEDIA: ("Media", 0.60),
    SourceClass.NGO: ("NGO or think tank", 0.55),
    SourceClass.OTHER: ("Other source", 0.30),
}
AGREEING = {
    Side.HELD: Stance.CONFIRMS,
    Side.MIXED: Stance.PARTIAL,
    Side.FAILED: Stance.CONTRADICTS,
}


class Proximity(IntEnum):
    PRIMARY = 1
    SECONDARY = 2
    TERTIARY = 3

    @property
    def label(self) -> str:
        return self.name.capitalize()


@dataclass(frozen=True)
class Rating:
    """Staff's marks for a source, each from 0 to `BEST_RATING`."""

    editorial_standards: int
    fact_checking: int
    transparency: int


@dataclass(frozen=True)
class Witness:
    """One verified passage, as far as corroboration goes."""

    origin: str
    relation: Relation
    stance: Stance
    weight: float


def weight_of(source_class: SourceClass, rating: Rating | None = None) -> float:
    if rating is None:
        return source_class.weight
    rated = fmean(astuple(rating)) / BEST_RATING
    return round(CLASS_SHARE * source_class.weight + (1 - CLASS_SHARE) * rated, 4)


def evidence_score(
    *, entailment: float, contradiction: float, weight: float, similarity: float
) -> float | None:
    """From -1, wholly against the claim, to 1. None for a passage that is to be dropped."""
    if similarity < SIMILARITY_FLOOR:
        return None
    return round((entailment - contradiction) * weight * min(similarity, 1), 3) + 0.0


def precedence(relation: Relation, proximity: Proximity, score: float) -> tuple[int, int, float]:
    """A key to sort by: independent sources, then primary ones, then the strongest either way."""
    return list(Relation).index(relation), proximity, -abs(score)


def is_corroborated(verdict: Verdict, witnesses: Iterable[Witness]) -> bool:
    origins = {
        each.origin
        for each in witnesses
        if verdict.side
        and each.stance is AGREEING[verdict.side]
        and each.relation is Relation.INDEPENDENT
        and each.weight >= CORROBORATING_WEIGHT
    }
    return len(origins) >= CORROBORATING_ORIGINS


def is_own_word(passages: Collection[tuple[Relation, Stance]]) -> bool:
    """Whether a verdict's verified passages are the subject's, but for any that say nothing."""
    telling = {relation for relation, stance in passages if stance is not Stance.NO_DATA}
    return (telling or {relation for relation, _ in passages}) == {Relation.OWN}
