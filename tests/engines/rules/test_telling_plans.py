import pytest

from engines.rules.reading.spoken import is_plan
from tests.engines.cases import SUBJECT, page

TWO = "We will open a depot at Keld in 2022. We will rebuild the viaduct in 2023."
FOUR = f"{TWO} We plan to buy ten trains by 2024. We aim to halve delays by 2025."
ITEMS = "<h2>By March 2022</h2><ul><li>New canopies</li><li>A cycle store</li></ul>"


@pytest.mark.parametrize(
    ("body", "title", "expected"),
    [
        (FOUR, "News", True),
        (TWO, "News", False),
        (TWO, "Our roadmap", True),
        (ITEMS, "Our roadmap", True),
        (ITEMS.replace("2022", "2019"), "Our roadmap", False),
        ("We carried 81,000 dogs in 2020. We built a shed in 2019.", "Our roadmap", False),
        ("We will open a depot at Keld. We will rebuild the viaduct.", "Our roadmap", False),
    ],
)
def test_a_page_is_a_plan_by_its_dated_undertakings(body, title, expected):
    assert is_plan(page(body, title=title), SUBJECT) is expected


def test_another_s_plans_are_not_the_subject_s():
    assert not is_plan(page(FOUR, host="lodestar.example", title="Our roadmap"), SUBJECT)
