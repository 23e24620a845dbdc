from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

import reports
from engines.interface import Question, UnusableReply
from method.panel import decide, vote
from method.quotes import locate
from method.subjects import Profile, Relation
from sources.archive import open_archive
from tests.engines.hosted.cases import PROMISE, TERMS, TODAY, page, question
from tests.support.chat import PATH, asked, completion

SOURCE = page(PROMISE, "The Gannet Quay terminal has long been wanted by everyone on the islands.")
OPENED = "The Gannet Quay terminal opened its doors to the first passengers on Monday morning."


def elsewhere(host, *lines, published="2021-06-20"):
    return page(*lines, url=f"https://{host}.example/{published}", published=published)


def everything(request):
    numbers = [s["n"] for excerpt in asked(request)[1]["excerpts"] for s in excerpt["sentences"]]
    return completion(
        {"passages": [{"first": n, "last": n, "stance": "confirms"} for n in numbers]}
    )


@pytest.fixture
def pick(internet, engine):
    """With a model that takes all that it is offered."""
    internet.serve(PATH, everything)
    terms = replace(TERMS, names=("Gannet Quay",))
    return lambda *pages: engine.pick_evidence(question(), terms, source=SOURCE, pages=pages)


def test_the_source_its_copies_and_its_echoes_cost_no_call(internet, pick):
    mirror = elsewhere("mirror", *SOURCE.text.splitlines())
    echo = elsewhere("halyard", "Spring is here at last, and so are the puffins.", PROMISE)
    assert pick(SOURCE, mirror, echo, elsewhere("post", "Jam prices fell.")) == pick() == []
    assert not internet.requests


def test_the_same_promise_made_again_long_after_its_date_is_evidence(pick):
    later = elsewhere(
        "halyard", "Spring is here at last, and so are we.", PROMISE, published="2022-03-01"
    )
    assert [passage.quote for passage in pick(later)] == [PROMISE]


def test_independent_sources_come_first_with_their_origin_date_and_context(pick):
    own = elsewhere("halyard", "Our Gannet Quay terminal is ready.", published="2021-06-01")
    paper = elsewhere("news.post", "# Harbour", "Gannet Quay has a terminal. It opened in May.")
    _, second, last = pick(own, paper)
    assert (second.quote, second.context) == (
        "It opened in May.",
        "Harbour › Gannet Quay has a terminal.",
    )
    assert (second.origin, second.dated) == ("post.example", date(2021, 6, 20))
    assert (last.relation, last.origin) == (Relation.OWN, "Halyard Boats")


def test_reprints_of_the_subjects_release_are_one_passage_and_not_independent(pick):
    days = {"argus": "2021-06-21", "bugle": "2021-06-22", "halyard": "2021-06-20"}
    (found,) = pick(*(elsewhere(host, OPENED, published=day) for host, day in days.items()))
    assert (found.relation, found.origin) == (Relation.OWN, "Halyard Boats")


def test_talk_before_the_deadline_does_not_crowd_out_a_later_page(internet, pick):
    talk = [
        elsewhere(f"paper{n}", f"Gannet Quay terminal will open by June, says voter {n}.")
        for n in range(100)
    ]
    late = "Work at the quay is to resume next year."
    assert len(pick(*talk, elsewhere("post", late, published="2023-01-05"))) == 8
    assert late.encode() in internet.requests[0].body


def test_a_pointer_to_nothing_is_a_failure_and_not_an_empty_record(internet, pick):
    internet.serve(PATH, completion({"passages": [{"first": 9, "last": 9, "stance": "confirms"}]}))
    with pytest.raises(UnusableReply):
        pick(elsewhere("post", OPENED))


def test_an_archive_is_checked_from_many_threads_in_few_calls(engine, ledger, tmp_path):
    pages = open_archive(Path(reports.__file__).with_name("demo"), cache=tmp_path).pages()
    subject = Profile("Tarnwick Energy", domains=("tarnwick-energy.example",))
    texts = {document.url: document.text for document in pages}

    def check(source):
        questions = [
            Question(
                subject,
                source.url,
                "",
                source.published,
                s.quote,
                s.restatement,
                s.kind,
                s.due,
                TODAY,
            )
            for s in engine.read_statements(source, subject, as_of=TODAY)
            if s.status == "pending"
        ]
        decisions = []
        for claim, test in zip(questions, engine.write_tests(questions), strict=True):
            assert engine.plan_searches(claim, test)
            evidence = engine.pick_evidence(claim, test, source=source, pages=pages)
            assert all(p.url != source.url and locate(p.quote, texts[p.url]) for p in evidence)
            if evidence:
                accounts = engine.judge(claim, test, evidence)
                decisions.append(decide([vote(test, account) for account in accounts]))
        return decisions

    plans = [document for document in pages if engine.is_plan(document, subject)][:2]
    with ThreadPoolExecutor(2) as pool:
        decisions = [decision for found in pool.map(check, plans) for decision in found]
    assert len(decisions) >= 4
    assert set(ledger.outcomes) == {"ok"}
    assert len(ledger.settled) <= 8 * len(decisions)


def test_a_page_in_another_language_is_offered_in_its_own_words(pick):
    opened = "Die Anlage am Gannet Quay wurde am Montag eröffnet."
    german, spanish = (replace(elsewhere(code, opened), language=code) for code in ("de", "es"))
    assert [(p.quote, p.language) for p in pick(german, spanish)] == [(opened, "de")]
