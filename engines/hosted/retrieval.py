"""The excerpts that the researcher is shown: what the shared search finds, with its neighbours."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest

from engines.hosted.pointing import Line
from engines.interface import Question
from engines.origins import is_copy
from engines.rules.language.sentences import sentences_of
from engines.search.across import hits_across
from engines.search.index import Hit, SentenceIndex
from engines.search.passages import find_passages, repeats
from engines.speakers import relation_of
from method.grading import last_day_of_grace
from method.subjects import Relation
from method.terms import Terms
from sources.pages import Page

_SEARCHED = 80
_SHOWN = 36


@dataclass(frozen=True)
class Excerpt:
    """A sentence that was found, with those on either side of it."""

    lines: Sequence[Line]
    relation: Relation


def excerpts_for(
    question: Question, terms: Terms, source: Page, pages: Sequence[Page], index: SentenceIndex
) -> list[Excerpt]:
    found = find_passages(question, terms, source, index, limit=_SEARCHED)
    later = []
    if terms.due:  # a miss shows well after the deadline, and talk from before would crowd it out
        since = replace(terms, said_on=last_day_of_grace(terms.due))
        later = find_passages(question, since, source, index, limit=_SHOWN)
    across = hits_across(question, pages, limit=_SEARCHED, terms=terms)
    across = [hit for hit in across if not is_copy(hit.page, source)]
    excerpts: list[Excerpt] = []
    shown: set[tuple[str, int]] = set()
    for hit in filter(None, chain.from_iterable(zip_longest(found, later, across))):
        url = hit.page.url
        lines = [
            line
            for line in _around(hit)
            if (url, line.start) not in shown
            and not repeats(line.text, line.dated, question, terms)
        ]
        if len(excerpts) < _SHOWN and any(line.start == hit.sentence.start for line in lines):
            shown |= {(url, line.start) for line in lines}
            excerpts.append(Excerpt(lines, relation_of(hit.page, question.subject)))
    return sorted(excerpts, key=lambda e: (e.lines[0].page.url, e.lines[0].start))


def _around(hit: Hit) -> list[Line]:
    page, block, dated = hit.page, hit.sentence.block, hit.sentence.dated
    sentences = list(sentences_of(page, block, dated, block.start, block.end))
    at = [sentence.start for sentence in sentences].index(hit.sentence.start)
    return [
        Line(page, block, sentence.start, sentence.start + len(sentence.text), dated)
        for sentence in sentences[max(at - 1, 0) : at + 2]
    ]
