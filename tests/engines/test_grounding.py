from dataclasses import replace

import pytest

from engines.grounding import Shown
from engines.local.engine import LocalEngine
from engines.local.grounding import ground
from method.panel import vote
from method.periods import months
from method.readings import Account, Reading, Shows
from tests.engines import cases
from tests.engines.hosted.cases import TERMS, passage, question

CLAIM = question("We will carry 20,000 riders from Gannet Quay by June 2021.")
RECORD = passage("By 20 July Halyard had carried 18,437 riders, for £1.5m.", "2021-08-02")
FRENCH = replace(passage("Le quai a reçu 3 250 visiteurs le 14 mai 2021."), language="fr")


@pytest.mark.parametrize(
    "reasoning",
    [
        "Passage 2 and [1] agree. Nothing in the Post is against Halyard's two claims.",
        "It was reached on 20 July 2021 (2021-07-20), in July 2021, or on July 20.",
        "That is 20 days late, about 3 weeks, and inside the 31 days after 30 June 2021.",
        "[1] has 18437, or about 18,400: 1,563 short, which is 8.5% off and within 10%.",
        "It cost £1,500,000, and Gannet Quay had 3,250 visitors on 14 May 2021.",
    ],
)
def test_other_spellings_and_arithmetic_are_grounded(reasoning):
    assert Shown(CLAIM, TERMS, [RECORD, FRENCH]).grounding(reasoning, 0).risk == 0


@pytest.mark.parametrize(
    ("reasoning", "missing"),
    [
        ("[1] records 12,900 riders against 20,000.", (0, 0.5)),
        ("It happened on 9 October 2021.", (0, 1)),
        ("It was 77 days late, and 45% short.", (0, 1)),
        ("According to Reuters, Halyard did it.", (0.5, 0)),
    ],
)
def test_an_invented_name_number_or_date_is_missing(reasoning, missing):
    found = Shown(CLAIM, TERMS, [RECORD]).grounding(reasoning, 0)
    assert (found.names_missing, found.numbers_missing) == missing


def test_days_late_are_counted_from_the_tests_date_and_not_the_claims():
    moved = Shown(CLAIM, replace(TERMS, period=months(2021, 5, 5)), [RECORD])
    assert moved.grounding("It came 50 days after it was due.", 0).risk == 0


def test_a_local_vote_is_as_unsupported_as_the_best_passage_that_it_cites_was_doubtful():
    evidence = [replace(passage(), match=0.75), replace(passage("Jam prices fell."), match=0.99)]
    opened = Reading(1, Shows.IN_PLACE, evidence[0].dated)
    votes = [vote(TERMS, Account("A judge", readings, 0.9)) for readings in ((opened,), ())]
    rated, abstention = ground(question(), TERMS, evidence, votes)
    assert (rated.unsupported, rated.flagged, abstention) == (0.25, False, None)


def test_the_local_second_reader_tells_claims_from_talk():
    said = ["We opened a depot at Keld.", "We will add 12 trains in May.", "We love our riders."]
    found = LocalEngine().read_again(cases.page(" ".join(said)), cases.SUBJECT)
    assert [sentence in found for sentence in said] == [True, True, False]
