from datetime import date

import pytest
from engines.local.criteria import write_test
from engines.rules.reading.statements import is_plan, read_statements
from hypothesis import given, settings
from hypothesis import strategies as st

from method.quotes import locate
from tests.engines.cases import SUBJECT, TODAY, page, question, statements


@pytest.mark.parametrize(
    ("text", "status", "kind", "due"),
    [
        ("We will open a depot at Keld by June 2022.", "pending", "promise", "2022-06-30"),
        ("We hope to run sleeper trains next year.", "pending", "promise", "2022-12-31"),
        ("We will fix the roof before the end of 2024.", "pending", "promise", "2024-12-31"),
        ("We will fix the roof before the end of May 2024.", "pending", "promise", "2024-05-31"),
        ("We will fix the roof before year-end 2024.", "pending", "promise", "2024-12-31"),
        ("We will fix the roof before mid-2024.", "pending", "promise", "2024-08-31"),
        ("We will fix the roof before 2024 is out.", "pending", "promise", "2024-12-31"),
        ("We will repaint the viaduct before 2024.", "pending", "promise", "2023-12-31"),
        ("We will spend £2 million on lifts by May 2022.", "pending", "promise", "2022-05-31"),
        ("The Keld footbridge opens on 4 October 2021.", "pending", "promise", "2021-10-04"),
        ("We will electrify the coast line by 2040.", "not_yet_due", "promise", "2040-12-31"),
        (
            "Orrery is committing to cutting 20% of noise by 2035.",
            "not_yet_due",
            "promise",
            "2035-12-31",
        ),
        (
            "We have set a new target to halve diesel use by 2024.",
            "pending",
            "promise",
            "2024-12-31",
        ),
        ("We will seek to reduce delays by 25% by 2030.", "not_yet_due", "promise", "2030-12-31"),
        ("We expect diesel prices to double by 2023.", "pending", "prediction", "2023-12-31"),
        ("Cash will make up 4% of payments in 2024.", "pending", "prediction", "2024-12-31"),
        ("We carried 81,000 dogs in 2020.", "pending", "factual", None),
        ("We opened the Keld footbridge in May 2020.", "pending", "factual", None),
        ("Our franchise expires on 30 April 2025.", "pending", "factual", None),
        ("We will build a tunnel under Keld one day.", "no_time_limit", "promise", None),
        ("We will roll out new tills in the coming weeks.", "no_time_limit", "promise", None),
        ("We will focus on various improvements in 2022.", "vague", "promise", None),
        ("We are the first worker-owned railway in the north.", "pending", "factual", None),
        ("We think the coming decade is the most exciting yet.", "opinion", None, None),
        ("We believe that trains are good for the soul.", "opinion", None, None),
        ("Had we kept steam, we would have run 40 fewer trains.", "counterfactual", None, None),
        ("Our internal audit found 212 faults in 2020.", "internal_only", "factual", None),
        ("The Farm Party will win the general election in 2022.", "political", "prediction", None),
    ],
)
def test_a_statement_gets_its_status_kind_and_due_date(text, status, kind, due):
    (said,) = statements(text)
    assert (said.status, said.kind, said.due and said.due.isoformat()) == (status, kind, due)


@pytest.mark.parametrize(
    "text",
    [
        "Will we open a depot by June 2022?",
        "If you press the button, the door will open.",
        "Mist lies over the river most mornings.",
    ],
)
def test_questions_instructions_and_scenery_are_not_statements(text):
    assert statements(text) == []


def test_a_figure_for_a_year_to_come_is_never_a_fact():
    said = statements("Orrery had a target of 9,000 more seats by 2035, which it dropped.")
    assert not [each for each in said if each.status == "pending"]


def test_a_deadline_in_a_heading_reaches_the_items_below():
    (said,) = statements("<h2>By March 2022</h2><ul><li>New canopies at Keld station</li></ul>")
    assert (said.due, said.headings) == (date(2022, 3, 31), ("By March 2022",))
    assert "by 31 March 2022" in said.restatement


