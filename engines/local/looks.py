"""What plain code can see in a passage, for one claim: whose deed, which stage, when, how much.

Every judge starts from this, so none of them compares dates or numbers by feel.
"""

import re
from dataclasses import dataclass
from datetime import date
from enum import Enum, auto
from functools import lru_cache

from engines.interface import Passage
from engines.local.clauses import find_deed, first_verb, in_the_past, split_clauses
from engines.local.dates import Mention, find_dates, without_dates
from engines.local.frames import Frame, frames_of
from engines.local.lexicon import has, pattern
from engines.local.names import mentions_subject, proper_names, subject_pattern
from engines.local.numbers import Quantity, find_quantities
from engines.local.terms import stem, stems, tokens
from method import periods
from method.periods import Period
from method.statements import Kind
from method.subjects import Relation

_LEAD = 500  # characters: how far into a page "now" still means "as of this announcement"


class Event(Enum):
    DONE = auto()
    IN_PLACE = auto()
    LESSER = auto()
    AHEAD = auto()
    NOT_DONE = auto()
    PUT_OFF = auto()
    CANCELLED = auto()

    @property
    def happened(self) -> bool:
        return self in (Event.DONE, Event.IN_PLACE)


@dataclass(frozen=True)
class Look:
    """`event` is what the grammar of `clause` says, if it says anything.

    `coverage` is the share of the claim's key terms that the passage has, and `direct` the share
    in the clause itself. `when` is the date of the event, where the passage gives one, and `seen`
    the latest day that the passage can be describing.
    """

    passage: Passage
    clause: str
    event: Event | None
    coverage: float
    direct: float
    when: Period | None
    seen: date | None
    is_lesser: bool
    amount: Quantity | None


@lru_cache(maxsize=4096)
def look_at(frame: Frame, passage: Passage) -> Look | None:
    """None if the passage can't be about this claim, whatever it says."""
    text = passage.quote
    if text.rstrip('"”)').endswith("?") or has("addressed_to_machine", text):
        return None
    clause = _main_clause(frame, text, passage.dated)
    direct = frame.keys.found_in(clause)
    around = frame.keys.found_in(surroundings(passage))
    if _is_another_thing(frame, around) or _is_another_doer(frame, passage, clause):
        return None
    event = _event(frame, clause, text, passage.dated)
    when, seen = _timing(passage, clause, event)
    if _is_too_early(frame, event, when, seen):
        return None
    stages = _stages(clause) - _stages(f"{frame.question.restatement} {frame.topic}")
    by_hand = passage.match is None or len(frames_of(frame.question)) > 1
    return Look(
        passage,
        clause,
        event,
        coverage=frame.keys.share(direct, around) if by_hand else passage.match or 0,
        direct=frame.keys.share(direct),
        when=when,
        seen=seen,
        is_lesser=bool(stages),
        amount=_amount(frame, text),
    )


def surroundings(passage: Passage) -> str:
    return f"{passage.quote} {passage.context} {passage.title}"


def _main_clause(frame: Frame, text: str, dated: date | None) -> str:
    """The clause with most of the claim in it. One that says what happened counts double."""

    def fit(clause: str) -> float:
        share = frame.keys.share(frame.keys.found_in(clause))
        return share * (2 if _event(frame, clause, clause, dated) else 1)

    return max(split_clauses(text) or [text], key=fit)


def _stages(text: str) -> set[str]:
    return {
        stem(tokens(found.group())[0])
        for found in pattern("lesser_stage").finditer(re.sub(r"(?<=[a-z])\d", "", text))
    }


def _is_another_thing(frame: Frame, around: set[str]) -> bool:
    """A claim about version 2 is not settled by a passage that lacks it, or speaks of version 3."""
    labels = frame.keys.labels
    return bool(labels) and not labels & around


def _is_another_doer(frame: Frame, passage: Passage, clause: str) -> bool:
    subject = frame.question.subject
    told = pattern("reporting").sub("", without_dates(clause))
    verb = first_verb(told)
    doer = told[: verb.start()] if verb else ""
    strangers = [n for n in proper_names(doer) if not frame.keys.found_in(n)]
    named = mentions_subject(passage.quote, subject)
    if (
        strangers
        and frame.ours
        and not mentions_subject(told, subject)
        and not frame.keys.found_in(doer)
    ):
        return True
    if passage.relation is not Relation.INDEPENDENT or frame.question.kind is Kind.PREDICTION:
        return False
    if has("first_person", doer) and not named:
        return True
    has_its_names = frame.keys.names and frame.keys.names <= frame.keys.found_in(passage.quote)
    nearby = mentions_subject(f"{passage.context} {passage.title}", subject)
    about_others = not frame.ours and not mentions_subject(frame.question.restatement, subject)
    return not (named or nearby or (has_its_names and (about_others or verb is not None)))


