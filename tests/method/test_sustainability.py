from decimal import Decimal

import pytest

from method.sustainability import Input, Part, points_of_rating, sustainability_of

EMITS, GREEN, RATED, GAIN, PLEDGE = Part


@pytest.mark.parametrize(
    ("given", "score", "margin", "low", "high"),
    [
        ({EMITS: (5, 2022)}, 75, 25, 50, 100),
        ({EMITS: (31, 2022)}, 0, 25, 0, 25),
        ({EMITS: (-2, 2022)}, 100, 25, 75, 100),
        ({PLEDGE: (130, 2022)}, 100, 25, 75, 100),
        ({GREEN: ("40.5", 2022)}, 41, 25, 16, 66),
        ({EMITS: (10, 2022), GREEN: (72, 2023)}, 60, 17, 43, 77),
        ({EMITS: (10, 2020), GREEN: (20, 2023), RATED: (50, 2021)}, 40, 16, 24, 56),
        (dict(zip(Part, [(n, 2022) for n in (8, 40, 30, 60, 50)], strict=True)), 48, 10, 38, 58),
    ],
)
def test_the_score_is_a_weighted_mean_of_what_is_on_record(given, score, margin, low, high):
    found = sustainability_of({part: Input(Decimal(n), year) for part, (n, year) in given.items()})
    assert (found.score, found.margin, found.low, found.high) == (score, margin, low, high)
    assert set(found.missing) == set(Part) - set(given)
    assert sum(found.weights.values()) == pytest.approx(1)


def test_with_no_part_there_is_no_score():
    assert sustainability_of({}) is None


@pytest.mark.parametrize(
    ("rating", "points"),
    [
        ("Critically Insufficient", 10),
        ("highly_insufficient", 30),
        ("Insufficient", 50),
        ("Almost sufficient", 70),
        ("1.5°C Paris Agreement compatible", 90),
        ("Not rated", None),
    ],
)
def test_a_rating_has_its_points(rating, points):
    assert points_of_rating(rating) == points
