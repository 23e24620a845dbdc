"""Plans with several dates, things named only in a title, and passages that date something else."""

import pytest
from engines.local.judging.judges import vote
from engines.local.judging.readers import RuleReader
from engines.rules.reading.framing import frames_of

from tests.engines.cases import passage, question

APP = "We will release Waybill 2.0 by 30 June 2022."


def judged(claim, *evidence):
    return vote(RuleReader(), question(claim), [passage(*each) for each in evidence]).verdict


@pytest.mark.parametrize(
    ("text", "due", "said"),
    [
        (
            "We will test the ticket app in May and launch it in July.",
            "2021-07-31",
            "Orrery Rail launched the ticket app",
        ),
        (
            "In May the sleeper cars will be on trial, and they will enter service on 4 October.",
            "2021-10-04",
            "the sleeper cars entered service",
        ),
        (
            "A depot trial is planned for May, with a freight launch scheduled for August.",
            "2021-08-31",
            "a freight launch has been achieved",
        ),
        (
            "We think it wise to replace the Keld signals and expect that to happen in late 2022.",
            "2022-12-31",
            "Orrery Rail replaced the Keld signals",
        ),
        (
            "We will open the Keld depot in 2022 and build a tunnel in 2035.",
            "2022-12-31",
            "Orrery Rail opened the Keld depot",
        ),
    ],
)
def test_a_plan_is_due_with_its_last_step_unless_the_steps_are_far_apart(text, due, said):
    asked = question(text)
    assert (str(asked.due), [frame.said() for frame in frames_of(asked)]) == (due, [said])


@pytest.mark.parametrize(
    ("title", "thing"), [("The road to ETCS", "ETCS"), ("ETCS or CBTC?", "this system")]
)
def test_this_is_the_thing_in_the_title_only_if_that_names_one(title, thing):
    asked = question("We will introduce this system by June 2022.", title=title)
    assert [frame.rest for frame in frames_of(asked)] == [thing]


@pytest.mark.parametrize(
    "quote",
    [
        "This week marks five months since Waybill 2.0 was released.",
        "This release includes Tollgate 2.0.",
        "Orrery is happy to announce the 2.0 release of Tollgate.",
        "Orrery has customers who do not use Waybill 2.0.",
    ],
)
def test_an_anniversary_or_another_products_version_is_no_late_delivery(quote):
    assert judged(APP, (quote, "2022-11-02")) == "unresolvable"


def test_the_day_that_a_thing_became_available_counts_though_others_came_with_it():
    claim = "We will introduce sleeper tickets in January 2022."
    since = "Orrery's cycle passes and sleeper tickets are available since 14 March 2022."
    later = ("Orrery has introduced sleeper tickets.", "2023-01-05")
    assert judged(claim, (since, "2022-04-01"), later) == "false"


def test_this_in_a_versions_notes_is_the_thing_in_the_heading_above():
    asked = question("Seat maps will become available with Waybill 2.4 in June 2022.")
    notes = passage("As of Waybill 2.4, this is now enabled.", "2022-06-09", context="Seat maps")
    assert vote(RuleReader(), asked, [notes]).verdict == "true"
