"""One row through the real steps: a fixed test, then the panel on the row's evidence."""

from collections.abc import Sequence
from datetime import date
from itertools import chain

from engines.interface import Engine, Passage, Question
from engines.origins import publisher_of
from method.evidence import Stance
from method.panel import Ballot, vote
from method.sampling import ticket
from method.subjects import Profile
from quality.evaluating.rows import Case, Given
from reports.steps.judge import accounts_of


def judge_case(
    engine: Engine, case: Case, *bodies: Sequence[Given], as_of: date
) -> list[list[Ballot]]:
    """The votes on each body of evidence, under one test. The label reaches no part of this."""
    question = Question(
        subject=Profile(case.speaker or "The speaker"),
        url="",
        title="",
        said_on=case.said_on,
        quote=case.claim,
        restatement=case.claim,
        kind=case.kind,
        due=case.due,
        as_of=as_of,
    )
    if not any(bodies):
        return [[] for _ in bodies]
    (terms,) = engine.write_tests([question])
    shown = (list(map(_passage, body)) for body in bodies)
    read = (accounts_of(engine, question, terms, each) if each else [] for each in shown)
    return [[vote(terms, account) for account in accounts] for accounts in read]


def swapped_evidence(cases: Sequence[Case]) -> dict[str, tuple[Given, ...]]:
    """For each claim that has evidence, by id: that of the next in a fixed shuffle.

    One that shares a passage with it is passed over.
    """
    order = sorted((case for case in cases if case.evidence), key=lambda c: ticket(0, c.id))
    swaps = {}
    for at, case in enumerate(order):
        own = {passage.text for passage in case.evidence}
        for other in (order[n] for n in chain(range(at + 1, len(order)), range(at))):
            if other.claim != case.claim and own.isdisjoint(each.text for each in other.evidence):
                swaps[case.id] = other.evidence
                break
    return swaps


def _passage(given: Given) -> Passage:
    return Passage(
        url=given.url,
        title=given.title,
        published=given.published,
        quote=given.text,
        start=0,
        context="",
        dated=given.published,
        relation=given.relation,
        origin=publisher_of(given.url) if given.url else "unknown",
        stance=Stance.NO_DATA,
    )