def test_a_list_of_what_exists_takes_no_deadline_from_a_heading():
    found = statements(
        "<h2>Roadmap for 2021</h2><p>The app already supports:</p><ul><li>Seat booking</li></ul>"
    )
    assert [said for said in found if said.due] == []


def test_dates_in_an_update_notice_count_from_the_notice():
    (said,) = statements(
        "<p>Update, 5 January 2023: we will open a depot at Keld later this year.</p>"
    )
    assert said.due == date(2023, 12, 31)


def test_an_april_fools_post_is_satire():
    found = statements("We will run trains to the Moon by 2022. April Fools!", on="2021-04-01")
    assert [said.status for said in found] == ["satire"]


@pytest.mark.parametrize(
    ("text", "restatement"),
    [
        (
            "Also, we're planning to close our Keld depot next year.",
            "Orrery Rail is planning to close its Keld depot next year (by 31 December 2022).",
        ),
        (
            "The Keld Flyer is a sleeper. It will enter service in May 2022.",
            "The Keld Flyer will enter service in May 2022.",
        ),
        (
            "We will end this service on 4 June 2022.",
            "Orrery Rail will end this service on 4 June 2022. [On: News from the line]",
        ),
    ],
)
def test_a_restatement_stands_alone(text, restatement):
    assert statements(text)[-1].restatement == restatement


def test_the_hedge_is_kept():
    assert statements("We hope to run sleeper trains next year.")[0].hedge == "hope to"


def test_a_page_is_a_plan_by_its_dated_undertakings():
    two = "We will open a depot at Keld in 2022. We will rebuild the viaduct in 2023."
    assert is_plan(page(two, title="Our roadmap"), SUBJECT)
    assert not is_plan(page(two), SUBJECT)
    assert not is_plan(page("We carried 81,000 dogs in 2020.", title="Our roadmap"), SUBJECT)


WORDS = (
    "We will not plan to be have open opened both a and the depot by in 2022 May 40% 3,000 it "
    "this , which : ( ) {x} is now available expect that first - no longer Orrery 1.2 beta ."
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=16).map(" ".join))
def test_any_jumble_gives_verifiable_quotes_and_whole_tests(text):
    text = f"We {text}"
    source = page(text)
    found = read_statements(source, SUBJECT, as_of=TODAY)
    assert all(locate(said.quote, source.text, near=said.start) for said in found)
    if [said.status for said in found] == ["pending"]:
        assert all(write_test(question(text)).values())


@pytest.mark.parametrize(
    "text",
    [
        "We're happy to announce that Marrick Quarry has become a freight customer.",
        "Today we're publishing the first Keld Valley timetable.",
        "We have upgraded the signals at Keld Junction.",
        "Orrery is a freight railway serving upland quarries.",
    ],
)
def test_an_announcement_a_deed_and_a_self_description_are_facts(text):
    assert [(said.status, said.kind) for said in statements(text)] == [("pending", "factual")]


@pytest.mark.parametrize(
    "text",
    ["We are seeking freight customers for 2021.", "We're proud to serve Marrick Quarry."],
)
def test_a_wish_or_a_compliment_is_no_fact(text):
    assert "pending" not in [said.status for said in statements(text)]


@pytest.mark.parametrize(
    ("title", "text", "due"),
    [
        ("Our plans for 2021", "We will open a depot at Keld.", date(2021, 12, 31)),
        ("Our plans for 2021", "We will eventually open a depot at Keld.", None),
        ("Our plans for 2021", "We will open a depot at Keld once the line is ready.", None),
        ("Our plans for 2030", "We will open a depot at Keld.", None),
        ("Notes from the 2021 gala", "We will open a depot at Keld.", None),
    ],
)
def test_the_plan_for_a_year_dates_its_undertakings(title, text, due):
    assert [said.due for said in statements(text, title=title)] == [due]
