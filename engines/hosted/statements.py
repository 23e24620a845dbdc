"""Asking for the statements in one part of a page."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Literal

from engines.hosted.client import Task
from engines.hosted.parts import Part
from engines.hosted.pointing import run_of
from engines.hosted.prompts import PROMPTS
from engines.hosted.replies import Fault, Shape, adds_a_figure, each_of, is_in, is_open, publishable
from engines.hosted.times import due_date
from engines.interface import Statement
from engines.rules.language.financial_years import year_end_of
from engines.rules.language.numbers import find_values
from engines.speakers import relation_of, speaker_is_assumed
from method.quotes import LONGEST_QUOTE, locate
from method.statements import LOOKING_AHEAD, Kind, Status, status_by_date
from method.subjects import Profile, Relation

_LONGEST_HEDGE = 80
_WORD = re.compile(r"\b\w{4}")  # its start, so that "hopes" is found in "hope"


class Said(Shape):
    first: int
    last: int
    kind: Literal["factual", "promise", "prediction", "none"]
    status: Literal[
        "checkable", "opinion", "vague", "counterfactual", "satire", "internal_only", "political"
    ]
    clause: str
    restatement: str
    hedge: str
    deadline_words: str
    deadline: str


class Statements(Shape):
    statements: list[Said]


def statements_task(part: Part, subject: Profile, as_of: date) -> Task[list[Statement]]:
    page = part.numbered[0].page
    relation = Relation.OWN if speaker_is_assumed(page, subject) else relation_of(page, subject)
    data = {
        "subject": {"name": subject.name, "also_called": subject.aliases},
        "page": {
            "title": page.title[:LONGEST_QUOTE],
            "site": page.host,
            "relation": relation,
            "author": page.author[:LONGEST_QUOTE],
            "published": page.published,
        },
        "blocks": part.blocks(),
    }
    subject = replace(subject, year_end=year_end_of(page, subject))
    return Task(PROMPTS["statements"], data, Statements, partial(_read, part, subject, as_of))


def _read(part: Part, subject: Profile, as_of: date, reply: Statements) -> list[Statement]:
    shown = "\n".join((*subject.names, part.text()))
    read = each_of(
        "statements", reply.statements, lambda s: (s, _statement(s, part, shown, subject, as_of))
    )
    groups: list[list[tuple[Said, Statement]]] = []
    taken = 0
    # Of the statements in one sentence, those that can be checked are kept, or else the first.
    for said, statement in sorted(read, key=lambda r: (r[0].first, r[0].status != "checkable")):
        if said.first > taken:
            groups.append([])
        elif not said.status == groups[-1][0][0].status == "checkable":
            continue
        groups[-1].append((said, statement))
        taken = max(taken, said.last)
    return [statement for group in groups for statement in _apart(group)]


def _apart(group: Sequence[tuple[Said, Statement]]) -> list[Statement]:
    """Claims that share a sentence differ in a deadline or a figure, and each stands alone."""
    claims: dict[object, tuple[Said, Statement]] = {}
    for said, statement in group:
        own = _in_its_clause(said, statement)
        figures = frozenset(find_values(statement.restatement))
        # One figure may be given for two things, as in "fares will rise 5% and tolls 5%".
        claims.setdefault((statement.due, figures, figures and own.quote), (said, statement))
    if len(claims) == 1:
        return [group[0][1]]
    restatements = {s.restatement for _, s in claims.values() if s.restatement != s.quote}
    if len(restatements) < len(claims):
        raise Fault(
            f"Each claim in sentence {group[0][0].first} needs a restatement of its own, "
            "in the page's words and figures."
        )
    return [_in_its_clause(*claim) for claim in claims.values()]


def _in_its_clause(said: Said, statement: Statement) -> Statement:
    span = locate(said.clause, statement.quote) if is_in(said.clause, statement.quote) else None
    if span is None:
        return statement
    quote = statement.quote[span.start : span.end]
    return replace(statement, quote=quote, start=statement.start + span.start)


def _statement(said: Said, part: Part, shown: str, subject: Profile, as_of: date) -> Statement:
    run = run_of(part.numbered, said.first, said.last)
    paragraph = run.page.text_of(run.block)
    kind = None if said.kind == "none" else Kind(said.kind)
    looks_ahead, due = kind in LOOKING_AHEAD, None
    if said.status != "checkable":
        status = Status(said.status)
    elif looks_ahead:
        if said.deadline.strip() and not is_in(said.deadline_words, shown):
            raise Fault("`deadline_words` are not the page's exact words.")
        due = due_date(said.deadline, run.dated, page_text=shown, year_end=subject.year_end)
        if due and run.dated and due < run.dated:
            due = None  # a date that had already passed is not what was being promised
        if is_open(said.deadline_words, "later", within=run.text):
            due = None  # "no earlier than June" can't be missed by being late
        status = status_by_date(due, as_of=as_of)
    else:
        status = Status.PENDING if kind else Status.VAGUE
    nearby = " ".join((run.text, run.block.lead_in, *run.block.headings, paragraph))
    hedge = locate(said.hedge[:_LONGEST_HEDGE], nearby) if looks_ahead else None
    return Statement(
        quote=run.text,
        start=run.start,
        paragraph=paragraph,
        headings=run.block.headings,
        restatement=_restatement(said.restatement, run.text, shown),
        kind=kind,
        status=status,
        due=due,
        hedge=nearby[hedge.start : hedge.end] if hedge else "",
        speaker=part.numbered[said.first - 1].speaker or "",
    )


def _restatement(text: str, quote: str, shown: str) -> str:
    """One with a figure that the page lacks, or few of its words, is not what the subject said."""
    text = publishable(text, longest=LONGEST_QUOTE, quote=quote)
    words = set(_WORD.findall(text.lower()))
    strays = 2 * len(words - set(_WORD.findall(shown.lower()))) > len(words)
    return quote if adds_a_figure(text, shown) or strays or not text else text
