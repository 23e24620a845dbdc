"""What a clause's grammar says became of a thing, and when."""

import re
from datetime import date
from enum import Enum

from engines.interface import Passage
from engines.rules.language import verbs
from engines.rules.language.clauses import find_deed, heart_of, in_the_past, main_verb
from engines.rules.language.dates import DateMention, firm_dates
from engines.rules.language.lexicon import has, pattern, words
from engines.rules.language.terms import stem, tokens
from engines.rules.reading.frames import Frame
from method import periods
from method.periods import Period

_CENTRAL = 0.7  # of the key terms in a clause, the share that must be in its heart
_DENIED_WORDS = 6
_LEAD = 500  # characters: how far into a page "now" still means "as of this announcement"


class Event(Enum):
    """The values are how a judge's reasons describe a passage."""

    DONE = "reports it as done"
    IN_PLACE = "speaks of it as existing"
    LESSER = "reports an early stage of it"
    AHEAD = "speaks of it as a plan"
    NOT_DONE = "denies that it was done"
    PUT_OFF = "reports a delay"
    CANCELLED = "reports a cancellation"

    @property
    def happened(self) -> bool:
        return self in (Event.DONE, Event.IN_PLACE)


def read_event(frame: Frame, clause: str, sentence: str, dated: date | None) -> Event | None:
    """None if the grammar doesn't say. The first rule that applies decides."""
    if frame.tells_of_a_plan and has("announcement", clause):
        return Event.DONE
    future = find_deed(clause)
    if future and has("wishing", future.marker):
        return None
    if setback := _setback(frame, clause, sentence):
        return None if has("doubtful", clause) else setback
    if future and not re.search(r"\bnow\b", future.marker) and _governs(frame, future.doer, clause):
        return Event.AHEAD
    if has("ahead", clause) or _is_dated_ahead(clause, dated):
        return Event.AHEAD
    if has("doubtful", clause):
        return None
    if has("release_notes", clause) or _heralds(clause):
        return Event.DONE
    if has("announcement", clause) or in_the_past(clause) or _is_dated_entry(clause):
        return Event.DONE
    return Event.IN_PLACE if has("in_place", clause) else None


def _setback(frame: Frame, clause: str, sentence: str) -> Event | None:
    future = find_deed(clause)
    # In "the shop never opened, and the plan was dropped", the second clause is about the first.
    scope = sentence if has("not_done", clause) else clause
    if _asserts("cancelled", scope) and not frame.ends_something and not future:
        return Event.CANCELLED
    if frame.ends_something and has("still_going", clause):
        return Event.NOT_DONE
    if _asserts("put_off", clause):
        return Event.PUT_OFF
    denies = has("not_done", clause) or (future is not None and future.negated)
    about_a_setback = has("cancelled", clause) or has("put_off", clause)
    # "It does not offer the service" is what a promise to end the service would lead to.
    if denies and not about_a_setback and (not frame.ends_something or _ends(clause)):
        return Event.NOT_DONE
    return None


def _asserts(name: str, text: str) -> bool:
    found = pattern(name).search(text)
    if found is None:
        return False
    return not has("denial", text[max(found.start() - 25, 0) : found.start()])


def _ends(clause: str) -> bool:
    plain = {verbs.base(word) for word in tokens(clause)}
    return bool(plain & words("ending_verbs")) or has("ending", clause)


def _governs(frame: Frame, before: str, clause: str) -> bool:
    """Whether the future form is about the claim's thing, not an afterthought to a past deed."""
    return not (in_the_past(before) and frame.keys.found_in(before) >= frame.keys.found_in(clause))


def _is_dated_ahead(clause: str, dated: date | None) -> bool:
    mentions = firm_dates(clause, dated, ahead=False)
    later = [m for m in mentions if dated and m.period and m.period.first > dated]
    return bool(later) and not in_the_past(clause)


def _heralds(text: str) -> bool:
    """A headline such as "Introducing the night train". With a date in it, it may be a plan."""
    is_headline = has("heralding", text) and not text.endswith(".")
    return is_headline and not firm_dates(text, None, ahead=True)


def _is_dated_entry(clause: str) -> bool:
    """A line of a chronology or a table: "3 May 2020: the bridge opens"."""
    mentions = firm_dates(clause, None, ahead=False)
    dated = bool(mentions) and mentions[0].period is not None
    return dated and (" | " in clause or clause[mentions[0].end :].startswith((":", " -", " –")))