def _event(frame: Frame, clause: str, sentence: str, dated: date | None) -> Event | None:
    """The first rule that applies decides."""
    future = find_deed(clause)
    if future and has("wishing", future.marker):
        return None
    if has("cancelled", sentence) and not frame.ends_something and not future:
        return (
            None if has("doubtful", clause) or _negates("cancelled", sentence) else Event.CANCELLED
        )
    if has("put_off", clause):
        return None if has("doubtful", clause) or _negates("put_off", clause) else Event.PUT_OFF
    if has("not_done", clause) or (future and future.negated):
        return None if frame.ends_something or has("doubtful", clause) else Event.NOT_DONE
    if future and not re.search(r"\bnow\b", future.marker) and _governs(frame, future.doer, clause):
        return Event.AHEAD
    if has("ahead", clause) or _is_dated_ahead(clause, dated):
        return Event.AHEAD
    if has("doubtful", clause):
        return None
    if has("announcement", clause) or in_the_past(clause) or _is_dated_entry(clause):
        return Event.DONE
    return Event.IN_PLACE if has("in_place", clause) else None


def _negates(name: str, text: str) -> bool:
    found = pattern(name).search(text)
    return found is not None and has("denial", text[max(found.start() - 25, 0) : found.start()])


def _governs(frame: Frame, before: str, clause: str) -> bool:
    """Whether the future form is about the claim's thing, not an afterthought to a past deed."""
    return not (in_the_past(before) and frame.keys.found_in(before) >= frame.keys.found_in(clause))


def _is_dated_ahead(clause: str, dated: date | None) -> bool:
    mentions = find_dates(clause, dated, ahead=False)
    later = [m for m in mentions if dated and m.period and m.period.first > dated]
    return bool(later) and not in_the_past(clause)


def _is_dated_entry(clause: str) -> bool:
    """A line of a chronology or a table: "3 May 2020: the bridge opens"."""
    mentions = find_dates(clause, None, ahead=False)
    dated = bool(mentions) and mentions[0].period is not None
    return dated and (" | " in clause or clause[mentions[0].end :].startswith((":", " -", " –")))


def _timing(
    passage: Passage, clause: str, event: Event | None
) -> tuple[Period | None, date | None]:
    looks_ahead = event in (Event.AHEAD, Event.PUT_OFF)
    mentions = find_dates(clause, passage.dated, ahead=looks_ahead)
    if not mentions and not looks_ahead:
        mentions = find_dates(passage.quote, passage.dated, ahead=False)[:1]
        mentions = tuple(m for m in mentions if m.start == 0)
    mentions = mentions[:1] if " | " in clause else mentions
    placed = [m.period for m in mentions if m.period]
    if looks_ahead:
        return max(placed, key=lambda period: period.first, default=None), passage.dated
    if event is Event.NOT_DONE:
        return None, _undone_until(passage, clause, mentions)
    by = [m.period.last for m in mentions if m.period and m.link in ("by", "before", "until")]
    if by:
        return None, min([*by, passage.dated or date.max])
    if placed:
        last = min(max(period.last for period in placed), passage.dated or date.max)
        first = min(period.first for period in placed)
        return Period(first, max(first, last)), passage.dated or last
    return (
        periods.day(passage.dated) if passage.dated and _is_news(passage) else None
    ), passage.dated


def _undone_until(passage: Passage, clause: str, mentions: tuple[Mention, ...]) -> date | None:
    """ "It was not built in 2020" speaks for 2020 alone; "it has not been built" for today."""
    said = [
        m.period.last for m in find_dates(passage.quote, passage.dated, ahead=False) if m.period
    ]
    if mentions and not has("still_undone", passage.quote):
        return min(max(said, default=date.min), passage.dated or date.max)
    return passage.dated or max(said, default=None)


def _is_news(passage: Passage) -> bool:
    """Whether the passage announces the event, so that the page's date is the event's."""
    return has("announcement", passage.quote) or (
        passage.start < _LEAD
        and passage.published is not None
        and has("now_in_place", passage.quote)
    )


def _is_too_early(
    frame: Frame, event: Event | None, when: Period | None, seen: date | None
) -> bool:
    """Nothing from before a plan was stated can show what became of it."""
    said_on = frame.question.said_on
    if not frame.looks_ahead:
        return False
    if seen is None:
        return True
    return said_on is not None and (seen < said_on or (when is not None and when.last < said_on))


def _amount(frame: Frame, text: str) -> Quantity | None:
    """The passage's figure for what the claim counts. Two candidates would be a guess."""
    claimed = frame.quantity
    alike = [q for q in find_quantities(text) if claimed and q.measures_same_as(claimed)]
    if frame.looks_ahead and claimed and len(alike) > 1:
        alike = [q for q in alike if q.value == claimed.value]
    return alike[0] if len(alike) == 1 else None
