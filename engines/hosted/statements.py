"""Asking for the statements in one part of a page."""

import re
from datetime import date
from functools import partial
from typing import Literal

from engines.hosted.client import Task
from engines.hosted.parts import Part
from engines.hosted.pointing import run_of
from engines.hosted.prompts import PROMPTS
from engines.hosted.replies import FAULTS_TOLD, Fault, Shape, is_in, is_open, publishable
from engines.hosted.times import due_date
from engines.interface import Statement
from engines.speakers import relation_of, speaker_is_assumed
from method.quotes import LONGEST_QUOTE, locate
from method.statements import LOOKING_AHEAD, Kind, Status, status_by_date
from method.subjects import Profile, Relation

_LONGEST_HEDGE = 80
_WORD = re.compile(r"\b\w{4}")  # its start, so that "hopes" is found in "hope"
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


class Said(Shape):
    first: int
    last: int
    kind: Literal["factual", "promise", "prediction", "none"]
    status: Literal[
        "checkable", "opinion", "vague", "counterfactual", "satire", "internal_only", "political"
    ]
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
    return Task(PROMPTS["statements"], data, Statements, partial(_read, part, subject, as_of))


def _read(part: Part, subject: Profile, as_of: date, reply: Statements) -> list[Statement]:
    statements, taken, shown = [], 0, "\n".join((*subject.names, part.text()))
    faults = []
    # A sentence counts once. Of two statements in it, the one that can be checked is kept.
    for said in sorted(reply.statements, key=lambda said: (said.first, said.status != "checkable")):
        try:
            statement = _statement(said, part, shown, as_of)
        except Fault as fault:
            faults.append(f"In statements.{reply.statements.index(said)}: {fault}")
            continue
        if said.first > taken:
            statements.append(statement)
            taken = said.last
    if faults:
        raise Fault(" ".join(faults[:FAULTS_TOLD]))
    return statements


def _statement(said: Said, part: Part, shown: str, as_of: date) -> Statement:
    run = run_of(part.numbered, said.first, said.last)
    paragraph = run.page.text_of(run.block)
    kind = None if said.kind == "none" else Kind(said.kind)
    looks_ahead, due = kind in LOOKING_AHEAD, None
    if said.status != "checkable":
        status = Status(said.status)
    elif looks_ahead:
        if said.deadline.strip() and not is_in(said.deadline_words, shown):
            raise Fault("`deadline_words` are not the page's exact words.")
        due = due_date(said.deadline, run.dated, page_text=shown)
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
    added = set(_NUMBER.findall(text)) - set(_NUMBER.findall(shown))
    invents = any(not re.fullmatch(r"(?:19|20)\d\d", number) for number in added)
    words = set(_WORD.findall(text.lower()))
    strays = 2 * len(words - set(_WORD.findall(shown.lower()))) > len(words)
    return quote if invents or strays or not text else text