def is_the_deed(frame: Frame, clause: str, event: Event | None) -> bool:
    """Whether the clause's verb is the claim's deed. Opening a route, closing it and discussing
    it all have the same key terms."""
    if event is None:
        return False
    if event in (Event.CANCELLED, Event.PUT_OFF):
        return True
    if event is Event.DONE and has("release_notes", clause):
        return _ends(clause) == frame.ends_something
    if event is Event.NOT_DONE:
        return _denies_the_deed(frame, clause)
    if has("paperwork", heart_of(clause)) and not has("paperwork", frame.question.quote):
        return False
    if frame.tells_of_a_plan:
        return has("announcement", clause)
    return _has_the_deed_at_heart(frame, clause, event)


def _has_the_deed_at_heart(frame: Frame, clause: str, event: Event) -> bool:
    if _heralds(clause):
        return not frame.ends_something and not _ends(clause)
    deed = find_deed(clause) if event is Event.AHEAD else None
    shares = [frame.keys.share(frame.keys.found_in(text)) for text in (heart_of(clause), clause)]
    if shares[0] < _CENTRAL * shares[1] or (event is Event.AHEAD and deed is None):
        return False
    verb = deed.verb if deed else main_verb(clause)
    if frame.ends_something:
        return _ends(clause)
    if verb in words("ending_verbs") or has("ending", clause):
        return False
    if verb is None or stem(verb) in frame.keys.weights or verb in words("delivery_verbs"):
        return True
    return verb == "be" if deed else has("in_place", clause)


def _denies_the_deed(frame: Frame, clause: str) -> bool:
    """ "The bridge has not opened" denies it; "the bridge is not pretty" does not."""
    denial = pattern("not_done").search(clause)
    following = tokens(clause[denial.start() :])[:_DENIED_WORDS] if denial else []
    deeds = {verbs.base(word) for word in following if word not in words("auxiliaries")}
    if denial is None:
        future = find_deed(clause)
        return future is None or future.verb in words("delivery_verbs") | {frame.verb, "be"}
    if has("relative_opening", clause[: denial.start()].rstrip()):
        return False
    if has("plainly_undone", clause) or deeds & words("delivery_verbs"):
        return True
    return frame.verb in deeds or has("in_place", "is " + " ".join(following[2:]))


def read_timing(
    passage: Passage, clause: str, event: Event | None
) -> tuple[Period | None, date | None]:
    """The event's own date, if the passage gives one, and the last day that it speaks for."""
    if event is Event.NOT_DONE:
        return None, _undone_until(passage, clause)
    looks_ahead = event in (Event.AHEAD, Event.PUT_OFF)
    if not looks_ahead and has("looking_back", clause):
        return None, passage.dated
    # In "we opened it today, as announced in May", the date by the deed is the one that counts.
    mentions = firm_dates(pattern("as_announced").sub("", clause), passage.dated, ahead=looks_ahead)
    if not mentions and not looks_ahead:
        opening = firm_dates(passage.quote, passage.dated, ahead=False)[:1]
        mentions = tuple(mention for mention in opening if mention.start == 0)
    # A row's later dates are about something else, such as when support ends.
    mentions = mentions[:1] if " | " in clause else mentions
    placed = [m.period for m in mentions if m.period and not _means_nowadays(m, clause)]
    latest = passage.dated or date.max
    if looks_ahead:
        return max(placed, key=lambda period: period.first, default=None), passage.dated
    if by := [m.period.last for m in mentions if m.period and m.link in ("by", "before", "until")]:
        return None, min(*by, latest)
    if placed:
        first = min(period.first for period in placed)
        last = min(max(period.last for period in placed), latest)
        return Period(first, max(first, last)), passage.dated or last
    announced = periods.day(passage.dated) if passage.dated and is_news(passage) else None
    return announced, passage.dated


def _means_nowadays(mention: DateMention, clause: str) -> bool:
    today = has("today", clause[mention.start : mention.end])
    return today and not (has("announcement", clause) or in_the_past(clause))


def _undone_until(passage: Passage, clause: str) -> date | None:
    """The words "it has not been built" speak for today; "it was not built" only for a date."""
    dates = firm_dates(passage.quote, passage.dated, ahead=False)
    said = max((mention.period.last for mention in dates if mention.period), default=None)
    if said and passage.dated:
        said = min(said, passage.dated)
    return said if has("was_undone", clause) else passage.dated or said


def is_news(passage: Passage) -> bool:
    """Whether the passage announces the event, so that the page's date is the event's."""
    leads = passage.start < _LEAD and passage.published is not None
    text = passage.quote
    is_headline = passage.published is not None and text == passage.title
    announces = is_headline or has("announcement", text) or has("release_notes", text)
    return announces or (leads and has("now_in_place", text))
