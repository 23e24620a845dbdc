from dataclasses import replace

import pytest

from engines.grounding import Shown
from engines.local.engine import LocalEngine
from engines.local.grounding import ground
from method.answers import Verdict
from method.panel import Ballot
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


def test_each_part_of_a_reason_is_rated_on_its_own_passage_and_the_worst_counts():
    trial, off = passage("A trial began."), passage("The quay was cancelled. It had 900 berths.")
    reasoning = (
        "[2] says that it was called off. Its figure, 900, meets the 800 that was stated. "
        "[1] shows a trial or an early stage, which is less than was stated."
    )
    asked = {}

    class Model:
        def entailment(self, pairs):
            ((premise, part),) = pairs
            asked[part] = (trial.quote in premise, off.quote in premise)
            return [0.75 if "trial" in part else 1]

    vote = Ballot("rules", Verdict.FALSE, 0.9, reasoning)
    (rated,) = ground(CLAIM, TERMS, [trial, off], [vote], Model(), Model())
    assert rated.unsupported == 0.25
    assert asked == {
        "A plan was called off.": (False, True),
        "A figure of 900 is given.": (True, True),
        "There was a trial or an early stage.": (True, False),
    }


def test_the_local_second_reader_tells_claims_from_talk():
    said = ["We opened a depot at Keld.", "We will add 12 trains in May.", "We love our riders."]
    found = LocalEngine().read_again(cases.page(" ".join(said)), cases.SUBJECT)
    assert [sentence in found for sentence in said] == [True, True, False]


@pytest.mark.slow
@pytest.mark.models
def test_the_real_model_flags_a_planted_number_and_no_honest_vote():
    engine, asked = LocalEngine(), cases.question("We carried 52,000 passengers in 2020.")
    evidence = [cases.passage("Orrery Rail carried 52,300 passengers in 2020.", "2021-04-01")]
    (test,) = engine.write_tests([asked])
    votes = engine.judge(asked, test, evidence)
    said = votes[0].reasoning
    planted = [said.replace("52,300", "87,100"), f"{said} The line cost £48 million."]
    votes += [replace(votes[0], reasoning=reasoning) for reasoning in planted]
    rated = engine.ground(asked, test, evidence, votes)
    assert [each.flagged for each in rated] == [False, False, False, True, True]
    assert rated[0].risk < 0.1
