"""Finding and sorting the subject's statements in a language other than English."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise

from engines.interface import Question, Statement
from engines.rules.language.dates import DateMention
from engines.rules.language.foreign import amounts_in, cut_out, dates_in, figure_of, spaced
from engines.rules.language.gist import (
    Gist,
    deeds_in,
    first_deed,
    gist_of,
    is_in_glossary,
    names_in,
    terms_in,
)
from engines.rules.language.lexicon import has, pattern, table
from engines.rules.language.names import mentions_subject, subject_pattern
from engines.rules.language.sentences import Sentence, block_dates, sentences_of
from engines.speakers import speech_of
from method.grading import Bound
from method.periods import Period, spell
from method.statements import CHECKABLE, LOOKING_AHEAD, Kind, Status, status_by_date
from method.subjects import Profile
from method.terms import Ends, Figure, Shape, Stage, Terms, Timing
from sources.pages import Page, Role

_INTRODUCING_TERMS = 2
_GAP = " … "  # stands for the words that one part of a sentence leaves out
_Sort = tuple[Status, Kind | None, date | None]


def foreign_statements(page: Page, subject: Profile, as_of: date) -> Iterator[Statement]:
    language, dates = str(page.language), block_dates(page)
    on_the_day = page.published is not None and (page.published.month, page.published.day) == (4, 1)
    is_joke = has("joke", page.text if on_the_day else page.title, language)
    for speech in speech_of(page, subject):
        block = speech.block
        for sentence in sentences_of(page, block, dates[block], speech.start, speech.end):
            for words, (status, kind, due) in _sorted(sentence, language, subject, as_of):
                hedge = pattern("hedge", language).search(words) if kind in LOOKING_AHEAD else None
                said = table("across")["restatement"].format(subject=subject.name, quote=words)
                if due:
                    said = table("across")["due"].format(said=said, due=spell(due))
                asked = None
                if kind and status in CHECKABLE and not is_joke:
                    known = subject, page.url, page.title, sentence.dated, sentence.text, said
                    asked = Question(*known, kind, due, as_of, language)
                yield Statement(
                    quote=sentence.text,
                    start=sentence.start,
                    paragraph=page.text_of(block),
                    headings=block.headings,
                    restatement=said,
                    kind=kind,
                    status=Status.SATIRE if is_joke and status in CHECKABLE else status,
                    due=due,
                    hedge=hedge.group() if hedge else "",
                    speaker=speech.speaker,
                    terms=foreign_terms(asked) if asked else None,
                )


def foreign_terms(question: Question) -> Terms:
    """The thing is in the claim's own words, since nothing is translated."""
    language, clause = str(question.language), claimed_clause(question)
    gist = gist_of(clause, language, question.subject)
    lasts = question.kind in LOOKING_AHEAD and is_refraining(clause, language)
    figure = None if lasts else _figure(gist, question.kind)
    period, is_named = _period(question, clause)
    measured = " ".join(gist.spelled) if figure else ""
    return Terms(
        question.kind,
        Shape.STATE if lasts else Shape.FIGURE if figure else Shape.EVENT,
        measured or gist.undated.rstrip(".!") or question.quote,
        question.said_on,
        period,
        names=tuple(dict.fromkeys(gist.spelled_names)),
        stage=Stage.TRIAL if gist.is_lesser else Stage.FULL,
        figure=figure,
        timing=_timing(question.kind, gist, figure, is_named) if figure else Timing.OVER,
    )


def claimed_clause(question: Question) -> str:
    """The part of the quote that makes the claim, without what only explains it."""
    language, text, said_on = str(question.language), spaced(question.quote), question.said_on
    if question.kind in LOOKING_AHEAD:
        parts = (part.replace(_GAP, " ") for part in _by_deadline(text, language, said_on))
        due = (p for p in parts if deadline_in(p, language, said_on, sure=True) == question.due)
        text = planning_clause(next(due, text), language)
    core = pattern("explaining", language).split(text)[0]
    return core if deeds_in(core, language) else text


def is_refraining(clause: str, language: str) -> bool:
    """Whether it says that something is not done, or is to go on as it is."""
    return has("not_done", clause, language) or has("keeping", clause, language)


