"""What code makes of a reader's labels and marks. The reader here is scripted."""

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.local.readers import STATEMENTS
from engines.local.statements import read_statements
from method.quotes import locate
from tests.engines.cases import SUBJECT, TODAY, page, statements
from tests.support.readers import ScriptedReader, marked


@pytest.mark.parametrize(
    ("when", "status", "due"),
    [
        ("[by June 2022]", "pending", "2022-06-30"),
        ("[next year]", "pending", "2022-12-31"),
        ("[on 4 October 2021]", "pending", "2021-10-04"),
        ("[before the end of 2024]", "pending", "2024-12-31"),
        ("[before the end of May 2024]", "pending", "2024-05-31"),
        ("[before year-end 2024]", "pending", "2024-12-31"),
        ("[before mid-2024]", "pending", "2024-08-31"),
        ("[before 2024 is out]", "pending", "2024-12-31"),
        ("[before 2024]", "pending", "2023-12-31"),
        ("[by 2040]", "not_yet_due", "2040-12-31"),
        ("[after May 2022]", "no_time_limit", None),
        ("[in the coming weeks]", "no_time_limit", None),
        ("[by 31 December 2100]", "no_time_limit", None),
        ("one day", "no_time_limit", None),
    ],
)
def test_a_promise_s_date_gives_its_status(when, status, due):
    (said,) = statements(f"promise | We will fix <the roof> {when}.")
    assert (said.status, said.kind, said.due and str(said.due)) == (status, "promise", due)


@pytest.mark.parametrize(
    ("line", "status", "kind"),
    [
        ("prediction | <Cash> will be {4%} of payments [in 2024].", "pending", "prediction"),
        ("fact | We opened <the Keld footbridge> [in May 2020].", "pending", "factual"),
        ("vague | We will focus on various improvements in 2022.", "vague", None),
        ("opinion | We believe that trains are good for the soul.", "opinion", None),
        ("counterfactual | With steam we would have run fewer trains.", "counterfactual", None),
        ("internal | Our internal audit found 212 faults in 2020.", "internal_only", None),
        (
            "prediction | Farmers will win <the general election> [in 2022].",
            "political",
            None,
        ),
    ],
)
def test_only_a_claim_that_can_be_checked_has_a_kind_and_terms(line, status, kind):
    (said,) = statements(line)
    assert (said.status, said.kind, bool(said.terms)) == (status, kind, bool(kind))


def test_what_the_reader_passes_over_is_no_statement():
    assert statements("none | If you press the button, the door will open.") == []


def test_a_question_is_no_statement_whatever_the_reader_says():
    assert statements("promise | Will we open <a depot> [by June 2022]?") == []


def test_two_deadlines_give_two_claims_that_each_stand_alone():
    first, second = statements(
        "promise | We will open <the Keld depot> [by June 2022] and <the Marl yard> [by May 2023]."
    )
    assert first.restatement == "Orrery Rail will open the Keld depot by June 2022."
    assert second.restatement == "Orrery Rail will open the Marl yard by May 2023."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "<Gross and net margins> will be {40%} and {9%} [in 2022], respectively.",
            [("Gross margins", 40, 2022), ("net margins", 9, 2022)],
        ),
        (
            "<Our margin> will be {8%} and {9%} [in 2022] and [2023], respectively.",
            [("its margin", 8, 2022), ("its margin", 9, 2023)],
        ),
    ],
)
def test_figures_that_are_given_respectively_each_go_with_their_own(text, expected):
    found = [said.terms for said in statements(f"promise | {text}")]
    assert [(terms.thing, terms.figure.low, terms.due.year) for terms in found] == expected


@pytest.mark.parametrize(
    ("line", "dues"),
    [
        ("promise | We expect <revenue> of {+£4m}, up {+10%}, [in 2022].", ["2022-12-31"]),
        ("promise | <The June quarter accounts> will be out after the meeting.", [None]),
        ("prediction | <Output> is likely to have risen [in the December quarter].", [None]),
        (
            "prediction | <Inflation> will be {3%} for the forecast period, and {2%} [in 2024].",
            ["2024-12-31"],
        ),
    ],
)
def test_a_gloss_a_name_or_a_past_estimate_gives_no_deadline_of_its_own(line, dues):
    found = [said.due and str(said.due) for said in statements(line)]
    assert found == dues


def test_a_date_does_not_belong_to_what_is_to_come_after_it():
    (said,) = statements(
        "promise | We will start trials [in May 2022], and open <the Keld line> later."
    )
    assert said.terms.names == ()


