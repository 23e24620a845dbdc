"""The shapes of the record. A field that is not named here is dropped from every answer."""

from datetime import date, datetime
from typing import Annotated

from pydantic import BaseModel, Field

from claims.models import Action
from claims.models.following import SourceState
from method.answers import Verdict
from method.evidence import Proximity, SourceClass, Stance
from method.levels import Level
from method.readings import Reading
from method.scores import Confidence
from method.statements import Kind, Status
from method.subjects import Relation
from method.terms import Terms
from method.timelines import Move
from method.topics import ClaimType, Theme
from publishing.api.disclosures import Disclosure
from reports.models.edition import Cause

Link = Annotated[str, Field(description="An address on this site.")]
Verified = Annotated[
    bool, Field(description="False if the quote was not found in its page. Say so wherever shown.")
]


def _key(codes: type[ClaimType] | type[Theme]) -> str:
    return ", ".join(f"{each.value} {each.label.lower()}" for each in codes) + "."


class Error(BaseModel):
    error: str = Field(description="The cause, in words.")


class Marked(BaseModel):
    notice: str = Field(description="How far people have checked it. Keep it with the data.")
    fictional: bool = Field(description="Whether the subject is invented, as sample data.")


class About(Marked):
    subject: str = Field(description="The subject's name.")
    subject_slug: str


class Silence(BaseModel):
    """Promises that are due with no outcome on record. They stay unscored."""

    count: int
    if_all_kept: int | None = Field(description="What the score would then be.")
    if_none_kept: int | None


class Score(BaseModel):
    checked: int | None = Field(description="Claims with a graded verdict. Null while held.")
    score: int | None = Field(description="From 0 to 100. Null if held, or on too few claims.")
    low: int | None
    high: int | None
    confidence: Confidence
    own_word: int | None = Field(
        description="How many of its verdicts rest on the subject's own word alone, if counted."
    )
    reasons: str
    held: bool = Field(description="Whether it rests on a verdict that awaits a reviewer.")


class PromiseScore(Score):
    silence: Silence | None


class Scores(BaseModel):
    factual: Score
    promise: PromiseScore
    prediction: Score
    overall: Score


class FixedTest(BaseModel):
    """What would earn each graded answer."""

    fixed_at: datetime
    terms: Terms | None = Field(description="Null if erased, or fixed by release 0.1.0.")
    successor: bool = Field(description="Whether it follows a test that had no terms.")
    true: str
    mostly_true: str
    mixed: str
    mostly_false: str
    false: str


class Outcome(BaseModel):
    """What happened."""

    summary: str
    on: date | None = Field(description="The day of the event, where the record gives it.")
    days_late: int | None
    evidence: list[int] = Field(description="The passages that show it, counted from 1.")
    own_word: bool = Field(description="Whether the verdict rests on the subject's own report.")


class Place(BaseModel):
    """Where a quote stands in a PDF or a recording."""

    page: int | None
    seconds: float | None
    link: str | None = Field(description="The address of that page or moment.")
    machine_transcript: bool = Field(description="If so it may be misheard. Say so wherever shown.")


class DeadLink(BaseModel):
    """The page was missing on two nights, and has not come back. The quote is what we stored."""

    since: date
    archived_url: str | None
    copy_sought_on: date | None = Field(description="Null if the archive has not been asked.")


class Passage(BaseModel):
    url: str
    archived_url: str | None
    dead_link: DeadLink | None
    title: str | None
    quote: str
    verified: Verified
    place: Place | None
    context: str | None
    published: date | None
    dated: date | None = Field(description="The day that its words speak from.")
    relation: Relation
    origin: str = Field(description="Shared by one publisher's pages, and by copies.")
    stance: Stance | None = Field(description="Null while the claim shows no verdict.")
    match: float | None = Field(description="How closely it fits the claim, from 0 to 1.")
    source_class: SourceClass
    weight: float = Field(description="Its source's, from 0 to 1, when it was found.")
    rated: bool = Field(description="Whether staff had rated its source.")
    proximity: Proximity | None = Field(description="1 primary, 2 secondary or 3 tertiary.")
    open_method: bool | None = Field(description="Whether its method is open to checking.")
    similarity: float | None = Field(description="The cosine of its embedding and the claim's.")
    evidence_score: float | None = Field(
        description="From -1, against the claim, to 1. Null while the claim shows no verdict."
    )
    found_at: datetime


