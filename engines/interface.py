"""What every engine does, and the plain data that passes between it and the pipeline.

An engine only proposes. The pipeline verifies each quote, grades what the judges read, applies the
panel rule and stores.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import Protocol

from engines.metering import Meter
from method.evidence import Stance
from method.panel import Ballot
from method.readings import Account
from method.signals import Grounding
from method.statements import Kind, Status
from method.subjects import Profile, Relation
from method.terms import Terms
from sources.pages import Page


class EngineUnavailable(Exception):
    """The engine can't run until someone mends its set-up. The message says how."""


class UnusableReply(Exception):
    """A model answered, but gave nothing valid however it was asked. The message quotes none."""


@dataclass(frozen=True)
class Statement:
    """Something that the subject said. `start` is where the engine saw the quote in the text."""

    quote: str
    start: int
    paragraph: str
    headings: tuple[str, ...]
    restatement: str
    kind: Kind | None
    status: Status
    due: date | None = None
    hedge: str = ""  # the words that soften it, such as "hope to"
    speaker: str = ""  # who spoke for the subject, where the page says
    terms: Terms | None = None  # as they were read with the whole page at hand


@dataclass(frozen=True)
class Question:
    """A claim as test writers, researchers and judges see it: nothing from after it was made."""

    subject: Profile
    url: str
    title: str
    said_on: date | None
    quote: str
    restatement: str
    kind: Kind
    due: date | None
    as_of: date
    language: str | None = None  # of its page
    terms: Terms | None = None  # the statement's, if it was read with any. A test may have others


@dataclass(frozen=True)
class Passage:
    """A quote offered as evidence, with what is needed to understand it away from its page.

    `context` is the heading, lead-in or earlier sentence that it leans on. `dated` is the day
    that its words speak from: that of its entry in a dated list or update, or else the page's.
    `origin` is shared by pages from one publisher and by copies of one text. `match`, from 0 to 1,
    is how closely research found it to fit the claim, where research measured that. `score` is its
    evidence score, from -1 to 1, once the pipeline has weighed it.
    """

    url: str
    title: str
    published: date | None
    quote: str
    start: int
    context: str
    dated: date | None
    relation: Relation
    origin: str
    stance: Stance
    match: float | None = None
    score: float | None = None
    language: str | None = None  # of its page


@dataclass(frozen=True)
class Fit:
    """How far a passage implies a claim and rules it out, and the cosine of their embeddings."""

    entailment: float
    contradiction: float
    similarity: float


class Aim(StrEnum):
    FOR = "for"
    AGAINST = "against"


@dataclass(frozen=True)
class Query:
    """Words for a search engine. Those of round 2 are asked only if the record is thin."""

    text: str
    aim: Aim
    round: int = 1


class Engine(Protocol):
    """A model that is down raises `sources.web.Outage`. A failure is never an empty result."""

    name: str

    def metered(self, meter: Meter) -> "Engine":
        """This engine, with its calls to paid models put through `meter`."""

    def prepare(self) -> Mapping[str, str]:
        """Fetch the models if need be, and give each one's revision. Raises EngineUnavailable."""

    def more_revisions(self, question: Question, passages: Sequence[Passage]) -> Mapping[str, str]:
        """Those of any models beyond `prepare`'s that reading these passages takes."""

    def reads(self, language: str | None) -> bool:
        """Whether the engine can find statements in this language."""

    def holds_words(self, page: Page, subject: Profile) -> bool:
        """Whether the subject speaks on this page. Quick: it runs on every page found."""

    def is_plan(self, page: Page, subject: Profile) -> bool:
        """Whether this page sets out plans or forecasts. Quick, as above."""

    def read_statements(self, page: Page, subject: Profile, *, as_of: date) -> list[Statement]:
        """The subject's statements, in the page's order."""

    def read_again(self, page: Page, subject: Profile) -> list[str] | None:
        """A second reader's claims, made apart from the first's. None if it can't read the page."""

    def same_claim(self, one: Question, other: Question) -> bool:
        """Whether two claims say the same thing, so that only one of them should count."""

    def same_promise(self, one: Question, other: Question) -> bool:
        """Whether two promises, or two predictions, on different pages are one, whatever dates."""

    def write_tests(self, questions: Sequence[Question]) -> list[Terms]:
        """A test for each of one document's claims."""

    def plan_searches(self, question: Question, terms: Terms) -> list[Query]:
        """What to ask the live web: several queries for the claim and against it, in two rounds."""

    def pick_evidence(
        self, question: Question, terms: Terms, *, source: Page, pages: Sequence[Page]
    ) -> list[Passage]:
        """Evidence from `pages`, independent sources first, and never `source` or a copy of it."""

    def measure(self, question: Question, passages: Sequence[Passage]) -> list[Fit]:
        """What each one's evidence score is made from. No paid model is called."""

    def judge(self, question: Question, terms: Terms, evidence: Sequence[Passage]) -> list[Account]:
        """What each judge reads in `evidence`, which is cited by position, from 1."""

    def ground(
        self, question: Question, terms: Terms, evidence: Sequence[Passage], votes: list[Ballot]
    ) -> list[Grounding | None]:
        """How far each vote's reasons keep to what its judge was shown. None if it is not rated."""