def _figure(gist: Gist, kind: Kind) -> Figure | None:
    """Its one amount or range. Beating a target is meeting it."""
    falls = "lower" in gist.deeds
    if len(gist.amounts) == 2:
        first, last = gist.amounts
        between = gist.undated[first.start + len(first.figure) : last.start]
        if not has("amount_range", between, gist.language) or first.units != last.units:
            return None
        if has("moving_from", gist.undated[: first.start], gist.language) and (
            gist.deeds & {"raise", "lower"}
        ):
            return None  # "from 20 to 50" may be a rise of 30
        ends = [figure_of(replace(first, value=a.value), falls=falls) for a in gist.amounts]
        low, high = sorted(end.low for end in ends)
        words = gist.undated[first.start : last.start] + last.text
        return replace(ends[0], low=low, high=high, words=words, ends=Ends.BOTH)
    if len(gist.amounts) != 1:
        return None
    (amount,) = gist.amounts
    if kind in LOOKING_AHEAD and amount.bound is Bound.EXACT:
        if falls and not amount.is_change:
            amount = replace(amount, bound=Bound.AT_MOST)
        elif kind is Kind.PROMISE or amount.is_change or "raise" in gist.deeds:
            amount = replace(amount, bound=Bound.AT_LEAST)
    return figure_of(amount, falls=falls)


def _period(question: Question, clause: str) -> tuple[Period | None, bool]:
    """The claim's period, and whether it is named as a whole: "in 2024", and not "by 2024"."""
    due, said_on = question.due, question.said_on
    for mention in dates_in(clause, str(question.language), said_on, ahead=due is not None):
        if mention.period and (due is None or (mention.period.last == due and not mention.link)):
            return mention.period, not mention.link
    return (Period(min(said_on or due, due), due) if due else None), False


def _timing(kind: Kind, gist: Gist, figure: Figure, is_named: bool) -> Timing:
    """A promised count of things is met on whatever day it is reached, unless it is of traffic."""
    if is_named and (kind is not Kind.PROMISE or figure.unit or "carry" in gist.deeds):
        return Timing.OVER
    return Timing.AT if kind is Kind.FACTUAL or figure.ends is Ends.BOTH else Timing.BY


def _sorted(
    sentence: Sentence, language: str, subject: Profile, as_of: date
) -> list[tuple[str, _Sort]]:
    """A plan with several deadlines is a claim for each, if each can stand by itself."""

    def sort(text: str) -> _Sort | None:
        return _Sorter(replace(sentence, text=text), language, subject).sort(as_of)

    whole = sort(sentence.text)
    if whole is None:
        return []
    parts = _by_deadline(spaced(sentence.text), language, sentence.dated) if whole[2] else []
    each = [(part, found) for part in parts if (found := sort(part.replace(_GAP, " ")))]
    deadlines = {due for _, (_, kind, due) in each if due and kind is whole[1]}
    return each if len(deadlines) == len(parts) > 1 else [(sentence.text, whole)]


def _by_deadline(text: str, language: str, said_on: date | None) -> list[str]:
    """The sentence's parts, each with one date and the verbs that they share. Empty if in doubt."""
    edges = [0]
    for one, other in pairwise(dates_in(text, language, said_on, ahead=True)):
        between = text[one.end : other.start]
        joint = pattern("joining", language).search(between)
        joint = joint or pattern("clause_break", language).search(between)
        if joint is None or has("date_range", between, language):
            return []
        edges += [one.end + joint.start(), one.end + joint.end()]
    if len(edges) == 1:
        return []
    edges.append(len(text))
    parts = [text[a:b].strip(" ,.") for a, b in zip(edges[::2], edges[1::2], strict=True)]
    whole = [_completed(part, parts[0], parts[-1], language) for part in parts]
    is_sound = all(
        terms_in(_undated(part, language), language)
        and not has("past", part, language)
        and len(deeds_in(completed, language)) == 1
        and len(dates_in(completed, language, said_on, ahead=True)) == 1
        for part, completed in zip(parts, whole, strict=True)
    )
    return whole if is_sound else []