class Evidence(Passage, About):
    claim: str = Field(description="The claim's id.")
    number: int = Field(description="As the judges cite it: “[2]”.")


class Grounding(BaseModel):
    """How far a vote's reasons stray from what its judge was shown. Each is from 0 to 1."""

    names_missing: float
    numbers_missing: float
    unsupported: float = Field(description="A model's rating.")
    risk: float


class Vote(BaseModel):
    judge: str
    verdict: Verdict
    confidence: float
    reasoning: str
    readings: list[Reading] = Field(description="What the judge read in each passage.")
    grounding: Grounding | None
    flagged: bool = Field(description="Whether its grounding risk sends it to staff.")
    missing_context: bool


class Review(BaseModel):
    action: Action
    reason: str
    missing_context: bool
    decided_at: datetime


class TimelineEntry(BaseModel):
    url: str
    quote: str
    dated: date | None
    due: date | None
    move: Move


class SourceCheck(BaseModel):
    """What was found when the claim's page was last fetched again."""

    state: SourceState
    checked_on: date
    now_reads: str | None


class Claim(About):
    """A statement, whatever its status."""

    id: str
    page: Link
    url: str = Field(description="The page that it was said on.")
    published: date | None = Field(description="That page's date.")
    quote: str
    verified: Verified
    restatement: str | None
    headings: list[str]
    hedge: str | None
    speaker: str | None
    speaker_assumed: bool = Field(description="Whether it is speech in which no one is named.")
    place: Place | None
    kind: Kind | None
    type: ClaimType | None = Field(description=_key(ClaimType))
    theme: Theme | None = Field(description=_key(Theme))
    status: Status
    label: str = Field(description="Its verdict or status, in the site's words.")
    due: date | None
    repeat_of: str | None = Field(description="The id of the claim that counts in its place.")
    test: FixedTest | None
    evidence: list[Passage]
    votes: list[Vote]
    outcome: Outcome | None
    verdict: Verdict | None
    reason: str | None
    corroborated: bool | None = Field(description="Whether weighty, independent origins agree.")
    level: Level | None = Field(description="On the eight-level scale. Null if held or unchecked.")
    on_time: bool | None
    disagreement: bool | None
    confidence: float | None
    raw_confidence: float | None = Field(description="The judges' own, before any calibration.")
    confidence_kept: float | None = Field(
        description="What `confidence` was multiplied by, for low agreement and flagged votes."
    )
    agreement: float | None = Field(description="With a second reader, from 0 to 1.")
    held: bool = Field(description="Whether its verdict awaits a reviewer. Draw no conclusion.")
    reviewed: bool = Field(description="Whether a person gave or upheld the verdict.")
    outdated: bool = Field(description="In a report: whether it has been corrected since.")
    reviews: list[Review]
    timeline: list[TimelineEntry]
    source_check: SourceCheck | None
    dead_link: DeadLink | None
    next_check: date | None
    disclosure: Disclosure | None = Field(description="For a company's climate claim. Not scored.")


class Document(BaseModel):
    url: str
    archived_url: str | None
    title: str | None
    published: date | None
    language: str | None
    error: str | None = Field(description="Why it could not be read.")


class ReportSummary(About):
    """One edition of a report."""

    edition: int
    current: bool = Field(description="Whether it is the one that the subject's page shows.")
    page: Link
    json_url: Link
    csv_url: Link
    as_of: date
    published_at: datetime
    cause: Cause
    changed: str | None = Field(description="The id of the claim whose change brought it about.")
    method_version: str
    engine: str
    depth: str
    size: int = Field(description="How many documents were asked for.")
    seed: int
    candidates: int = Field(description="How many pages the sample was drawn from.")
    checkable_share: float | None
    scores: Scores


class Report(ReportSummary):
    """One edition, with its claims as they stood in it."""

    model_revisions: dict[str, str]
    ledger_head: str | None
    documents: list[Document]
    claims: list[Claim]


class Subject(BaseModel):
    slug: str
    name: str
    description: str | None
    wikidata_id: str | None
    aliases: list[str]
    domains: list[str]
    fictional: bool
    page: Link
    report: ReportSummary = Field(description="Its current edition.")


class Correction(About):
    claim: str = Field(description="The claim's id.")
    quote: str | None = Field(description="Null for a withdrawal.")
    verified: Verified
    action: Action
    verdict_before: Verdict | None = Field(description="Only where a verdict was corrected.")
    verdict_after: Verdict | None
    reason: str
    raised_at: datetime
    decided_at: datetime
