"""The hosted engine, put together."""

import threading
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from datetime import date
from functools import partial
from importlib.metadata import version
from itertools import cycle
from typing import TypeVar

from engines.grounding import Shown
from engines.hosted.client import Client, Task, together
from engines.hosted.config import Config, Model, Seat
from engines.hosted.evidence import evidence_task
from engines.hosted.fitting import by_stance
from engines.hosted.judging import judging_task, signed
from engines.hosted.parts import parts_of
from engines.hosted.planning import searches_task
from engines.hosted.prompts import BRIEFS, PROMPTS
from engines.hosted.replies import Shape
from engines.hosted.retrieval import excerpts_for
from engines.hosted.signals import rating_task, second_reader, second_reading_tasks
from engines.hosted.statements import statements_task
from engines.hosted.terms import terms_task
from engines.hosted.transport import missing_setting
from engines.interface import (
    EngineUnavailable,
    Fit,
    Passage,
    Query,
    Question,
    Statement,
    UnusableReply,
)
from engines.metering import Meter
from engines.open_models import VECTORS
from engines.rules.language.lexicon import is_readable
from engines.rules.reading.spoken import is_plan
from engines.rules.threads import same_claim, same_promise
from engines.search.latest import LatestIndex
from engines.speakers import holds_words
from method.panel import Ballot
from method.readings import Account
from method.signals import Grounding
from method.subjects import Profile
from method.terms import Terms
from sources.pages import Page
from sources.web import Outage

_TESTS_A_CALL = 20
_CHECK_TIMEOUT = 60
# The word rules share one stemmer, which keeps state. No model is called while this is held.
_rules = threading.Lock()

T = TypeVar("T")


class Ready(Shape):
    ready: bool


class HostedEngine:
    """Implements `engines.interface.Engine`. litellm loads when a model is first asked."""

    name = "hosted"

    def __init__(self, config: Config) -> None:
        self._config = config
        self._client = Client(config.timeout)
        self._index = LatestIndex()

    def metered(self, meter: Meter) -> "HostedEngine":
        view = copy(self)
        view._client = replace(self._client, meter=meter)
        return view

    def prepare(self) -> Mapping[str, str]:
        missing = (missing_setting(model) for seat in self._config.seats for model in seat.models)
        if remedies := " ".join(dict.fromkeys(filter(None, missing))):
            raise EngineUnavailable(remedies)
        prompts = {f"{p.name} v{p.version}": p.fingerprint for p in PROMPTS.values()}
        return {**self._config.models, **prompts, VECTORS: version("wordllama")}

    def check(self) -> list[tuple[str, str, str]]:
        """Each seat's role, model and problem ("" for none). Each distinct model is asked once."""
        seated = [(seat, model) for seat in self._config.seats for model in seat.models]
        distinct = {model: (seat, model) for seat, model in reversed(seated)}
        found = together(partial(self._problem, *pair) for pair in distinct.values())
        problems = dict(zip(distinct, found, strict=True))
        return [
            (seat.role + " fallback" * (model is not seat.model), model.name, problems[model])
            for seat, model in seated
        ]

    def more_revisions(self, question: Question, passages: Sequence[Passage]) -> Mapping[str, str]:
        return {}

    def reads(self, language: str | None) -> bool:
        return is_readable(language)

    def holds_words(self, page: Page, subject: Profile) -> bool:
        return holds_words(page, subject)

    def is_plan(self, page: Page, subject: Profile) -> bool:
        with _rules:
            return self.reads(page.language) and is_plan(page, subject)

    def read_statements(self, page: Page, subject: Profile, *, as_of: date) -> list[Statement]:
        tasks = (statements_task(part, subject, as_of) for part in parts_of(page, subject))
        return sorted(self._read(tasks), key=lambda statement: statement.start)

    def read_again(self, page: Page, subject: Profile) -> list[str]:
        return self._read(second_reading_tasks(page, subject), second_reader(self._config))

    def same_claim(self, one: Question, other: Question) -> bool:
        with _rules:
            return same_claim(one, other)

    def same_promise(self, one: Question, other: Question) -> bool:
        with _rules:
            return same_promise(one, other)

    def write_tests(self, questions: Sequence[Question]) -> list[Terms]:
        starts = range(0, len(questions), _TESTS_A_CALL)
        return self._read(terms_task(questions[at : at + _TESTS_A_CALL]) for at in starts)

    def plan_searches(self, question: Question, terms: Terms) -> list[Query]:
        return self._client.ask(self._config.reader, searches_task(question, terms)).value

    def pick_evidence(
        self, question: Question, terms: Terms, *, source: Page, pages: Sequence[Page]
    ) -> list[Passage]:
        if not pages:
            return []
        with _rules:
            excerpts = excerpts_for(question, terms, source, pages, self._index.of(pages))
        if not excerpts:
            return []
        return self._client.ask(self._config.reader, evidence_task(question, terms, excerpts)).value

    def measure(self, question: Question, passages: Sequence[Passage]) -> list[Fit]:
        with _rules:
            return by_stance(question, passages)

    def judge(self, question: Question, terms: Terms, evidence: Sequence[Passage]) -> list[Account]:
        answers = together(
            partial(self._client.ask, seat, judging_task(brief, question, terms, evidence))
            for seat, brief in zip(self._config.judges, cycle(BRIEFS))
        )
        return [signed(answer) for answer in answers]

    def ground(
        self, question: Question, terms: Terms, evidence: Sequence[Passage], votes: list[Ballot]
    ) -> list[Grounding | None]:
        reasonings = [vote.reasoning for vote in votes]
        ratings = self._read([rating_task(question, terms, evidence, reasonings)])
        with _rules:
            return list(map(Shown(question, terms, evidence).grounding, reasonings, ratings))

    def _read(self, tasks: Iterable[Task[list[T]]], seat: Seat | None = None) -> list[T]:
        ask = partial(self._client.ask, seat or self._config.reader)
        answers = together(partial(ask, task) for task in tasks)
        return [item for answer in answers for item in answer.value]

    def _problem(self, seat: Seat, model: Model) -> str:
        client = replace(self._client, timeout=min(self._config.timeout, _CHECK_TIMEOUT))
        try:
            client.ask_model(seat, model, Task(PROMPTS["check"], {}, Ready, bool), patient=False)
        except (EngineUnavailable, Outage, UnusableReply) as error:
            return str(error)
        return ""