def _completed(part: str, first: str, last: str, language: str) -> str:
    """With the first part's opening, and the verb that German keeps for the end of the last."""
    has_deed, closing = deeds_in(part, language), last.rsplit(" ", 1)[-1]
    if not has_deed and deeds_in(closing, language) and not re.search(r" [a-zäöüß]+$", part):
        part = f"{part}{_GAP}{closing}"
    marker = pattern("future", language).search(first)
    if marker is None or has("future", part, language):
        return part
    deed = None if has_deed else first_deed(first, language)
    return first[: max(marker.end(), deed.end() if deed else 0)] + _GAP + part


def _undated(text: str, language: str) -> str:
    return cut_out(text, [(m.start, m.end) for m in dates_in(text, language, None, ahead=True)])


def planning_clause(text: str, language: str) -> str:
    """The first clause with a future form, or else the whole."""
    clauses = pattern("clause_break", language).split(text)
    return next((clause for clause in clauses if has("future", clause, language)), text)


def deadline_in(text: str, language: str, said_on: date | None, *, sure: bool) -> date | None:
    """The last day of the first date ahead, or of a range. Unless `sure` that the text looks
    ahead, only a date that is wholly in the future shows that it does."""
    mentions = dates_in(text, language, said_on, ahead=sure)
    for mention, following in zip(mentions, (*mentions[1:], None), strict=False):
        period = mention.period
        if following and has("date_range", text[mention.end : following.start], language):
            continue
        if has("date_set_aside", text[: mention.start], language):
            continue
        if period is None or mention.link in ("open", "since"):
            continue
        due = period.first - timedelta(days=1) if mention.link == "before" else period.last
        if (due if sure or mention.link == "by" else period.first) > (said_on or date.min):
            return due if sure or said_on else None
    return None


