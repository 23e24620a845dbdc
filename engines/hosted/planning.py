"""What is asked about a claim before any evidence is seen: its test, and what to search for."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from engines.hosted.client import Task
from engines.hosted.prompts import PROMPTS
from engines.hosted.replies import Fault, Shape, publishable
from engines.interface import Aim, Criteria, Query, Question
from method.answers import GRADED
from method.grading import last_day_of_grace

_LONGEST_CRITERION = 700
_LONGEST_QUERY = 200
_QUERIES = {1: 4, 2: 3}  # the most in each round


class Criterion(Shape):
    claim: int
    true: str
    mostly_true: str
    mixed: str
    mostly_false: str
    false: str


class FixedTests(Shape):
    tests: list[Criterion]


class Search(Shape):
    text: str
    aim: Literal["for", "against"]
    round: int


class Searches(Shape):
    queries: list[Search]


def case_of(question: Question, test: Criteria) -> dict[str, object]:
    """A claim and its test, as researchers and judges are shown them."""
    return {
        "subject": {"name": question.subject.name, "also_called": question.subject.aliases},
        "claim": _claim(question),
        "test": {answer.value: test[answer] for answer in GRADED},
        "today": question.as_of,
    }


def criteria_task(questions: Sequence[Question]) -> Task[list[Criteria]]:
    data = {
        "subject": {"name": questions[0].subject.name},
        "claims": [{"n": n, **_claim(question)} for n, question in enumerate(questions, start=1)],
    }
    return Task(PROMPTS["tests"], data, FixedTests, partial(_read_tests, questions))


def searches_task(question: Question, test: Criteria) -> Task[list[Query]]:
    data = case_of(question, test)
    return Task(PROMPTS["searches"], data, Searches, partial(_read_searches, question))


def _claim(question: Question) -> dict[str, object]:
    # The page's title is left out: it may since have gained a word like "cancelled".
    return {
        "kind": question.kind,
        "quote": question.quote,
        "restatement": question.restatement,
        "said_on": question.said_on,
        "due": question.due,
        "last_day_of_grace": question.due and last_day_of_grace(question.due),
    }


def _read_tests(questions: Sequence[Question], reply: FixedTests) -> list[Criteria]:
    written = sorted(reply.tests, key=lambda test: test.claim)
    if [test.claim for test in written] != list(range(1, len(questions) + 1)):
        raise Fault(f"There must be exactly one test for each claim from 1 to {len(questions)}.")
    tests: list[Criteria] = []
    for test, question in zip(written, questions, strict=True):
        clean = partial(publishable, longest=_LONGEST_CRITERION, quote=question.quote)
        criteria = {answer: clean(getattr(test, answer.value)) for answer in GRADED}
        if len(set(criteria.values()) - {""}) < len(GRADED):
            raise Fault(
                f"Claim {test.claim} needs five different criteria, none about private life."
            )
        tests.append(criteria)
    return tests


def _read_searches(question: Question, reply: Searches) -> list[Query]:
    queries: dict[str, Query] = {}
    for search in sorted(reply.queries, key=lambda search: search.round):
        text = publishable(search.text, longest=_LONGEST_QUERY, quote=question.quote)
        if text and search.round in _QUERIES:
            queries.setdefault(text.casefold(), Query(text, Aim(search.aim), search.round))
    first, second = (
        _both_ways([query for query in queries.values() if query.round == number])[:most]
        for number, most in _QUERIES.items()
    )
    if {query.aim for query in first} != set(Aim) or not second:
        raise Fault("Round 1 needs different queries for and against, and round 2 at least one.")
    return first + second


def _both_ways(queries: list[Query]) -> list[Query]:
    """For and against by turns, so that cutting the list short leaves both."""
    return sorted(queries, key=lambda q: sum(o.aim is q.aim for o in queries[: queries.index(q)]))
