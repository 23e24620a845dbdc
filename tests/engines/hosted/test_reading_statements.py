import json
from datetime import date

import pytest

from engines.interface import UnusableReply
from method.statements import Status
from tests.engines.hosted.cases import PROMISE, SUBJECT, TERMS, TODAY, page, question
from tests.support.chat import PATH, asked, completion, said


@pytest.fixture
def read(internet, engine):
    def read(document, *statements):
        if statements:
            internet.serve(PATH, completion({"statements": statements}))
        return engine.read_statements(document, SUBJECT, as_of=TODAY)

    return read


def sentences(request):
    return [sentence for block in asked(request)[1]["blocks"] for sentence in block["sentences"]]


def test_the_quote_is_the_pages_own_run_of_sentences(read):
    document = page("# Third quarter", "We are busy.  The Tern is new.  We hope to launch her.")
    restated = "Halyard Boats hopes to launch the Tern."
    timing = {"deadline_words": "third quarter", "deadline": "Q3"}
    (found,) = read(document, said(3, 4, restatement=restated, hedge="hope to", **timing))
    assert found.quote == "The Tern is new.  We hope to launch her."
    assert document.text.startswith(found.quote, found.start)
    assert (found.restatement, found.hedge) == (restated, "hope to")
    assert (found.headings, found.due) == (("Third quarter",), date(2021, 9, 30))


@pytest.mark.parametrize(
    ("pointer", "fault"),
    [
        ((0, 1), "run from 1 to 4"),
        ((4, 5), "run from 1 to 4"),
        ((2, 1), "run from 1 to 4"),
        ((1, 2), "side by side"),
        ((3, 4), "too long"),
    ],
)
def test_a_bad_pointer_gives_no_quote(read, pointer, fault):
    long = "We sail " + "far and " * 50 + "wide."
    with pytest.raises(UnusableReply, match=fault):
        read(page(PROMISE, "We have nine boats.", f"{long} {long}"), said(*pointer))


@pytest.mark.parametrize(
    ("words", "deadline", "published", "due", "status"),
    [
        ("early next year", "early next year", "2021-02-10", date(2022, 3, 31), "pending"),
        ("early next year", "early next year", None, None, "no_time_limit"),
        ("by June", "June", None, None, "no_time_limit"),
        ("by mid-2030", "mid 2030", None, date(2030, 8, 31), "not_yet_due"),
        ("before 2023", "before 2023", "2021-02-10", date(2022, 12, 31), "pending"),
        ("before mid-2023", "before mid-2023", None, date(2023, 8, 31), "pending"),
        ("before 2023 ends", "before the end of 2023", None, date(2023, 12, 31), "pending"),
        ("in May or June", "May or June", "2021-02-10", date(2021, 6, 30), "pending"),
        ("in FY23", "2023", "2021-02-10", date(2023, 12, 31), "pending"),
        ("as planned for 2019", "2019", "2021-02-10", None, "no_time_limit"),
        ("in 2022/23", "2022/23", "2021-02-10", date(2023, 12, 31), "pending"),
        ("in May or June 2021", "May or June 2021", None, date(2021, 6, 30), "pending"),
        ("no earlier than June", "June", "2021-02-10", None, "no_time_limit"),
        ("in 2022 at the earliest", "2022", "2021-02-10", None, "no_time_limit"),
        ("soon", "", "2021-02-10", None, "no_time_limit"),
    ],
)
def test_code_works_out_the_due_date(read, words, deadline, published, due, status):
    document = page(f"We will launch the Tern {words}.", published=published)
    (found,) = read(document, said(1, deadline_words=words, deadline=deadline))
    assert (found.due, found.status) == (due, status)


@pytest.mark.parametrize(
    ("words", "deadline", "fault"),
    [
        ("by June", "June 2024", "year that the page does not give"),
        ("by June", "FY2024", "year that the page does not give"),
        ("within a month", "next month", "exact words"),
        ("by June", "when it is warm", "plain forms"),
    ],
)
def test_a_deadline_that_the_page_does_not_give_is_refused(read, words, deadline, fault):
    document = page("We will launch the Tern by June.", published=None)
    with pytest.raises(UnusableReply, match=fault):
        read(document, said(1, deadline_words=words, deadline=deadline))


def test_a_financial_year_ends_when_the_page_says_that_it_does(read):
    document = page("We will launch the Tern in Q1 FY23.", "Our financial year ends on 31 March.")
    (found,) = read(document, said(1, deadline_words="Q1 FY23", deadline="Q1 FY2023"))
    assert found.due == date(2022, 6, 30)


def test_the_model_is_told_of_every_faulty_statement_at_once(read):
    with pytest.raises(UnusableReply, match=r"statements\.0.*statements\.2"):
        read(page(PROMISE), said(7), said(1), said(8))


def test_an_invented_figure_or_hedge_is_not_stored(read):
    quote = "We will cut fares by 40%."
    (found,) = read(page(quote), said(1, restatement="It will cut fares by 90%.", hedge="may"))
    assert (found.restatement, found.hedge) == (quote, "")


