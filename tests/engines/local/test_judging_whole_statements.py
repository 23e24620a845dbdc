"""Statements of fact that are no dated deed, with stand-ins for the models."""

from dataclasses import replace
from datetime import date

import pytest
from engines.local.judging.judges import vote
from engines.local.judging.readers import InferenceReader, MeaningReader, RuleReader

from engines.interface import Question
from method.statements import Kind
from method.subjects import Relation
from tests.engines.cases import SUBJECT, TODAY, passage

SLEEPERS = "The sleeper trains to Keld have showers in every cabin."
FARES = "Season tickets make up 40% of journeys on the Keld line."


class Certain:
    """A model that finds a contradiction in whatever it is shown, and notes what that was."""

    def __init__(self):
        self.shown = []

    def entailment(self, pairs):
        self.shown += pairs
        return [float(claim.startswith("It is not true")) for _, claim in pairs]

    def contradiction(self, pairs):
        return [1.0] * len(pairs)

    relevance = contradiction


def fact(text):
    return Question(SUBJECT, "", "", date(2021, 3, 10), text, text, Kind.FACTUAL, None, TODAY)


def source(text, host="gazette.example", on=None, **details):
    return replace(passage(text, on, **details), url=f"https://{host}/", origin=host)


def model_votes(claim, *evidence):
    readers = (InferenceReader(Certain()), MeaningReader(Certain(), Certain()))
    return [vote(reader, fact(claim), evidence).verdict for reader in readers]


@pytest.mark.parametrize(
    ("claim", "text", "verdict"),
    [
        (SLEEPERS, "Q: Do the Keld sleeper cabins have showers?\nA: Yes, all of them.", "true"),
        (SLEEPERS, "Do the Keld sleeper cabins have showers? No. They have basins.", "false"),
        (SLEEPERS, "Q: Do the Keld sleeper cabins have showers?\nA: That is a myth.", "false"),
        (
            SLEEPERS,
            "Q: Do the Keld sleeper cabins have showers?\nA: Ask the guard.",
            "unresolvable",
        ),
        (SLEEPERS, "Q: Is the soup hot?\nA: No.", "unresolvable"),
        (SLEEPERS, "Q: Do Marrick sleeper trains have cabin showers?\nA: No.", "unresolvable"),
        (SLEEPERS, "Every cabin of the Keld sleeper trains has a shower.", "true"),
        (SLEEPERS, "Every cabin of the Keld sleeper trains will have a shower.", "unresolvable"),
        (SLEEPERS, "Keld sleeper trains had cabin showers in a trial.", "unresolvable"),
        (FARES, "Q: What share of Keld line journeys use season tickets?\nA: 40.3%", "true"),
        (FARES, "Q: What share of Keld line journeys use season tickets?\nA: 37%", "mostly_true"),
        (FARES, "Q: What share of Keld line journeys use season tickets?\nA: 12%", "false"),
    ],
)
def test_the_rule_judge_reads_a_question_with_its_answer(claim, text, verdict):
    ballot = vote(RuleReader(), fact(claim), [source("The buffet is closed."), source(text)])
    assert ballot.verdict == verdict
    assert "[2]" in ballot.reasoning


def test_a_plain_denial_reaches_the_models():
    denial = source("The Keld sleeper trains have no showers in any cabin.", on="2021-03-20")
    assert model_votes(SLEEPERS, denial) == ["false", "false"]


@pytest.mark.parametrize(
    ("claim", "text", "on"),
    [
        (SLEEPERS, "The Marrick sleeper trains have no showers in any cabin.", None),
        (SLEEPERS, "The Keld sleeper trains have no showers in any cabin.", "2020-11-02"),
        (SLEEPERS, "The Keld sleeper trains have no showers in any cabin.", "2023-06-02"),
        (SLEEPERS, "In 2012 the Keld sleeper trains had no showers in any cabin.", None),
        (SLEEPERS, "Keld sleeper trains will not have showers in every cabin.", None),
        (SLEEPERS, "We found no evidence that Keld sleeper trains have cabin showers.", None),
        (SLEEPERS, "Q: Have Keld sleeper cabins showers?\nA: No. There is no record of it.", None),
        (SLEEPERS, "Q: Have Keld sleeper cabins showers?\nA: No drawings were found.", None),
        (SLEEPERS, "The Keld sleeper trains reportedly have no showers in any cabin.", None),
        (SLEEPERS, "Sponsored content: Keld sleeper trains have no cabin showers.", None),
        ("Planner 4.2 is free of adverts.", "Planner 4.3 is not free of adverts.", None),
        (FARES, "Season tickets make up 9% of night journeys on the Keld line.", None),
    ],
)
def test_no_model_can_turn_a_near_miss_or_hearsay_into_an_accusation(claim, text, on):
    assert model_votes(claim, source(text, on=on)) == ["unresolvable"] * 2


def test_sources_that_only_cite_each_other_are_set_aside():
    told = "the Keld sleeper trains have showers in every cabin."
    one = source(f"As Rail Chat has it, {told}", "track-talk.example")
    other = source(f"As Track Talk has it, {told}", "rail-chat.example")
    ballot = vote(RuleReader(), fact(SLEEPERS), [one, other])
    assert ballot.verdict == "unresolvable"
    assert "set aside [1] and [2]" in ballot.reasoning
    first_hand = source(f"We looked, and {told}", "rail-chat.example")
    assert vote(RuleReader(), fact(SLEEPERS), [one, first_hand]).verdict == "true"


def test_the_subject_s_own_word_confirms_nothing():
    again = "Do the Keld sleeper cabins have showers? Yes."
    passed_on = "Orrery Rail says that every cabin of the Keld sleeper trains has a shower."
    for evidence in (source(again, relation=Relation.OWN), source(passed_on)):
        assert vote(RuleReader(), fact(SLEEPERS), [evidence]).verdict == "unresolvable"


def test_a_model_reads_the_claim_with_the_figure_that_code_found_to_agree():
    model = Certain()
    answer = source("Q: What share of Keld line journeys use season tickets?\nA: 40.3%")
    assert vote(InferenceReader(model), fact(FARES), [answer]).verdict == "unresolvable"
    assert [claim for _, claim in model.shown] == [FARES.replace("40%", "40.3%")]


def test_a_no_on_a_side_issue_does_not_outweigh_a_yes_to_the_claim():
    aside = source("Q: Are the Keld sleeper showers free?\nA: No.")
    answer = source("Q: Do the Keld sleeper trains have showers in each cabin?\nA: Yes.")
    assert vote(RuleReader(), fact(SLEEPERS), [aside, answer]).verdict == "true"
