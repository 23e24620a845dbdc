"""The local engine, put together."""

from collections.abc import Mapping, Sequence
from datetime import date
from importlib.metadata import version
from pathlib import Path

from engines import open_models
from engines.interface import Criteria, Fit, Mention, Passage, Query, Question, Statement
from engines.local import models
from engines.local.across.panel import Panel
from engines.local.criteria import write_test
from engines.local.fitting import by_inference
from engines.local.grounding import ground
from engines.local.judging.judges import vote
from engines.local.judging.readers import InferenceReader, MeaningReader, Reader, RuleReader
from engines.local.queries import plan_searches
from engines.local.research import Researcher
from engines.local.second_reader import read_again
from engines.metering import Meter
from engines.origins import in_order
from engines.rules.claims import (
    same_claim,
    same_promise,
    trace_promise,
)
from engines.rules.language.lexicon import is_english, is_readable
from engines.rules.reading import statements
from engines.search.across import is_across
from engines.search.latest import LatestIndex
from engines.speakers import holds_words
from method.panel import Ballot
from method.signals import Grounding
from method.subjects import Profile
from sources.pages import Page


class LocalEngine:
    """Implements `engines.interface.Engine`. Models load when they are first asked something."""

    name = "local"

    def __init__(self, models_dir: Path | None = None, cache_dir: Path | None = None) -> None:
        self._models = {
            name: models.PairModel(name, folder=models_dir, cache=cache_dir)
            for name in open_models.NAMES
        }
        reranker = self._models[open_models.RERANKER]
        self._readers: tuple[Reader, ...] = (
            RuleReader(),
            InferenceReader(self._models[open_models.INFERENCE]),
            MeaningReader(reranker, self._models[open_models.SECOND_INFERENCE]),
        )
        self._researcher = Researcher(reranker, self._readers)
        self._multilingual = models.PairModel(
            open_models.MULTILINGUAL_INFERENCE, folder=models_dir, cache=cache_dir
        )
        self._across = Panel(
            self._multilingual,
            models.Embedder(open_models.MULTILINGUAL_EMBEDDER, folder=models_dir, cache=cache_dir),
        )
        self._index = LatestIndex()

    def metered(self, meter: Meter) -> "LocalEngine":
        return self

    def prepare(self) -> Mapping[str, str]:
        revisions = {name: model.revision for name, model in self._models.items()}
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
        return self.reads(page.language) and statements.is_plan(page, subject)

    def read_statements(self, page: Page, subject: Profile, *, as_of: date) -> list[Statement]:
        return statements.read_statements(page, subject, as_of=as_of)

    def read_again(self, page: Page, subject: Profile) -> list[str] | None:
        return read_again(page, subject)

    def same_claim(self, one: Question, other: Question) -> bool:
        return same_claim(one, other)

    def same_promise(self, one: Question, other: Question) -> bool:
        return same_promise(one, other)

    def trace_promise(
        self, question: Question, *, source: Page, pages: Sequence[Page]
    ) -> list[Mention]:
        return trace_promise(question, source, pages)

    def write_tests(self, questions: Sequence[Question]) -> list[Criteria]:
        return [write_test(question) for question in questions]

    def plan_searches(self, question: Question, test: Criteria) -> list[Query]:
        return plan_searches(question)

    def pick_evidence(
        self, question: Question, test: Criteria, *, source: Page, pages: Sequence[Page]
    ) -> list[Passage]:
        found = self._across.pick(question, source, pages)
        if is_english(question.language):
            found += self._researcher.pick(question, source, self._index.of(pages))
        return in_order(found)

    def measure(self, question: Question, passages: Sequence[Passage]) -> list[Fit]:
        return by_inference(self._models[open_models.INFERENCE], self._across, question, passages)

    def judge(
        self, question: Question, test: Criteria, evidence: Sequence[Passage]
    ) -> list[Ballot]:
        # The test was written from the claim's frames, and the judges apply those same frames.
        return [
            vote(reader, question, evidence, self._across.points(reader.name, question, evidence))
            for reader in self._readers
        ]

    def ground(
        self, question: Question, test: Criteria, evidence: Sequence[Passage], votes: list[Ballot]
    ) -> list[Grounding | None]:
        raters = self._models[open_models.INFERENCE], self._multilingual
        return ground(question, test, evidence, votes, *raters)
