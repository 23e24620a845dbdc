import pytest

from method.answers import Verdict
from method.evidence import (
    SIMILARITY_FLOOR,
    Proximity,
    Rating,
    SourceClass,
    Stance,
    Witness,
    evidence_score,
    is_corroborated,
    precedence,
    weight_of,
)
from method.levels import lacks_context, level_of_status, level_of_verdict
from method.statements import Status
from method.subjects import Relation
from method.topics import ClaimType, Theme


def test_there_are_eleven_types_and_twenty_four_themes():
    assert list(ClaimType) == [f"I{n}" for n in range(1, 12)]
    assert list(Theme) == [f"D{n}" for n in range(1, 25)]


@pytest.mark.parametrize(
    ("source_class", "rating", "weight"),
    [
        ("institution", None, 0.95),
        ("scientific", None, 0.9),
        ("database", None, 0.85),
        ("media", None, 0.6),
        ("ngo", None, 0.55),
        ("other", None, 0.3),
        ("media", Rating(90, 80, 70), 0.68),
        ("media", Rating(0, 0, 0), 0.36),
        ("ngo", Rating(55, 55, 55), 0.55),
        ("other", Rating(100, 100, 100), 0.58),
    ],
)
def test_a_source_weighs_by_its_class_and_any_rating(source_class, rating, weight):
    assert weight_of(SourceClass(source_class), rating) == weight


@pytest.mark.parametrize(
    ("yes", "no", "similarity", "score"),
    [
        (0.9, 0.1, 0.5, 0.24),
        (0, 1, 1, -0.6),
        (0.4, 0.4, 0.9, 0),
        (1, 0, SIMILARITY_FLOOR, round(0.6 * SIMILARITY_FLOOR, 3)),
        (1, 0, SIMILARITY_FLOOR - 0.001, None),
    ],
)
def test_a_passage_is_scored_unless_it_is_under_the_floor(yes, no, similarity, score):
    found = evidence_score(entailment=yes, contradiction=no, weight=0.6, similarity=similarity)
    assert found == score


def test_independent_sources_come_first_then_primary_ones_then_the_strongest():
    ordered = [
        (Relation.INDEPENDENT, Proximity.PRIMARY, 0.1),
        (Relation.INDEPENDENT, Proximity.SECONDARY, -0.5),
        (Relation.INDEPENDENT, Proximity.SECONDARY, 0.4),
        (Relation.OWN, Proximity.PRIMARY, 0.9),
    ]
    shuffled = ordered[2:] + ordered[:2]
    assert sorted(shuffled, key=lambda each: precedence(*each)) == ordered


@pytest.mark.parametrize(
    ("verdict", "stance", "second", "corroborated"),
    [
        ("true", "confirms", ("b", "independent", 0.55), True),
        ("mostly_false", "contradicts", ("b", "independent", 0.6), True),
        ("mixed", "partial", ("b", "independent", 0.6), True),
        ("true", "confirms", ("a", "independent", 0.95), False),
        ("true", "confirms", ("b", "affiliated", 0.95), False),
        ("true", "confirms", ("b", "independent", 0.54), False),
        ("false", "confirms", ("b", "independent", 0.95), False),
        ("unresolvable", "no_data", ("b", "independent", 0.95), False),
    ],
)
def test_corroboration_takes_two_weighty_independent_origins(verdict, stance, second, corroborated):
    sources = [("a", "independent", 0.9), second]
    witnesses = [Witness(o, Relation(r), Stance(stance), w) for o, r, w in sources]
    assert is_corroborated(Verdict(verdict), witnesses) is corroborated


@pytest.mark.parametrize(
    ("verdict", "corroborated", "missing", "level"),
    [
        ("true", True, False, "true"),
        ("true", False, False, "mostly_true"),
        ("mostly_true", True, False, "mostly_true"),
        ("true", True, True, "missing_context"),
        ("mostly_true", False, True, "missing_context"),
        ("mixed", True, True, "mixed"),
        ("mostly_false", False, True, "false"),
        ("false", True, False, "false"),
        ("unresolvable", False, True, "unverifiable"),
    ],
)
def test_each_verdict_has_its_level(verdict, corroborated, missing, level):
    marks = {"corroborated": corroborated, "missing_context": missing}
    assert level_of_verdict(Verdict(verdict), **marks) == level


def test_only_a_status_that_is_final_has_a_level():
    never = ("vague", "counterfactual", "no_time_limit", "internal_only", "political")
    levels = {status: level for status in Status if (level := level_of_status(status))}
    assert levels == dict.fromkeys(never, "unverifiable") | {s: s for s in ("opinion", "satire")}


@pytest.mark.parametrize(
    ("judges", "reviewer", "lacks"),
    [([1, 1, 0], False, True), ([1, 1, 0, 0], False, False), ([], False, False), ([0], True, True)],
)
def test_context_is_missing_if_most_judges_or_a_reviewer_say_so(judges, reviewer, lacks):
    assert lacks_context(judges, reviewer=reviewer) is lacks
