import json
from dataclasses import replace
from datetime import date

import pytest

from engines.hosted.judging import judging_task
from engines.hosted.prompts import BRIEFS
from engines.hosted.replies import Fault
from method.panel import vote
from method.periods import day
from method.readings import Reading, Shows
from method.statements import Kind
from tests.engines.hosted.cases import TERMS, passage, question
from tests.method.cases import PARTS, STATE, TARGET, measure
from tests.support.chat import account, amount, asked, reading

FACT = measure("~1.2E6", "2020", kind=Kind.FACTUAL)
GUIDANCE = measure("430E6..450E6")


def account_of(reply, terms, *evidence):
    task = judging_task(BRIEFS[0], question(), terms, evidence or [passage()])
    return task.result_of(json.dumps(reply))


def voted(terms, evidence, *readings):
    return vote(terms, account_of(account(*readings), terms, evidence))


def test_a_reading_has_its_passages_number_and_day_and_the_time_that_the_judge_read():
    evidence = passage("A trial."), passage(dated="2021-07-20")
    read = account_of(account(reading("done", "9 July", passage=2)), TERMS, *evidence)
    assert read.readings == (Reading(2, Shows.DONE, date(2021, 7, 20), day(date(2021, 7, 9))),)
    assert (read.explanation, read.confidence) == ("The closest passage is [2].", 0.8)


@pytest.mark.parametrize(
    ("terms", "shows", "when", "dated", "verdict", "on_time"),
    [
        (TERMS, "done", "30 June 2021", "2022-03-01", "true", True),
        (TERMS, "done", "yesterday", "2021-07-01", "true", True),
        (TERMS, "done", "31 July", "2021-08-20", "mostly_true", False),
        (TERMS, "done", "1 August 2021", "2021-08-20", "false", False),
        (TERMS, "done", "last year", "2022-03-01", "unresolvable", None),
        (TERMS, "done", "2021", "2021-05-01", "true", True),
        (TERMS, "done", "last month", None, "unresolvable", None),
        (TERMS, "done", "May 2020", "2021-05-01", "unresolvable", None),
        (TERMS, "done", "May to September 2021", "2021-10-01", "unresolvable", None),
        (TERMS, "done", "May to June 2021", "2023-10-01", "true", True),
        (TERMS, "Done", "today", "2021-06-01", "true", True),
        (TERMS, "in_place", "", "2021-06-01", "true", True),
        (TERMS, "in_place", "", "2024-01-01", "unresolvable", None),
        (TERMS, "in_place", "", None, "unresolvable", None),
        (TERMS, "not_yet", "", "2021-07-31", "unresolvable", None),
        (TERMS, "not_yet", "", "2021-08-01", "false", False),
        (TERMS, "not_yet", "May 2021", "2021-12-01", "unresolvable", None),
        (TERMS, "planned", "July", "2021-05-01", "unresolvable", None),
        (TERMS, "planned", "next spring", "2021-06-01", "false", False),
        (TERMS, "planned", "next spring", None, "unresolvable", None),
        (TERMS, "planned", "FY2022", "2021-05-01", "unresolvable", None),
        (TERMS, "cancelled", "", "2021-04-01", "false", False),
        (TERMS, "cancelled", "", "2019-04-01", "unresolvable", None),
        (TERMS, "lesser", "", "2021-07-10", "unresolvable", None),
        (STATE, "ended", "April", "2021-12-01", "false", False),
        (STATE, "contradicted", "October", "2021-12-01", "unresolvable", None),
        (STATE, "ended", "last month", None, "unresolvable", None),
        (STATE, "in_place", "", "2021-04-01", "unresolvable", None),
        (STATE, "in_place", "", "2021-07-04", "true", True),
    ],
)
def test_a_judges_time_is_counted_from_its_passage(terms, shows, when, dated, verdict, on_time):
    ballot = voted(terms, passage("It is the 2021 quay.", dated), reading(shows, when))
    assert (ballot.verdict, ballot.on_time) == (verdict, on_time)


@pytest.mark.parametrize(
    ("record", "words", "value", "verdict"),
    [
        ("1,148,000", "1,148,000", "1148000", "true"),
        ("870,000", "870,000", "870000", "false"),
        ("more than 800,000", "800,000", "800000", "unresolvable"),
        ("over 800,000", "over 800,000", "800000", "unresolvable"),
        ("fewer than 2 million", "2 million", "2 million", "unresolvable"),
        ("fewer than 800,000", "800,000", "800000", "false"),
        ("more than 2 million", "2 million", "2 million", "false"),
    ],
)
def test_a_recorded_bound_refutes_only_what_lies_outside_it(record, words, value, verdict):
    read = reading("figure", "2020", amount(words, value))
    assert voted(FACT, passage(f"It carried {record} people."), read).verdict == verdict


