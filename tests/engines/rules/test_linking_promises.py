from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from engines.local.engine import LocalEngine
from method.statements import Kind
from method.subjects import Profile
from sources.archive import open_archive
from tests.engines.cases import SUBJECT, TODAY, page, question, question_of

ENGINE = LocalEngine()
FROZEN_WEB = Path(__file__).parents[4] / "shared/data/web"
FIRST = "We will open the Keld depot in May 2021."


def promises_on(source, subject=SUBJECT):
    return [
        question_of(said, source, subject)
        for said in ENGINE.read_statements(source, subject, as_of=TODAY)
        if said.kind is Kind.PROMISE and said.due
    ]


def post(on, body, **details):
    return page(body, on=on, path=on or "about", **details)


def trace(source, *pages):
    pages = (source, *pages)
    found = ENGINE.trace_promise(promises_on(source)[0], source=source, pages=pages)
    texts = {each.url: each.text for each in pages}
    assert all(texts[said.url].startswith(said.quote, said.start) for said in found)
    return [(str(said.dated), str(said.move)) for said in found]


def are_one(first, second, on):
    one, other = question(first, on="2021-01-10"), question(second, on=on, path="later")
    assert None not in (one.due, other.due)
    assert ENGINE.same_promise(one, other) == ENGINE.same_promise(other, one)
    return ENGINE.same_promise(one, other)


@pytest.mark.parametrize(
    ("first", "second", "on"),
    [
        (FIRST, "We hope to open the Keld depot by October 2021.", "2021-04-02"),
        (FIRST, "The Keld depot will open on 3 March 2022.", "2021-11-02"),
        (FIRST, "The opening of the Keld depot is planned for July 2021.", "2021-04-02"),
        (FIRST, "The Keld depot will open in July, two months later than planned.", "2021-04-02"),
        ("We will reach net zero by 2030.", "We aim to reach net zero by 2040.", "2024-01-10"),
        ("We will cut fares by 20% by 2025.", "We will lower fares by 10% by 2025.", "2024-01-10"),
        ("We will open the depot in May.", "We will open the depot in July.", "2021-04-02"),
        (
            "We plan to introduce contactless tickets in 2021.",
            "We will launch contactless tickets in 2023.",
            "2023-01-10",
        ),
        (
            "We will install 500 chargers by 2025.",
            "We will install 300 chargers by 2025.",
            "2023-01-10",
        ),
        (
            "We will install 500 chargers by 2025.",
            "We will install 500 chargers by 2027.",
            "2024-01-10",
        ),
        (
            "We will close the Marl ticket office in June 2021.",
            "We will shut the Marl ticket office in March 2022.",
            "2021-09-01",
        ),
    ],
)
def test_one_undertaking_is_one_promise_whatever_its_date_hedge_or_amount(first, second, on):
    assert are_one(first, second, on)


@pytest.mark.parametrize(
    "second",
    [
        "We will open the Marl depot in July 2021.",
        "We will open the Keld depot cafe in July 2021.",
        "We will open a cafe at the Keld depot in July 2021.",
        "We will open the second Keld depot in July 2021.",
        "We will open the Keld depot to cyclists in July 2021.",
        "We will close the Keld depot in July 2021.",
        "We will repaint the Keld depot in July 2021.",
        "We will complete the Keld depot in July 2021.",
        "We will start building the Keld depot in July 2021.",
        "We will publish the Keld depot plan in July 2021.",
        "We will open a trial of the Keld depot in July 2021.",
        "We will not open the Keld depot in July 2021.",
    ],
)
def test_another_thing_deed_or_stage_is_another_promise(second):
    assert not are_one(FIRST, second, "2021-04-02")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("release Waypoint 1.1", "release Waypoint 1.2"),
        ("release the Waypoint beta", "release Waypoint"),
        ("open phase one of the Keld line", "open phase two of the Keld line"),
        ("launch the Waypoint app", "launch the Waypoint app in France"),
        ("launch Railcard A", "launch Railcard S"),
        ("launch Waypoint", "launch the new version of Waypoint"),
        ("plant 500 trees", "plant 800 trees"),
        ("plant 500 trees", "plant 500 trees"),
        ("install rapid chargers", "install rapid chargers"),
        ("open a new ticket office", "open a new ticket office"),
        ("publish our annual safety review", "publish our annual safety review"),
        ("publish the Keld passenger survey", "publish the Keld passenger survey"),
        ("hold RailFest", "hold RailFest"),
        ("repaint the Keld bridge", "repaint the Keld bridge"),
    ],
)
def test_the_next_of_its_kind_is_another_promise(first, second):
    assert not are_one(f"We will {first} in 2021.", f"We will {second} in 2022.", "2021-12-01")


@pytest.mark.parametrize("second", ["900 chargers by 2030", "200 chargers by 2023"])
def test_a_step_towards_a_target_is_not_the_target(second):
    first = "We will install 500 chargers by 2025."
    assert not are_one(first, f"We will install {second}.", "2022-01-10")


def test_a_bare_stage_belongs_to_its_pages_topic():
    def entry(on, month, title):
        body = f"<ul><li>General availability: {month} 2021</li></ul>"
        return promises_on(post(on, body, title=title))[0]

    first = entry("2021-01-10", "May", "Waypoint schedule")
    assert ENGINE.same_promise(first, entry("2021-04-02", "July", "Updated Waypoint schedule"))
    assert not ENGINE.same_promise(first, entry("2021-04-02", "July", "Farebox schedule"))


