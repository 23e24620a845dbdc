"""Finding the subject's statements on an English page, and sorting them by kind and status."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from engines.interface import Question, Statement
from engines.local.claims import Part, parts_of
from engines.local.readers import Answer, Reader, Text
from engines.local.terms import terms_of
from engines.rules.language.dates import DateMention, find_dates
from engines.rules.language.financial_years import year_end_of
from engines.rules.language.lexicon import has, pattern
from engines.rules.language.names import mentions_subject
from engines.rules.language.sentences import Sentence
from engines.rules.language.terms import stems
from engines.rules.reading.restating import restate, split_topic
from engines.rules.reading.spoken import spoken_sentences
from method.disclosure import Topic, topic_of
from method.periods import Period, add_months, months, spell
from method.statements import CHECKABLE, Kind, Status, status_by_date
from method.subjects import Profile
from method.terms import Terms
from sources.pages import Page, Role

_AHEAD = ("promise", "promise*", "prediction", "prediction*")
_SURE_ENOUGH = 0.3  # that a sentence is a claim. One that is not will only end unresolvable
_WORTH_REREADING = 0.1
_FORECASTER_S_ODDS = 8  # on a page of forecasts, "is expected to" is seldom a promise
_LOOK_BACK = 12  # sentences in which guidance may have named its period
_STATUSES = {
    "vague": Status.VAGUE,
    "opinion": Status.OPINION,
    "counterfactual": Status.COUNTERFACTUAL,
    "internal": Status.INTERNAL_ONLY,
    "political": Status.POLITICAL,
}


@dataclass(frozen=True)
class _Said:
    page: Page
    subject: Profile
    year_end: int | None
    sentence: Sentence
    speaker: str
    answer: Answer
    earlier: Sequence[Sentence]
    odds: float = 1  # by how much a promise must be likelier than a prediction


def read_statements(
    quick: Reader, close: Reader, page: Page, subject: Profile, as_of: date
) -> list[Statement]:
    """`quick` reads every sentence, and `close` reads again those that may be dated plans."""
    spoken = [pair for pair in spoken_sentences(page, subject) if _may_state(pair[0])]
    sentences = [sentence for sentence, _ in spoken]
    texts = [Text(each.text, _context(each)) for each in sentences]
    year_end = year_end_of(page, subject)
    said = [
        _Said(page, subject, year_end, *spoken[at], answer, sentences[max(at - _LOOK_BACK, 0) : at])
        for at, answer in enumerate(quick.read(texts))
    ]
    again = [at for at, each in enumerate(said) if _may_be_a_dated_plan(each, as_of)]
    answers = close.read([texts[at] for at in again])
    odds = _FORECASTER_S_ODDS if _are_forecasts(answers) else 1
    for at, answer in zip(again, answers, strict=True):
        said[at] = replace(said[at], answer=answer, odds=odds)
    found = [statement for each in said for statement in _statements(each, as_of)]
    if _is_joke(page):
        return [replace(s, status=Status.SATIRE) if s.status in CHECKABLE else s for s in found]
    return found


def _are_forecasts(answers: Sequence[Answer]) -> bool:
    forecasts = sum(answer.share("prediction", "prediction*") for answer in answers)
    return forecasts > 2 + sum(answer.share("promise", "promise*") for answer in answers)


def _may_be_a_dated_plan(said: _Said, as_of: date) -> bool:
    return said.answer.share(*_AHEAD) >= _WORTH_REREADING and any(
        _plan(said, part, as_of).due for part in _parts(said, ahead=True)
    )


def read_terms(reader: Reader, question: Question) -> Terms:
    """For a claim that came with no terms. Its kind and its due date stand as they are given."""
    text, topic = split_topic(question.restatement or question.quote)
    (answer,) = reader.read([Text(text)])
    said_on, due = question.said_on, question.due
    parts = parts_of(
        text, answer, said_on=said_on, year_end=question.subject.year_end, ahead=bool(due)
    )
    dated = {period.last: part for part in parts[::-1] if (period := _period(part.when))}
    part = dated.get(due, parts[0]) if due else parts[0]
    period = _period(part.when)
    if due and due not in dated:
        period, part = Period(min(said_on or due, due), due), replace(part, when=None)
    return terms_of(
        part,
        question.kind,
        question.subject,
        said_on=said_on,
        when=part.when,
        period=period,
        is_lasting=_is_lasting(answer, part),
        topic=topic,
    )


def _may_state(sentence: Sentence) -> bool:
    text = sentence.text.rstrip("\"”’')")
    is_a_title = sentence.block.role is Role.HEADING and not has("will", text)
    return not is_a_title and not text.endswith("?") and len(stems(text)) >= 2


def _context(sentence: Sentence) -> str:
    """An item or a row may make sense only under what it hangs from."""
    block = sentence.block
    hangs = block.role in (Role.ITEM, Role.ROW) and not sentence.previous
    return (block.lead_in or "".join(block.headings[-1:]))[-150:] if hangs else ""


def _statements(said: _Said, as_of: date) -> Iterator[Statement]:
    answer, text = said.answer, said.sentence.text
    label = max(answer.labels, key=answer.labels.__getitem__)
    ahead, fact = answer.share(*_AHEAD), answer.share("fact")
    if has("political", text) or label in ("political", "counterfactual", "internal"):
        status = Status.POLITICAL if has("political", text) else _STATUSES[label]
        yield _statement(said, Part(text, "", None), None, status)
        return
    if ahead >= _SURE_ENOUGH:
        plans = [_plan(said, part, as_of) for part in _parts(said, ahead=True)]
        dated = [plan for plan in plans if plan.due]
        if ahead >= fact if dated else fact < _SURE_ENOUGH / 2 < ahead / 2:
            yield from dated or plans[:1]
            return
    if fact >= _SURE_ENOUGH * (1 - ahead) or _is_climate_standing(said):
        (part,) = _parts(said, ahead=False)
        period = part.when.period if part.when else None
        yield _statement(said, part, Kind.FACTUAL, Status.PENDING, part.when, period)
    elif label in _STATUSES or topic_of(text) not in (None, Topic.OTHER):
        yield _statement(said, Part(text, "", None), None, _STATUSES.get(label, Status.VAGUE))


def _parts(said: _Said, *, ahead: bool) -> list[Part]:
    text, said_on = said.sentence.text, said.sentence.dated
    return parts_of(text, said.answer, said_on=said_on, year_end=_year_end(said), ahead=ahead)


def _year_end(said: _Said) -> int | None:
    """A forecaster's "second half" is the calendar's, whenever its own year ends."""
    is_a_forecast = said.answer.share("prediction", "prediction*") > 0.5
    return None if is_a_forecast else said.year_end


def _plan(said: _Said, part: Part, as_of: date) -> Statement:
    share = said.answer.share
    is_ours = share("promise", "promise*") >= said.odds * share("prediction", "prediction*")
    is_ours = is_ours or bool(part.figure and has("first_person", part.thing))
    is_past = not part.when or part.when.link not in ("by", "before")
    if not (is_ours or part.figure or part.thing) or (is_past and has("nowcast", part.words)):
        return _statement(said, part, None, Status.VAGUE)
    when = part.when or _date_around(said, part)
    period = _period(when) if when else _planned_year(said)
    if when and when.link == "open" and not _is_lasting(said.answer, part):
        period = None  # "after May" sets no limit
    status = status_by_date(period.last if period else None, as_of=as_of)
    return _statement(
        said, part, Kind.PROMISE if is_ours else Kind.PREDICTION, status, when, period
    )


def _period(when: DateMention | None) -> Period | None:
    """ "Before June" ends as June begins."""
    if when and when.period and when.link == "before":
        eve = date.fromordinal(when.period.first.toordinal() - 1)
        return Period(eve.replace(day=1), eve)
    return when.period if when else None


def _date_around(said: _Said, part: Part) -> DateMention | None:
    """Deadlines hide in headings, and guidance names its period once for a run of figures."""
    sentence, block = said.sentence, said.sentence.block
    if has("someday", sentence.text):
        return None
    leans = part.figure or has("that_day", sentence.text)
    before = [each.text for each in said.earlier if leans and each.block.headings == block.headings]
    for text in (block.lead_in, *reversed(before), *reversed(block.headings)):
        mentions = find_dates(text, sentence.dated, ahead=True, year_end=_year_end(said))
        firm = [
            m for m in mentions if m.period and (not m.is_bare or part.figure or len(text) < 25)
        ]
        ahead = [m for m in firm if m.period and m.period.last > (sentence.dated or date.max)]
        if ahead and not (part.figure and ahead[0].period and ahead[0].period.days < 28):
            return ahead[0]
    return None


def _planned_year(said: _Said) -> Period | None:
    """Under a title such as "Our plans for 2031", what is undertaken is due by that year's end."""
    title, day = pattern("year_ahead").search(said.page.title), said.sentence.dated
    if not (title and day) or has("someday", said.sentence.text):
        return None
    year = int(next(filter(None, title.groups())))
    return months(year, 1, 12) if year in (day.year, add_months(day, 3).year) else None


