"""A promise's timeline: each time that the subject spoke of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from engines.interface import Mention, Question
from engines.origins import is_copy
from engines.rules.language.lexicon import pattern
from engines.rules.language.sentences import Sentence, block_dates
from engines.rules.linking.deliveries import delivered_in
from engines.rules.linking.moves import move_between
from engines.rules.linking.promises import Promise, is_amended_by, is_one_matter, promise_of
from engines.rules.linking.sayings import sayings_on, sentences_on
from engines.rules.reading.plans import may_have_a_deadline
from engines.rules.reading.statements import statements_in
from method.statements import CHECKABLE, Kind
from method.timelines import Move
from sources.pages import Page


@dataclass(frozen=True)
class _Entry:
    page: Page
    start: int
    dated: date
    promise: Promise

    @property
    def due(self) -> date:
        return self.promise.question.due or self.dated


def trace_promise(question: Question, source: Page, pages: Sequence[Page]) -> list[Mention]:
    own = _own_entry(question, source)
    if own is None:
        return []
    pages = [source, *(page for page in pages if page.url != source.url)]
    sayings = [
        (page, sentence)
        for page, sentence in sayings_on(own.promise.things[0], question.subject, pages)
        if sentence.dated and sentence.dated <= question.as_of
    ]
    alike = [
        entry
        for page, sentence in sayings
        for entry in _promised_in(page, sentence, question)
        if is_one_matter(own.promise, entry.promise)
    ]
    amending = list(_amendments(own, pages))
    # A notice leads to the promise that it amends, and that to the other notices.
    amending += [
        e for body in amending[:1] if body.dated < own.dated for e in _amendments(body, pages)
    ]
    others = [
        entry
        for entry in (*alike, *amending)
        if (entry.page.url, entry.start) != (source.url, own.start)
    ]
    own, others = _as_first_said(own, others), [_as_first_said(e, [own, *others]) for e in others]
    entries = _of_one_stage(own, _once_each(own, others))
    entries, delivery = _up_to_delivery(own, entries, sayings)
    mentions = [*_mentions(entries), *filter(None, [delivery])]
    return mentions if len(mentions) > 1 else []


def _own_entry(question: Question, source: Page) -> _Entry | None:
    start = source.text.find(question.quote)
    dates = (day for block, day in block_dates(source).items() if block.start <= start < block.end)
    dated = next(dates, None)
    if dated is None or question.kind is not Kind.PROMISE:
        return None
    return _Entry(source, start, dated, promise_of(replace(question, said_on=dated)))


def _promised_in(page: Page, sentence: Sentence, like: Question) -> Iterator[_Entry]:
    quote = sentence.text
    if moved := pattern("postponement").match(quote):
        thing, when = filter(None, moved.groups())
        sentence = replace(sentence, text=f"{thing} is planned for {when}")
    if sentence.dated is None or not may_have_a_deadline(sentence, page.title):
        return
    for said in statements_in(page, like.subject, [(sentence, "")], like.as_of):
        if said.kind is Kind.PROMISE and said.status in CHECKABLE:
            question = replace(
                like,
                url=page.url,
                title=page.title,
                said_on=sentence.dated,
                quote=quote,
                restatement=said.restatement,
                due=said.due,
            )
            yield _Entry(page, said.start, sentence.dated, promise_of(question))


def _amendments(own: _Entry, pages: Sequence[Page]) -> Iterator[_Entry]:
    """On any revision of its page: the notices that amend it, or else what it amends."""
    question, published = own.promise.question, own.page.published
    is_notice = own.dated != published
    for page in pages:
        if published is None or page.published != published or not is_copy(page, own.page):
            continue
        for sentence in sentences_on(page, question.subject):
            if (sentence.dated != published) == is_notice:
                continue
            for entry in _promised_in(page, sentence, question):
                body, notice = (entry, own) if is_notice else (own, entry)
                in_order = body.dated < notice.dated <= question.as_of
                if in_order and is_amended_by(body.promise, notice.promise):
                    yield entry


def _as_first_said(entry: _Entry, others: Sequence[_Entry]) -> _Entry:
    """A page that gives the same date as its own later notice was rewritten on the notice's day."""
    notices = [
        other.dated
        for other in others
        if other.page.url == entry.page.url and other.due == entry.due and other.dated > entry.dated
    ]
    rewritten = notices and entry.dated == entry.page.published
    return replace(entry, dated=min(notices)) if rewritten else entry


def _once_each(own: _Entry, others: Sequence[_Entry]) -> list[_Entry]:
    """One entry a day, since nothing says which of two came first, and one for a reprinted text."""
    kept = [own]
    for entry in sorted(
        others, key=lambda e: (e.dated, e.promise.stages != own.promise.stages, e.due)
    ):
        if not any(entry.dated == other.dated or _is_reprint(entry, other) for other in kept):
            kept.append(entry)
    return sorted(kept, key=lambda entry: entry.dated)


def _is_reprint(entry: _Entry, of: _Entry) -> bool:
    same_words = entry.promise.question.quote == of.promise.question.quote
    return same_words and is_copy(entry.page, of.page)


def _of_one_stage(own: _Entry, entries: Sequence[_Entry]) -> list[_Entry]:
    """A trial is another promise, unless it is offered for no sooner than the real thing."""
    kept: list[_Entry] = []
    for entry in entries:
        stages, last = entry.promise.stages, kept[-1] if kept else None
        stands_in = last and not last.promise.stages and entry.due >= last.due >= entry.dated
        if not stages or stands_in or (last and last.promise.stages == stages):
            kept.append(entry)
    return kept if own in kept else [e for e in entries if e.promise.stages == own.promise.stages]


def _up_to_delivery(
    own: _Entry, entries: list[_Entry], sayings: Sequence[tuple[Page, Sentence]]
) -> tuple[list[_Entry], Mention | None]:
    """What is promised after a delivery is the next of its kind."""
    for page, sentence in sorted(sayings, key=lambda s: (s[1].dated, s[0].url, s[1].start)):
        before = [entry for entry in entries if sentence.dated and entry.dated < sentence.dated]
        # A page that makes the promise again has not delivered it, whatever its headline.
        repeats = any((e.page.url, e.dated) == (page.url, sentence.dated) for e in entries)
        if not before or repeats or sentence.dated is None:
            continue
        done = delivered_in(own.promise, sentence, since=before[0].dated, due=before[-1].due)
        if done is None:
            continue
        before = [entry for entry in before if entry.dated <= done.last]
        if own in before:
            told = Mention(
                page.url, sentence.text, sentence.start, sentence.dated, None, Move.DELIVERED
            )
            return before, told
        entries = entries[len(before) :]
    return entries, None


def _mentions(entries: Sequence[_Entry]) -> Iterator[Mention]:
    for before, entry in zip((None, *entries), entries, strict=False):
        promise = entry.promise
        move = move_between(before.promise.terms, promise.terms) if before else Move.MADE
        yield Mention(
            entry.page.url,
            promise.question.quote,
            entry.start,
            entry.dated,
            promise.question.due,
            move,
        )