def test_a_timeline_is_the_same_from_each_statement_and_ends_at_the_delivery():
    pages = [
        post("2021-01-10", FIRST),
        post("2021-02-10", "The Keld depot will open on 20 May 2021."),
        post("2021-04-10", "We will open the Keld depot in October 2021."),
        post("2021-05-10", "We hope to open the Keld depot in October 2021."),
        post("2021-06-10", "We hope to open the Keld depot in August 2021."),
    ]
    later = [
        post("2021-08-20", "Today we opened the Keld depot."),
        post("2021-12-20", "We opened the Keld depot in August."),
        post("2022-03-01", "We will open the Keld depot in May 2022."),
    ]
    for source in pages:
        assert trace(source, *later, *pages) == [
            ("2021-01-10", "made"),
            ("2021-02-10", "restated"),
            ("2021-04-10", "put_off"),
            ("2021-05-10", "weakened"),
            ("2021-06-10", "brought_forward"),
            ("2021-08-20", "delivered"),
        ]
    assert trace(later[-1], *later, *pages) == []


@pytest.mark.parametrize(
    "words",
    [
        "We have not opened the Keld depot.",
        "We had planned to open the Keld depot in May.",
        "We went to the Keld depot.",
        "We have nearly opened the Keld depot.",
        "We have started the Keld depot project.",
        "We visited the Keld depot.",
        "We completed the Keld depot.",
        "We announced the Keld depot.",
        "We opened the Keld depot cafe.",
        "We opened a trial of the Keld depot.",
        "We opened the Keld depot in 1998.",
        "We closed the Keld depot.",
        "Lodestar Freight opened the Keld depot.",
        "<h2>Announcing the Keld depot</h2><p>There is much to tell about it.</p>",
    ],
)
def test_only_the_deed_itself_is_a_delivery(words):
    assert trace(post("2021-01-10", FIRST), post("2021-06-10", words)) == []


@pytest.mark.parametrize(("count", "length"), [(520, 2), (310, 0)])
def test_a_target_is_delivered_only_in_full(count, length):
    source = post("2021-01-10", "We will install 500 chargers by 2022.")
    assert len(trace(source, post("2022-06-10", f"We have installed {count} chargers."))) == length


def test_other_peoples_words_undated_pages_reprints_and_the_future_are_left_out():
    moved = "We will open the Keld depot in October 2021."
    source = post("2021-01-10", FIRST)
    assert trace(source, post("2021-04-10", moved))
    assert not trace(source, post("2021-04-10", moved, host="gazette.example"))
    assert not trace(source, post(None, moved))
    assert not trace(source, post("2021-02-01", FIRST))
    asked = replace(promises_on(source)[0], as_of=date(2021, 3, 1))
    assert not ENGINE.trace_promise(asked, source=source, pages=[post("2021-04-10", moved)])


@pytest.mark.parametrize(("month", "moves"), [("April", []), ("June", ["made", "weakened"])])
def test_a_trial_weakens_a_promise_only_when_it_takes_its_place(month, moves):
    source = post("2021-01-10", "We will release Waypoint in May 2021.")
    trial = post("2021-03-10", f"We will release the Waypoint beta in {month} 2021.")
    assert [move for _, move in trace(source, trial)] == moves


@pytest.mark.parametrize(
    "words",
    [
        "The opening of the Keld depot has been postponed to October 2021.",
        "We have pushed back the opening of the Keld depot from May to October 2021.",
    ],
)
def test_a_postponement_is_on_the_timeline(words):
    assert trace(post("2021-01-10", FIRST), post("2021-04-02", words))[1] == (
        "2021-04-02",
        "put_off",
    )


def test_a_page_rewritten_under_its_old_date_speaks_from_its_notice():
    notice = "<p>Update, {}: We will open the Keld depot in {} 2021.</p>"
    body = notice.format("2 April 2021", "July") + notice.format("2 June 2021", "October")
    source = post("2021-01-10", f"<p>The Keld depot will open in October 2021.</p>{body}")
    assert trace(source) == [("2021-04-02", "made"), ("2021-06-02", "put_off")]


def test_a_notice_need_not_name_its_pages_topic_in_full():
    body = (
        "<p>We will introduce sleeper trains in May 2021.</p>"
        "<p>Update, 2 April 2021: Sleeper and dining support will be available in July 2021.</p>"
    )
    source = post("2021-01-10", body, title="Sleeper trains are coming")
    assert trace(source) == [("2021-01-10", "made"), ("2021-04-02", "put_off")]


@pytest.mark.slow
@pytest.mark.skipif(not FROZEN_WEB.exists(), reason="needs the frozen web in ../shared")
def test_the_dates_of_a_real_launch_form_one_timeline(tmp_path):
    subject = Profile("Let's Encrypt", ("Let’s Encrypt",), ("letsencrypt.org",))
    pages = open_archive(FROZEN_WEB, cache=tmp_path).pages()
    of_2015 = [each for each in pages if each.published and each.published.year == 2015]
    made = [(asked, each) for each in of_2015 for asked in promises_on(each, subject)]
    launches = [(asked, each) for asked, each in made if "General availability" in asked.quote]
    assert len(launches) == 2
    for asked, source in launches:
        found = ENGINE.trace_promise(asked, source=source, pages=pages)
        assert [str(said.due) for said in found[:3]] == ["2015-09-20", "2015-11-22", "2015-12-03"]
        assert [said.move for said in found] == ["made", "put_off", "weakened", "delivered"]
        merged = [other for other, _ in made if ENGINE.same_promise(asked, other)]
        assert merged == [other for other, _ in launches]
