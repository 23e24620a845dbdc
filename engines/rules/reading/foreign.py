"""Finding and sorting the subject's statements in a language other than English."""

from collections.abc import Iterator
from datetime import date, timedelta

from engines.interface import Statement
from engines.rules.language.dates import DateMention, spell
from engines.rules.language.foreign import amounts_in, cut_out, dates_in, spaced
from engines.rules.language.gist import deeds_in, is_in_glossary, names_in, terms_in
from engines.rules.language.lexicon import has, pattern, table
from engines.rules.language.names import mentions_subject, subject_pattern
from engines.rules.language.sentences import Sentence, block_dates, sentences_of
from engines.speakers import speech_of
from method.statements import CHECKABLE, LOOKING_AHEAD, Kind, Status, status_by_date
from method.subjects import Profile
from sources.pages import Page, Role

_INTRODUCING_TERMS = 2
_Sort = tuple[Status, Kind | None, date | None]


def foreign_statements(page: Page, subject: Profile, as_of: date) -> Iterator[Statement]:
    language, dates = str(page.language), block_dates(page)
    on_the_day = page.published is not None and (page.published.month, page.published.day) == (4, 1)
    is_joke = has("joke", page.text if on_the_day else page.title, language)
    for speech in speech_of(page, subject):
        block = speech.block
        for sentence in sentences_of(page, block, dates[block], speech.start, speech.end):
            sort = _Sorter(sentence, language, subject).sort(as_of)
            if sort is None:
                continue
            status, kind, due = sort
            looks_ahead = kind in LOOKING_AHEAD
            hedge = pattern("hedge", language).search(sentence.text) if looks_ahead else None
            said = table("across")["restatement"].format(subject=subject.name, quote=sentence.text)
            yield Statement(
                quote=sentence.text,
                start=sentence.start,
                paragraph=page.text_of(block),
                headings=block.headings,
                restatement=table("across")["due"].format(said=said, due=spell(due))
                if due
                else said,
                kind=kind,
                status=Status.SATIRE if is_joke and status in CHECKABLE else status,
                due=due,
                hedge=hedge.group() if hedge else "",
                speaker=speech.speaker,
            )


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
        spans = [(m.start, m.end) for m in dates_in(text, self._language, None, ahead=True)]
        return subject_pattern(self._subject).sub("it", cut_out(text, spans))

    def _is_ours(self, text: str) -> bool:
        named = mentions_subject(text, self._subject)
        return named or self._has("first_person", text) or self._has("the_firm", text)

    def _has(self, name: str, text: str | None = None) -> bool:
        return has(name, self._text if text is None else text, self._language)
