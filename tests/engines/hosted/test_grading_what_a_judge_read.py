import json
from dataclasses import replace
from datetime import date

import pytest

from engines.hosted.judging import judging_task
from engines.hosted.prompts import BRIEFS
from engines.hosted.replies import Fault
from method.statements import Kind
from tests.engines.hosted.cases import TEST, passage, question
from tests.support.chat import asked, reading

FACT = question("We carried about 1.2 million people in 2020.", Kind.FACTUAL, due=None)
TARGET = question("We will have 1,000 berths by June 2021.")


def vote(reply, claim=None, *evidence):
    task = judging_task(BRIEFS[0], claim or question(), TEST, evidence or [passage()])
    return task.result_of(json.dumps(reply))


def figures(claimed, recorded, bound, **more):
    values = {"claimed": claimed, "recorded": recorded}
    return values | {f"{name}_words": v for name, v in values.items()} | {"bound": bound} | more


@pytest.mark.parametrize(
    ("outcome", "when", "dated", "verdict", "on_time"),
    [
        ("happened", "30 June 2021", "2022-03-01", "true", True),
        ("happened", "yesterday", "2021-07-01", "true", True),
        ("happened", "31 July", "2021-08-20", "mostly_true", False),
        ("happened", "1 August 2021", "2021-08-20", "false", False),
        ("happened", "last year", "2022-03-01", "unresolvable", None),
        ("happened", "2021", "2021-05-01", "true", True),
        ("happened", "last month", None, "unresolvable", None),
        ("happened", "May 2020", "2021-05-01", "unresolvable", None),
        ("happened", "May to September 2021", "2021-10-01", "unresolvable", None),
        ("happened", "May to June 2021", "2023-10-01", "true", True),
        ("Happened", "today", "2021-06-01", "true", True),
        ("contradicted", "April", "2021-12-01", "false", False),
        ("contradicted", "October", "2021-12-01", "unresolvable", None),
        ("contradicted", "last month", None, "unresolvable", None),
        ("existed", "", "2021-06-01", "true", True),
        ("existed", "", "2024-01-01", "unresolvable", None),
        ("existed", "", None, "unresolvable", None),
        ("still_undone", "", "2021-07-31", "unresolvable", None),
        ("still_undone", "", "2021-08-01", "false", False),
        ("still_undone", "May 2021", "2021-12-01", "unresolvable", None),
        ("put_off", "July", "2021-05-01", "unresolvable", None),
        ("put_off", "next spring", "2021-06-01", "false", False),
        ("cancelled", "", "2021-04-01", "false", False),
        ("cancelled", "", "2019-04-01", "unresolvable", None),
        ("lesser", "", "2021-09-01", "mostly_false", False),
        ("confirmed", "", "2021-04-01", "unresolvable", None),
        ("confirmed", "", None, "unresolvable", None),
        ("confirmed", "", "2021-07-04", "true", None),
        ("unknown", "", "2021-07-04", "unresolvable", None),
    ],
)
def test_code_sets_the_judges_date_against_the_due_date(outcome, when, dated, verdict, on_time):
    ballot = vote(reading(outcome, when), None, passage("It is the 2021 quay.", dated))
    assert (ballot.verdict, ballot.on_time) == (verdict, on_time)


def test_a_lesser_thing_settles_nothing_while_there_is_still_time():
    claim = replace(question(), as_of=date(2021, 7, 10))
    assert vote(reading("lesser"), claim).verdict == "unresolvable"


@pytest.mark.parametrize(
    ("recorded", "bound", "verdict"),
    [
        ("1,148,000", "exact", "mostly_true"),
        ("1,148,000", "about", "true"),
        ("1,150,000", "exact", "true"),
        ("870,000", "about", "false"),
        ("3 million", "at_least", "true"),
    ],
)
def test_code_compares_the_figures(recorded, bound, verdict):
    reply = reading("measured", figures=figures("1.2 million", recorded, bound))
    assert vote(reply, FACT, passage(f"It carried {recorded} people in 2020.")).verdict == verdict


@pytest.mark.parametrize(
    ("record", "words", "number", "verdict"),
    [
        ("more than 800,000", "800,000", "800000", "unresolvable"),
        ("over 800,000", "over 800,000", "800000", "unresolvable"),
        ("fewer than 2 million", "2 million", "2 million", "unresolvable"),
        ("fewer than 800,000", "800,000", "800000", "false"),
        ("more than 2 million", "2 million", "2 million", "false"),
    ],
)
def test_a_recorded_bound_refutes_only_what_lies_outside_it(record, words, number, verdict):
    compared = figures("1.2 million", number, "about", recorded_words=words)
    reply = reading("measured", "2020", figures=compared)
    assert vote(reply, FACT, passage(f"It carried {record} people.")).verdict == verdict