@pytest.mark.parametrize(
    ("when", "verdict"),
    [("2020", "false"), ("2023", "unresolvable"), ("", "unresolvable"), ("once", "unresolvable")],
)
def test_only_a_figure_for_its_own_time_refutes_a_fact(when, verdict):
    record = passage("It carried 870,000 in 2020 and in 2023.", "2024-03-01")
    assert voted(FACT, record, reading("figure", when, amount("870,000"))).verdict == verdict


@pytest.mark.parametrize(
    ("shows", "dated", "unit", "verdict"),
    [
        ("figure", "2022-02-01", "", "false"),
        ("figure", "2021-08-01", "", "unresolvable"),
        ("figure", "2022-02-01", "%", "unresolvable"),
        ("revised", "2021-12-01", "", "unresolvable"),
    ],
)
def test_a_table_settles_guidance_only_with_the_whole_years_outcome(shows, dated, unit, verdict):
    row = replace(passage("Revenue 310", dated), context="In millions, 2021")
    read = reading(shows, "2021", amount("310", "310 million", unit=unit))
    assert voted(GUIDANCE, row, read).verdict == verdict


@pytest.mark.parametrize(("recorded", "verdict"), [("600", "false"), ("990", "unresolvable")])
def test_a_target_that_is_all_but_met_is_not_undone(recorded, verdict):
    readings = reading("not_yet"), reading("figure", figure=amount(recorded))
    record = passage(f"It has {recorded} berths so far.", "2022-02-01")
    assert voted(TARGET, record, *readings).verdict == verdict


@pytest.mark.parametrize(
    ("others", "verdict"),
    [
        ([reading("cancelled", part=2)], "mixed"),
        ([], "unresolvable"),
        ([reading("in_place")], "true"),
    ],
)
def test_a_claim_of_two_things_needs_a_reading_on_each(others, verdict):
    assert voted(PARTS, passage(), reading("done", "today", part=1), *others).verdict == verdict


def test_a_judge_may_find_that_no_passage_shows_anything():
    assert voted(TERMS, passage()).verdict == "unresolvable"


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        (account(reading("cancelled", passage=2)), "numbered from 1 to 1"),
        (account(reading("cancelled", passage=0)), "numbered from 1 to 1"),
        (account(reading("cancelled", part=2)), "one of the test's parts"),
        (account(explanation="See [1, 4]."), "not there"),
        (account(explanation="They misled us [1]."), "motive"),
        (account(explanation="\x00"), "empty"),
        (account(confidence=80), "from 0 to 1"),
        (account(*[reading("cancelled")] * 7), "at most"),
        (account(reading("nearly")), "must be one of"),
        (account(reading("done")), "needs `when`"),
        (account(reading("done", "March 2022")), "that is a plan"),
        (account(reading("figure", "March 2022", amount("1,600"))), "that is a plan"),
        (account(reading("done", "before 2021")), "That is `in_place`"),
        (account(reading("planned", "March 2031")), "does not give"),
        (account(reading("figure")), "needs `figure`"),
        (account(reading("not_yet", figure=amount("1,600"))), "of its own"),
        (account(reading("figure", figure=amount("500"))), "exact words"),
        (account(reading("figure", figure=amount("600"))), "exact words"),
        (account(reading("figure", figure=amount("1,600", "9"))), "keep the digits"),
        (account(reading("figure", figure=amount("1,600", "1.6"))), "out of all scale"),
        (account(reading("done"), reading("in_place"), reading("figure")), r"s\.0.*s\.2"),
    ],
)
def test_a_reading_that_the_evidence_cannot_bear_is_refused(reply, fault):
    with pytest.raises(Fault, match=fault):
        account_of(reply, TARGET, passage("It has 1,600 berths."))


def test_each_judge_has_its_own_brief_and_sees_only_claim_test_and_evidence(internet, engine):
    engine.judge(question(), TERMS, [passage()])
    briefs, shown = zip(*map(asked, internet.requests), strict=True)
    assert len(set(briefs)) == 3
    assert shown[0] == shown[1] == shown[2]
    assert set(shown[0]) == {"subject", "claim", "terms", "test", "may_show", "evidence", "today"}
    assert "stance" not in shown[0]["evidence"][0]


def test_a_judge_sees_the_size_of_a_score_and_may_note_missing_context():
    task = judging_task(BRIEFS[0], question(), TERMS, [replace(passage(), score=-0.4)])
    assert task.data["evidence"][0]["score"] == 0.4
    assert account_of(account(missing_context=True), FACT).missing_context
    assert not account_of(account(), FACT).missing_context
