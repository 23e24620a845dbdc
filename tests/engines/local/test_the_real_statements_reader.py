"""Sentences so plain that any fit of the reader should get them right."""

import pytest

from engines.local.engine import LocalEngine
from tests.engines.cases import SUBJECT, TODAY, page

pytestmark = pytest.mark.models

ENGINE = LocalEngine()


def read(text):
    return ENGINE.read_statements(page(text), SUBJECT, as_of=TODAY)


@pytest.mark.parametrize(
    ("text", "kind", "thing", "due"),
    [
        ("We will open a freight depot at Keld by June 2022.", "promise", "depot", "2022-06-30"),
        ("We expect our revenue to be £40 million in 2022.", "promise", "revenue", "2022-12-31"),
        ("We forecast that inflation will be 3% in 2023.", "prediction", "inflation", "2023-12-31"),
        ("We opened the Keld footbridge in May 2020.", "factual", "footbridge", None),
    ],
)
def test_a_claim_is_found_with_its_kind_its_thing_and_its_date(text, kind, thing, due):
    (said,) = read(text)
    assert (said.status, said.kind, said.due and str(said.due)) == ("pending", kind, due)
    assert thing in said.terms.thing
    assert said.terms.thing.count(" ") < 6


def test_the_claimed_figure_is_told_from_the_one_that_it_is_compared_with():
    (said,) = read("We expect revenue of £40 million in 2022, up from £31 million in 2020.")
    assert said.terms.figure.words == "£40 million"


def test_two_things_with_two_deadlines_are_two_claims():
    found = read("We will open the Keld depot by June 2022 and the Marl yard by December 2023.")
    assert [said.due.year for said in found] == [2022, 2023]
    assert [said.terms.names for said in found] == [("Keld",), ("Marl",)]


@pytest.mark.parametrize(
    "text",
    [
        "If you press the green button, the door will open.",
        "We believe that trains are wonderful.",
        "We will keep working hard to improve things.",
        "Had we kept steam, we would have run fewer trains.",
    ],
)
def test_instructions_and_talk_are_not_checked(text):
    assert "pending" not in [said.status for said in read(text)]
