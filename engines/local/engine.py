"""The local engine, put together."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from importlib.metadata import version
from pathlib import Path

from engines import open_models
from engines.interface import Fit, Passage, Query, Question, Statement
from engines.local import models, readers, research, statements
from engines.local.across.panel import Panel
from engines.local.fitting import by_inference
from engines.local.grounding import ground
from engines.local.judges import Judges
from engines.local.queries import plan_searches
from engines.local.second_reader import read_again
from engines.metering import Meter
from engines.origins import in_order
from engines.rules import threads
from engines.rules.claims import searches_across
from engines.rules.language.lexicon import is_english, is_readable
from engines.rules.reading.foreign import foreign_statements, foreign_terms
from engines.rules.reading.spoken import is_plan
from engines.search.across import is_across
from engines.search.latest import LatestIndex
from engines.speakers import holds_words
from method.panel import Ballot
from method.readings import Account
from method.signals import Grounding
from method.subjects import Profile
from method.terms import Terms
from sources.pages import Page


class LocalEngine:
    """Implements `engines.interface.Engine`. Models load when they are first asked something."""

    name = "local"

    def __init__(self, models_dir: Path | None = None, cache_dir: Path | None = None) -> None:
        places = {"folder": models_dir, "cache": cache_dir}
        self._statements = readers.Reader(readers.STATEMENTS, **places)
        self._plans = readers.Reader(readers.PLANS, **places)
        self.judges = Judges(
            readers.Reader(readers.CLOSE, **places),
            readers.Reader(readers.QUICK, **places),
            models.PairModel(open_models.INFERENCE, **places),
        )
        self._across = Panel(
            models.PairModel(open_models.MULTILINGUAL_INFERENCE, **places),
            models.Embedder(open_models.MULTILINGUAL_EMBEDDER, **places),
        )
        self._index = LatestIndex()

    def metered(self, meter: Meter) -> "LocalEngine":
        return self

    def prepare(self) -> Mapping[str, str]:
        used = self.judges.close, self.judges.quick, self._statements
        revisions = {model.name: model.revision for model in used}
        return revisions | {open_models.VECTORS: version("wordllama")}

    def more_revisions(self, question: Question, passages: Sequence[Passage]) -> Mapping[str, str]:
        if not any(is_across(question, passage.language) for passage in passages):
            return {}
        return {
            each.name: each.revision for each in (self._across.inference, self._across.embedder)
        }

    def reads(self, language: str | None) -> bool:
        return is_readable(language)

    def holds_words(self, page: Page, subject: Profile) -> bool:
        return holds_words(page, subject)

    def is_plan(self, page: Page, subject: Profile) -> bool:
        return self.reads(page.language) and is_plan(page, subject)

    def read_statements(self, page: Page, subject: Profile, *, as_of: date) -> list[Statement]:
        if is_english(page.language):
            return statements.read_statements(self._statements, self._plans, page, subject, as_of)
        return list(foreign_statements(page, subject, as_of)) if self.reads(page.language) else []

    def read_again(self, page: Page, subject: Profile) -> list[str] | None:
        return read_again(page, subject)

    def same_claim(self, one: Question, other: Question) -> bool:
        return threads.same_claim(one, other)

    def same_promise(self, one: Question, other: Question) -> bool:
        return threads.same_promise(one, other)

    def write_tests(self, questions: Sequence[Question]) -> list[Terms]:
        return [question.terms or self._read_terms(question) for question in questions]

    def _read_terms(self, question: Question) -> Terms:
        if is_english(question.language):
            reader = self._plans if question.due else self._statements
            return statements.read_terms(reader, question)
        return foreign_terms(question)

    def plan_searches(self, question: Question, terms: Terms) -> list[Query]:
        plan = plan_searches if is_english(question.language) else searches_across
        return plan(question, terms)

    def pick_evidence(
        self, question: Question, terms: Terms, *, source: Page, pages: Sequence[Page]
    ) -> list[Passage]:
        found = self._across.pick(question, terms, source, pages)
        if is_english(question.language):
            found += research.pick(self.judges, question, terms, source, self._index.of(pages))
        return in_order(found)

    def measure(self, question: Question, passages: Sequence[Passage]) -> list[Fit]:
        return by_inference(self.judges.inference, self._across, question, passages)

    def judge(self, question: Question, terms: Terms, evidence: Sequence[Passage]) -> list[Account]:
        in_english = [not is_across(question, passage.language) for passage in evidence]
        accounts = self.judges.accounts(question, terms, evidence, in_english)
        return [
            replace(account, readings=(*account.readings, *more))
            for account, more in zip(
                accounts, self._across.read(question, terms, evidence), strict=True
            )
        ]

    def ground(
        self, question: Question, terms: Terms, evidence: Sequence[Passage], votes: list[Ballot]
    ) -> list[Grounding | None]:
        return ground(question, terms, evidence, votes)