class _Sorter:
    def __init__(self, sentence: Sentence, language: str, subject: Profile) -> None:
        self._sentence, self._language, self._subject = sentence, language, subject
        self._text = spaced(sentence.text)
        self._clause = planning_clause(self._text, language)

    def sort(self, as_of: date) -> _Sort | None:
        """The first rule that applies decides. None is for sentences that assert nothing much."""
        text = self._text
        if text.rstrip('"”“» )').endswith(("?", ":")) or self._sentence.block.role is Role.HEADING:
            return None
        if self._has("reporting") and not self._is_ours(text):
            return None
        if self._has("counterfactual"):
            return Status.COUNTERFACTUAL, None, None
        if self._has("political"):
            return Status.POLITICAL, Kind.PREDICTION if self._has("future") else None, None
        if self._has("condition") or self._has("recalled", self._clause):
            return None
        if plan := self._plan(as_of):
            return plan
        is_fact = self._is_fact()
        if self._has("internal") and (is_fact or self._is_ours(text)):
            return Status.INTERNAL_ONLY, Kind.FACTUAL, None
        if is_fact:
            return Status.PENDING, Kind.FACTUAL, None
        if self._has("opinion") and self._is_ours(text):
            return Status.OPINION, None, None
        return (Status.VAGUE, None, None) if self._has("vague") and self._is_ours(text) else None

    def _plan(self, as_of: date) -> _Sort | None:
        clause, language, said_on = self._clause, self._language, self._sentence.dated
        marked, done = self._has("future", clause), self._has("past", clause)
        acts = bool(deeds_in(clause, language))
        # The present tense with a date that is to come: "the depot opens in May".
        sure = marked or (acts and not done and said_on is not None and not self._is_of_now())
        may_be = marked or not done or self._has("announcing", clause)
        due = deadline_in(clause, language, said_on, sure=sure) if may_be else None
        if due is None and marked and clause != self._text and not self._has("past"):
            due = deadline_in(self._text, language, said_on, sure=True)
        listed = self._sentence.block.role in (Role.ITEM, Role.ROW) and not done
        if due is None and (marked or listed) and not self._dates():
            due = self._inherited(sure=marked)
        if due is None and not (marked and self._is_undertaking()):
            return None
        if not (acts or listed or self._is_ours(clause) or self._is_of_affairs()):
            return None
        kind = Kind.PREDICTION if self._is_of_the_world() else Kind.PROMISE
        if self._has("internal"):
            return Status.INTERNAL_ONLY, kind, due
        if not self._is_definite(acts=acts):
            return Status.OPINION if self._has("opinion") else Status.VAGUE, kind, None
        return status_by_date(due, as_of=as_of), kind, due

    def _inherited(self, *, sure: bool) -> date | None:
        """From the line that opens a list, or a heading, if it makes no plan of its own."""
        block, language = self._sentence.block, self._language
        for above in map(spaced, (block.lead_in, *reversed(block.headings))):
            ahead = sure or self._has("future", above) or self._has("plan_title", above)
            due = deadline_in(above, language, self._sentence.dated, sure=ahead)
            if due and len(terms_in(self._undated(above), language)) <= _INTRODUCING_TERMS:
                return due
        return None

    def _is_undertaking(self) -> bool:
        """With no date, a future form mostly explains how a thing works."""
        clause = self._clause
        is_past = self._has("past", clause) and not self._has("intending", clause)
        explains = self._has("reader") or self._has("describing", clause) or self._is_of_now()
        return self._is_ours(clause) and not (explains or is_past)

    def _is_of_affairs(self) -> bool:
        """As against "in autumn the days will draw in"."""
        text, language = self._undated(self._clause), self._language
        named = names_in(text, language) or any(map(is_in_glossary, terms_in(text, language)))
        dated = any(not mention.relative or mention.link == "by" for mention in self._dates())
        return bool(named or dated or amounts_in(text, language) or self._has("outside"))

    def _is_of_now(self) -> bool:
        """As in "since 2019", or "we employ 300 people this year"."""
        day, mentions = self._sentence.dated or date.min, self._dates()
        running = any(m.period and m.period.first <= day <= m.period.last for m in mentions)
        counts = bool(amounts_in(self._clause, self._language)) and not self._has("future")
        by = any(mention.link == "by" for mention in mentions)
        return any(m.link == "since" for m in mentions) or (running and counts and not by)

    def _is_of_the_world(self) -> bool:
        clause = self._clause
        if self._has("another_firm", self._undated(clause)):
            return True
        if self._has("forecasting"):
            view = pattern("forecasting", self._language).split(self._text)[-1]
            return self._has("outside", view) or not (
                self._is_ours(self._text.split(",")[-1] if "," in self._text else "")
                or deeds_in(view, self._language) & {"open", "build", "start", "close"}
            )
        return self._has("outside", clause) and not self._is_ours(clause)

    def _is_definite(self, *, acts: bool) -> bool:
        text = self._undated(self._clause)
        if amounts_in(text, self._language) or names_in(text, self._language):
            return True
        soft = self._has("vague", text) or self._has("opinion", text)
        return bool(terms_in(text, self._language)) and (acts or not soft)

    def _is_fact(self) -> bool:
        """A fact needs a handle that a record could be matched on: an amount, a date or a name."""
        text, language = self._text, self._language
        if self._has("reader") or self._has("doubtful") or self._has("intending"):
            return False
        today = self._sentence.dated or date.max
        if any(m.period and m.period.first > today and m.link != "until" for m in self._dates()):
            return False
        plain = self._undated(text)
        named, ours = bool(names_in(plain, language)), self._is_ours(text)
        dated = any(mention.period and not mention.relative for mention in self._dates())
        if any(any(map(str.isdigit, amount.figure)) for amount in amounts_in(text, language)):
            return ours or named or dated
        is_deed = self._has("past") and bool(deeds_in(text, language))
        return (dated and (ours or named) and not self._has("opinion")) or (
            is_deed and ours and (named or bool(self._dates()))
        )

    def _dates(self) -> list[DateMention]:
        return dates_in(self._clause, self._language, self._sentence.dated, ahead=False)

    def _undated(self, text: str) -> str:
        """Without dates, and without the subject's name."""
        return subject_pattern(self._subject).sub("it", _undated(text, self._language))

    def _is_ours(self, text: str) -> bool:
        named = mentions_subject(text, self._subject)
        return named or self._has("first_person", text) or self._has("the_firm", text)

    def _has(self, name: str, text: str | None = None) -> bool:
        return has(name, self._text if text is None else text, self._language)
