"""Asking which excerpts are evidence. Whose they are, and when they are from, comes from code."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from itertools import count
from typing import Literal

from engines.hosted.client import Task
from engines.hosted.parts import surroundings
from engines.hosted.pointing import Line, run_of
from engines.hosted.prompts import PROMPTS
from engines.hosted.replies import Shape
from engines.hosted.retrieval import Excerpt
from engines.hosted.terms import case_of
from engines.interface import Passage, Question
from engines.origins import in_order, is_copy, origin_of, same_wording
from method.evidence import Stance
from method.subjects import Relation
from method.terms import Terms
from sources.pages import Page
from sources.sentences import sentences_in

_MOST = 8
_LONGEST_CONTEXT = 300  # for each of its parts


class Pick(Shape):
    first: int
    last: int
    stance: Literal["confirms", "contradicts", "partial", "no_data"]


class Picks(Shape):
    passages: list[Pick]


def evidence_task(
    question: Question, terms: Terms, excerpts: Sequence[Excerpt]
) -> Task[list[Passage]]:
    numbers = count(1)
    shown = [
        {
            "title": excerpt.lines[0].page.title[:_LONGEST_CONTEXT],
            "origin": origin_of(excerpt.lines[0].page, excerpt.relation, question.subject),
            "relation": excerpt.relation,
            "dated": excerpt.lines[0].dated,
            **surroundings(excerpt.lines[0].block),
            "sentences": [{"n": next(numbers), "text": line.text} for line in excerpt.lines],
        }
        for excerpt in excerpts
    ]
    data = case_of(question, terms) | {"excerpts": shown}
    return Task(PROMPTS["evidence"], data, Picks, partial(_read, question, excerpts))


def _read(question: Question, excerpts: Sequence[Excerpt], reply: Picks) -> list[Passage]:
    lines = [line for excerpt in excerpts for line in excerpt.lines]
    relations = {excerpt.lines[0].page: excerpt.relation for excerpt in excerpts}
    runs: list[tuple[Line, Stance]] = []
    for pick in reply.passages:
        run = run_of(lines, pick.first, pick.last)
        if len(runs) < _MOST and not any(_says_again(run, other) for other, _ in runs):
            runs.append((run, Stance(pick.stance)))
    passages = []
    for run, stance in runs:
        original = _original(run.page, relations)
        passages.append(
            Passage(
                url=run.page.url,
                title=run.page.title,
                published=run.page.published,
                quote=run.text,
                start=run.start,
                context=_context(run),
                dated=run.dated,
                relation=relations[original],
                origin=origin_of(original, relations[original], question.subject),
                stance=stance,
                language=run.page.language,
            )
        )
    return in_order(passages)


def _says_again(run: Line, other: Line) -> bool:
    if run.page is other.page:
        return run.start < other.end and other.start < run.end
    # One site repeating itself on a later day may be the very thing that shows a delay.
    is_later_word = run.page.host == other.page.host and run.dated != other.dated
    return not is_later_word and same_wording(run.text, other.text)


def _original(page: Page, relations: dict[Page, Relation]) -> Page:
    """Of the copies of a text, the subject's own is the original, and otherwise the earliest."""
    order = list(reversed(Relation))
    copies = [other for other in relations if other is page or is_copy(other, page)]
    return min(copies, key=lambda p: (order.index(relations[p]), p.published or date.max, p.url))


def _context(run: Line) -> str:
    previous = sentences_in(run.page.text[run.block.start : run.start])[-1:]
    parts = (*run.block.headings[-2:], run.block.lead_in, *previous)
    return " › ".join(
        part if len(part) <= _LONGEST_CONTEXT else "…" + part[-_LONGEST_CONTEXT:]
        for part in parts
        if part
    )
