"""Finding the excerpts that might bear on a claim, by words and by meaning, with no model call."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, partial
from itertools import chain, zip_longest

from engines.hosted.pointing import Line
from engines.interface import Question
from engines.origins import is_copy, same_wording
from engines.rules.language.dates import without_dates
from engines.rules.language.sentences import sentences_of
from engines.rules.language.terms import stems
from engines.search.across import hits_across
from engines.search.index import Hit, SentenceIndex
from engines.speakers import relation_of
from method.grading import last_day_of_grace
from method.subjects import Relation
from sources.pages import Page

_SEARCHED = 80  # sentences from each window of time
_SHOWN = 36
_PER_PAGE = 4
_LESSER_WEIGHT = 0.4  # of the subject's name and of dates, which many other sentences share


@dataclass(frozen=True)
class Excerpt:
    """A sentence that was found, with those on either side of it."""

    lines: Sequence[Line]
    relation: Relation


def excerpts_for(
    question: Question, source: Page, pages: Sequence[Page], index: SentenceIndex
) -> list[Excerpt]:
    relation = cache(partial(relation_of, subject=question.subject))
    copies = cache(partial(is_copy, of=source))
    excerpts: list[Excerpt] = []
    shown: set[tuple[str, int]] = set()
    per_page: Counter[str] = Counter()
    for hit in _in_turns(question, pages, index):
        url = hit.page.url
        if (url, hit.sentence.start) in shown or per_page[url] == _PER_PAGE or copies(hit.page):
            continue
        lines = [
            line
            for line in _around(hit)
            if (url, line.start) not in shown and not _repeats(line.text, line.dated, question)
        ]
        shown |= {(url, line.start) for line in lines}
        per_page[url] += 1
        excerpts.append(Excerpt(lines, relation(hit.page)))
        if len(excerpts) == _SHOWN:
            break
    return sorted(excerpts, key=lambda e: (e.lines[0].page.url, e.lines[0].start))


def _in_turns(question: Question, pages: Sequence[Page], index: SentenceIndex) -> Iterator[Hit]:
    """Each window, and in it the subject's pages, others' and other languages', gets its turn."""
    claim = f"{question.restatement} {question.quote}"
    names = set(stems(" ".join(question.subject.names)))
    keys = set(stems(without_dates(claim))) - names
    terms = {term: 1.0 if term in keys else _LESSER_WEIGHT for term in stems(claim)}
    windows = _windows(question)
    queues: dict[tuple[int, bool], list[Hit]] = {}
    for hit in index.search(terms, question.restatement, windows=windows, limit=_SEARCHED):
        is_own = question.subject.relation_of(hit.page.host) is Relation.OWN
        queues.setdefault((_window_of(hit, windows), is_own), []).append(hit)
    # What is found across languages shares a name or a term with the claim already.
    across: dict[int, list[Hit]] = {-1: [], 0: [], 1: []}
    for hit in hits_across(question, pages, limit=_SEARCHED):
        if not _repeats(hit.sentence.text, hit.sentence.dated, question):
            across[_window_of(hit, windows)].append(hit)
    worth = [_worth_showing(queue, keys, question) for queue in queues.values()]
    return filter(None, chain.from_iterable(zip_longest(*worth, *across.values())))


def _windows(question: Question) -> list[tuple[date, date]]:
    """A miss shows well after the deadline, and talk from before it would crowd that out."""
    said_on = question.said_on or date.min
    if question.due is None:
        return [(date.min, said_on), (said_on, question.as_of)]
    grace = min(last_day_of_grace(question.due), question.as_of)
    return [(said_on, grace), (grace, question.as_of)]


def _window_of(hit: Hit, windows: Sequence[tuple[date, date]]) -> int:
    """-1 is for undated words."""
    return -1 if hit.sentence.dated is None else int(hit.sentence.dated > windows[0][1])


def _worth_showing(hits: Sequence[Hit], keys: set[str], question: Question) -> Iterator[Hit]:
    """A search by meaning always finds something. What shares no word with the claim is noise."""
    seen = set()
    for hit in hits:
        sentence, block = hit.sentence, hit.sentence.block
        around = (sentence.text, sentence.previous, block.lead_in, *block.headings, hit.page.title)
        if (
            (sentence.text, sentence.dated) not in seen
            and any(not keys.isdisjoint(stems(text)) for text in around)
            and not _repeats(sentence.text, sentence.dated, question)
        ):
            seen.add((sentence.text, sentence.dated))
            yield hit


def _repeats(text: str, dated: date | None, question: Question) -> bool:
    """The same words again are no evidence, unless they are still a plan well after its date."""
    is_overdue = question.due and dated and dated > last_day_of_grace(question.due)
    return not is_overdue and same_wording(text, question.quote)


def _around(hit: Hit) -> list[Line]:
    page, block, dated = hit.page, hit.sentence.block, hit.sentence.dated
    sentences = list(sentences_of(page, block, dated, block.start, block.end))
    at = [sentence.start for sentence in sentences].index(hit.sentence.start)
    return [
        Line(page, block, sentence.start, sentence.start + len(sentence.text), dated)
        for sentence in sentences[max(at - 1, 0) : at + 2]
    ]