def test_a_restatement_of_something_else_is_not_stored(read):
    other = "Halyard Boats plans to start night sailings across the northern channel."
    (found,) = read(page(PROMISE), said(1, restatement=other))
    assert found.restatement == PROMISE


def test_a_name_from_the_prompts_examples_is_refused_unless_the_page_has_it(read):
    copied = said(1, restatement="Halyard Boats will launch the Petrel.")
    with pytest.raises(UnusableReply, match="copies from the examples"):
        read(page("We will launch the Tern."), copied)
    assert read(page("We will launch the Petrel."), copied)[0].restatement == copied["restatement"]


def test_a_sentence_counts_once_and_as_what_can_be_checked(read):
    document = page("We are proud to have nine boats.")
    found = read(document, said(1, kind="none", status="opinion"), *[said(1, kind="factual")] * 2)
    assert [statement.status for statement in found] == [Status.PENDING]


ROUTES = "We will open the Tarn route by June 2022 and the Voe route by December 2027."


def route(name, when, **more):
    restatement = f"Halyard Boats will open the {name} route by {when}."
    return said(1, restatement=restatement, deadline_words=when, deadline=when) | more


def test_a_sentence_with_two_deadlines_gives_two_claims(read):
    clause, document = "open the Tarn route by June 2022", page(ROUTES)
    claims = route("Tarn", "June 2022", clause=clause), route("Voe", "December 2027")
    second, first = read(document, *claims)
    assert (first.quote, first.due, first.status) == (clause, date(2022, 6, 30), "pending")
    assert (second.quote, second.due, second.status) == (ROUTES, date(2027, 12, 31), "not_yet_due")
    assert document.text.startswith(clause, first.start)
    assert second.restatement == claims[1]["restatement"]


def test_a_sentence_with_two_figures_gives_two_claims_and_a_rewording_gives_none(read):
    quote = "We have 9 boats and 240 staff."
    said_so = ["Halyard Boats has 9 boats.", "Halyard has 240 staff.", "Halyard has 9 boats."]
    found = read(page(quote), *(said(1, kind="factual", restatement=text) for text in said_so))
    assert [(each.quote, each.restatement) for each in found] == [(quote, s) for s in said_so[:2]]


def test_a_clause_is_quoted_only_if_it_is_the_pages_and_the_sentence_has_other_claims(read):
    claims = route("Tarn", "June 2022", clause="We will open Tarn"), route("Voe", "December 2027")
    assert [each.quote for each in read(page(ROUTES), *claims)] == [ROUTES, ROUTES]
    assert (
        read(page(ROUTES), route("Tarn", "June 2022", clause="the Tarn route"))[0].quote == ROUTES
    )


def test_claims_that_share_a_sentence_must_each_stand_alone(read):
    claims = route("Tarn", "June 2022"), route("Voe", "December 2027", restatement="")
    with pytest.raises(UnusableReply, match="restatement of its own"):
        read(page(ROUTES), *claims)


def test_only_the_subjects_words_can_be_pointed_at(internet, read):
    report = page(
        "The council will dredge the harbour in 2022.",
        "“We will add two boats in 2022,” said Ida Marsh, chief executive of Halyard Boats.",
        url="https://post.example/harbour",
    )
    (found,) = read(report)
    assert (found.quote.rstrip(","), found.speaker) == (
        "We will add two boats in 2022",
        "Ida Marsh",
    )
    assert {"text": "The council will dredge the harbour in 2022."} in sentences(
        internet.requests[0]
    )


def test_a_page_on_which_the_subject_says_nothing_costs_no_call(internet, read):
    assert read(page("It will rain in 2022.", url="https://post.example/rain")) == []
    assert not internet.requests


def test_a_long_page_is_read_in_parts_that_overlap_and_miss_nothing(internet, read):
    lines = [f"We will open berth B{n} by 2022." for n in range(120)]
    found = read(page("# Berths", " ".join(lines[:70]), *lines[70:]))
    assert [statement.quote for statement in found] == lines
    assert len(internet.requests) == 3
    last = next(r for r in internet.requests if lines[-1].encode() in r.body)
    assert {"text": lines[98]} in sentences(last)
    assert asked(last)[1]["blocks"][-1]["under"] == ["Berths"]


def test_a_later_notice_is_read_apart_and_from_its_own_date(internet, read):
    found = read(page(PROMISE, "Update, 3 March 2022: We will now open it next year."))
    assert [statement.due for statement in found] == [date(2021, 6, 30), date(2023, 12, 31)]
    (first,) = (request for request in internet.requests if b"Gannet" in request.body)
    assert b"now open it" not in first.body


def test_searches_are_few_different_and_look_both_ways(internet, engine):
    wanted = [(f"quay {n}", "for", 1) for n in range(9)] + [("Quay 0", "for", 2)]
    wanted += [("quay late", "against", 1), ("annual\x00 report", "for", 2)]
    queries = [dict(zip(("text", "aim", "round"), query, strict=True)) for query in wanted]
    internet.serve(PATH, completion(json.dumps({"queries": queries})))
    planned = [query.text for query in engine.plan_searches(question(), TERMS)]
    assert planned == ["quay 0", "quay late", "quay 1", "quay 2", "annual report"]