def _is_lasting(answer: Answer, part: Part) -> bool:
    if has("lasting_until", part.words):
        return True
    return answer.share("promise*", "prediction*") > answer.share("promise", "prediction")


def _statement(
    said: _Said,
    part: Part,
    kind: Kind | None,
    status: Status,
    when: DateMention | None = None,
    period: Period | None = None,
) -> Statement:
    sentence, page, subject = said.sentence, said.page, said.subject
    due = period.last if period and kind is not Kind.FACTUAL else None
    restatement = restate(replace(sentence, text=part.words), subject, title=page.title, due=due)
    if part.shares_words and due:
        which = " ".join([part.thing, part.figure.figure.words if part.figure else ""]).strip()
        restatement = f"{split_topic(restatement)[0]} [On: {which}, by {spell(due)}]"
    terms = None
    if kind and status in CHECKABLE:
        terms = terms_of(
            part,
            kind,
            subject,
            said_on=sentence.dated,
            when=when,
            period=period,
            is_lasting=_is_lasting(said.answer, part),
            topic=page.title,
        )
    start, end = part.clause or (0, len(sentence.text))
    hedge = pattern("hedge").search(part.words) if kind and kind is not Kind.FACTUAL else None
    return Statement(
        quote=sentence.text[start:end],
        start=sentence.start + start,
        paragraph=page.text_of(sentence.block),
        headings=sentence.block.headings,
        restatement=restatement,
        kind=kind,
        status=status,
        due=due,
        hedge=hedge.group() if hedge else "",
        speaker=said.speaker,
        terms=terms,
    )


def _is_climate_standing(said: _Said) -> bool:
    """To have a net-zero target, or to be neutral by offsets, is a matter of record."""
    text = said.sentence.text
    is_ours = has("first_person", text) or mentions_subject(text, said.subject)
    return is_ours and topic_of(text) in (Topic.NET_ZERO, Topic.OFFSET_NEUTRALITY)


def _is_joke(page: Page) -> bool:
    on_the_day = page.published is not None and (page.published.month, page.published.day) == (4, 1)
    return has("joke_title", page.title) or (on_the_day and has("joke", page.text))
