"""Asking what to search the live web for."""

from functools import partial
from typing import Literal

from engines.hosted.client import Task
from engines.hosted.prompts import PROMPTS
from engines.hosted.replies import Fault, Shape, publishable
from engines.hosted.terms import case_of
from engines.interface import Aim, Query, Question
from method.terms import Terms

_LONGEST_QUERY = 200
_QUERIES = {1: 4, 2: 3}  # the most in each round


class Search(Shape):
    text: str
    aim: Literal["for", "against"]
    round: int


class Searches(Shape):
    queries: list[Search]


def searches_task(question: Question, terms: Terms) -> Task[list[Query]]:
    data = case_of(question, terms)
    return Task(PROMPTS["searches"], data, Searches, partial(_read_searches, question))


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