def test_a_further_step_is_tested_as_that_step():
    _, step = statements(
        "promise | We will trial <battery trains> [in May 2022] and order a fleet [in May 2023]."
    )
    assert step.terms.thing == "order a fleet (battery trains)"


def test_the_close_reader_has_the_last_word_on_a_dated_plan_and_reads_nothing_else():
    plan, fact = "We will have a fine time [next year].", "We opened <a depot> [in May 2020]."
    quick = ScriptedReader(STATEMENTS, f"promise | {plan}", f"fact | {fact}")
    close = ScriptedReader(STATEMENTS, f"vague | {plan}", f"opinion | {fact}")
    source = page(marked(f"none | {plan} {fact}")[0])
    found = read_statements(quick, close, source, SUBJECT, TODAY)
    assert [said.status for said in found] == ["vague", "pending"]


def test_two_whole_clauses_are_each_quoted_alone():
    found = statements(
        "promise | We will open <the depot> [in 2022], and we will shut <the yard> [in 2023]."
    )
    assert [said.quote for said in found] == [
        "We will open the depot in 2022",
        "we will shut the yard in 2023.",
    ]


def test_a_deadline_in_a_heading_reaches_the_items_below():
    body = "<h2>By March 2022</h2><ul><li>{}</li></ul>"
    (said,) = statements("promise | <New canopies at Keld station>", body=body)
    assert (said.due, said.headings) == (date(2022, 3, 31), ("By March 2022",))
    assert "by 31 March 2022" in said.restatement


def test_guidance_names_its_period_once_for_a_run_of_figures():
    body = "Here is our outlook for 2022. {}"
    (said,) = statements("promise | We expect <revenue> of {+£40 million}.", body=body)
    assert said.due == date(2022, 12, 31)


def test_a_promise_with_no_figure_borrows_no_date_from_the_sentence_before():
    (said,) = statements("promise | We will open <a depot>.", body="Fares will rise in 2022. {}")
    assert said.due is None


def test_dates_in_an_update_notice_count_from_the_notice():
    line = "promise | Update, 5 January 2023: we will open <a depot at Keld> [later this year]."
    assert [said.due for said in statements(line)] == [date(2023, 12, 31)]


@pytest.mark.parametrize(
    ("title", "text", "due"),
    [
        ("Our plans for 2021", "We will open <a depot at Keld>.", date(2021, 12, 31)),
        ("Our plans for 2021", "We will eventually open <a depot at Keld>.", None),
        ("Our plans for 2030", "We will open <a depot at Keld>.", None),
        ("Notes from the 2021 gala", "We will open <a depot at Keld>.", None),
    ],
)
def test_the_plan_for_a_year_dates_its_undertakings(title, text, due):
    assert [said.due for said in statements(f"promise | {text}", title=title)] == [due]


def test_an_april_fools_post_is_satire():
    line = "promise | We will run <trains to the Moon> [by 2022]."
    found = statements(line, body="{} April Fools!", on="2021-04-01")
    assert [said.status for said in found] == ["satire"]


@pytest.mark.parametrize(
    ("text", "restatement"),
    [
        (
            "Also, we're planning to close <our Keld depot> [next year].",
            "Orrery Rail is planning to close its Keld depot next year (by 31 December 2022).",
        ),
        ("It will enter service [in May 2022].", "The Keld Flyer will enter service in May 2022."),
        (
            "We will end <this service> [on 4 June 2022].",
            "Orrery Rail will end this service on 4 June 2022. [On: News from the line]",
        ),
    ],
)
def test_a_restatement_stands_alone(text, restatement):
    (said,) = statements(f"promise | {text}", body="The Keld Flyer is a sleeper. {}")
    assert said.restatement == restatement


def test_the_hedge_is_kept():
    assert statements("promise | We hope to run <sleepers> [next year].")[0].hedge == "hope to"


_WORDS = (
    "We will not both a and the <depot> <Orrery> <1.2> by in [2022] [May] {40%} {+3,000} {-£2m} "
    "it this , which : ( ) is now available before until - to between beta ."
)
jumbles = st.lists(st.sampled_from(_WORDS.split()), min_size=1, max_size=16).map(" ".join)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.sampled_from(["promise", "promise*", "prediction", "fact"]), jumbles)
def test_any_marks_on_any_jumble_give_verifiable_quotes_and_whole_tests(label, jumble):
    line = f"{label} | We {jumble}"
    text = page(marked(line)[0]).text
    for said in statements(line):
        assert locate(said.quote, text, near=said.start)
        assert said.status != "pending" or said.terms.due == said.due