@pytest.mark.parametrize(
    ("when", "verdict"), [("2023", "unresolvable"), ("2020", "false"), ("1890", "false")]
)
def test_a_figure_for_a_later_time_does_not_refute_a_fact(when, verdict):
    reply = reading("measured", when, figures=figures("1.2 million", "870,000", "about"))
    assert vote(reply, FACT, passage("It carried 870,000.", "2024-03-01")).verdict == verdict


@pytest.mark.parametrize(
    ("outcome", "recorded", "when", "verdict"),
    [
        ("measured", "1,100", "April 2021", "true"),
        ("measured", "600", "April 2021", "unresolvable"),
        ("measured", "600", "June 2021", "false"),
        ("measured", "950", "June 2021", "mostly_true"),
        ("measured", "1,100", "January 2022", "unresolvable"),
        ("happened", "600", "April 2021", "unresolvable"),
        ("happened", "600", "June 2021", "false"),
        ("happened", "1,100", "July 2021", "mostly_true"),
        ("still_undone", "600", "", "false"),
        ("still_undone", "990", "", "unresolvable"),
    ],
)
def test_a_target_is_held_to_the_figure_for_its_date(outcome, recorded, when, verdict):
    reply = reading(outcome, when, figures=figures("1,000", recorded, "at_least"))
    assert (
        vote(reply, TARGET, passage(f"It has {recorded} berths.", "2022-02-01")).verdict == verdict
    )


@pytest.mark.parametrize(
    ("second", "verdict", "on_time"),
    [("cancelled", "mixed", False), ("unknown", "unresolvable", None), ("existed", "true", True)],
)
def test_a_claim_of_two_things_needs_a_finding_on_each(second, verdict, on_time):
    reply = reading("happened", "today")
    reply["findings"] += reading(second)["findings"]
    assert (vote(reply).verdict, vote(reply).on_time) == (verdict, on_time)


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        (reading("cancelled", evidence=[]), "must cite"),
        (reading("cancelled", evidence=[2]), "numbered from 1 to 1"),
        (reading("cancelled", evidence=[0]), "numbered from 1 to 1"),
        (reading("cancelled", explanation="See [1, 4]."), "not there"),
        (reading("cancelled", explanation="They misled us [1]."), "motive"),
        (reading("cancelled", explanation="\x00"), "empty"),
        (reading("cancelled", confidence=80), "from 0 to 1"),
        (reading("cancelled", findings=[]), "findings"),
        (reading("happened"), "needs `when`"),
        (reading("happened", "March 2022"), "that is a plan"),
        (reading("happened", "before 2021"), "That is `existed`"),
        (reading("put_off", "March 2031"), "do not give"),
        (reading("measured"), "needs `figures`"),
        (reading("measured", figures=figures("1,000", "500", "exact")), "recorded_words"),
        (reading("measured", figures=figures("1,000", "600", "exact")), "recorded_words"),
        (reading("measured", figures=figures("9,000", "1,600", "exact")), "claimed_words"),
        (
            reading("measured", figures=figures("1,000", "9", "exact", recorded_words="1,600")),
            "keep the digits",
        ),
        (reading("measured", figures=figures("1,000 berths", "1,600", "exact")), "no unit"),
    ],
)
def test_a_reading_that_the_evidence_cannot_bear_is_no_vote(reply, fault):
    with pytest.raises(Fault, match=fault):
        vote(reply, TARGET, passage("It has 1,600 berths."))


def test_the_reasons_show_the_arithmetic():
    ballot = vote(reading("happened", "9 July"), None, passage(dated="2021-07-20"))
    assert ballot.reasoning.endswith(
        "[1] puts it on 9 July 2021, and it was due by 30 June 2021 (mostly true)."
    )


def test_each_judge_has_its_own_brief_and_sees_only_claim_test_and_evidence(internet, engine):
    engine.judge(question(), TEST, [passage()])
    briefs, shown = zip(*map(asked, internet.requests), strict=True)
    assert len(set(briefs)) == 3
    assert shown[0] == shown[1] == shown[2]
    assert set(shown[0]) == {"subject", "claim", "test", "evidence", "today"}
    assert "stance" not in shown[0]["evidence"][0]


def test_a_judge_sees_the_size_of_a_score_and_may_note_missing_context():
    task = judging_task(BRIEFS[0], question(), TEST, [replace(passage(), score=-0.4)])
    assert task.data["evidence"][0]["score"] == 0.4
    assert vote(reading("confirmed", missing_context=True), FACT).missing_context
    assert not vote(reading("confirmed"), FACT).missing_context
