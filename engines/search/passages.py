"""Searching for a claim's outcome, for both engines. Every signal here is soft: reading decides."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from engines.interface import Passage, Question
from engines.origins import is_copy, origin_of, same_wording
from engines.rules.language.dates import without_dates
from engines.rules.language.lexicon import pattern
from engines.rules.language.terms import stems
from engines.rules.reading.restating import split_topic
from engines.search.index import Hit, SentenceIndex
from engines.search.indexing import Sign
from engines.speakers import relation_of
from method.evidence import Stance
from method.grading import last_day_of_grace
from method.subjects import Profile
from method.terms import PER_CENT, Shape, Terms, Timing
from sources.pages import Page, Role

SEPARATOR = " › "  # between the parts of a passage's context
_PER_PAGE = 12


def find_passages(
    question: Question, terms: Terms, source: Page, index: SentenceIndex, *, limit: int
) -> list[Hit]:
    """The likeliest first. None is from the claim's own page or a copy, or only says it again."""
    copies = cache(partial(is_copy, of=source))
    text = split_topic(question.restatement or question.quote)[0]
    meaning = terms.thing if terms.figure else f"{terms.thing}. {without_dates(text)}"
    ranked = index.search(_words(question, terms), meaning, partial(_prior, terms), limit=4 * limit)
    hits: list[Hit] = []
    per_page: Counter[str] = Counter()
    seen = set()
    for hit in ranked:
        said = hit.sentence.text, hit.sentence.dated
        if said in seen or per_page[hit.page.url] == _PER_PAGE or repeats(*said, question, terms):
            continue
        if not copies(hit.page):
            seen.add(said)
            per_page[hit.page.url] += 1
            hits.append(hit)
        if len(hits) == limit:
            break
    return hits


def repeats(text: str, dated: date | None, question: Question, terms: Terms) -> bool:
    """The same words again are no evidence, unless they are still a plan well after its date."""
    is_overdue = terms.due and dated and dated > last_day_of_grace(terms.due)
    return not is_overdue and same_wording(text, question.quote)


def _words(question: Question, terms: Terms) -> dict[str, float]:
    """The thing and its period, and not the words that made it a forecast."""
    text, topic = split_topic(question.restatement or question.quote)
    rest = pattern("forecasting").sub(" ", without_dates(text))
    if terms.figure and terms.due:
        rest = rest.replace(terms.figure.words, " ")
    weights = dict.fromkeys(stems(topic), 0.4)
    weights |= dict.fromkeys(stems(rest), 0.2 if terms.figure and terms.due else 0.5)
    weights |= dict.fromkeys(stems(" ".join(question.subject.names)), 0.15)
    if terms.period:
        weights[str(terms.period.last.year)] = 0.4 if terms.figure else 0.15
    weights |= dict.fromkeys(stems(terms.thing), 1.0)
    return weights | dict.fromkeys(stems(" ".join(terms.names)), 1.3)


def _prior(terms: Terms, days: NDArray[np.int32], signs: NDArray[np.int32]) -> NDArray[np.float32]:
    """How likely each sentence is to hold the outcome, by its day and its look alone."""
    said_on = terms.said_on.toordinal() if terms.said_on else 0
    ahead = (signs & Sign.AHEAD) > 0
    if terms.due is None:
        prior = 0.7 + 0.3 * np.exp(-np.abs(days - said_on) / 400) if said_on else np.ones(len(days))
        prior = prior * np.where(ahead, 0.7, 1)
    else:
        after = days - terms.due.toordinal()
        late = np.exp(-np.maximum(after - 100, 0) / (250 if terms.figure else 500))
        if terms.figure:
            early = {Timing.OVER: 0.45, Timing.AT: 0.45, Timing.BY: 0.75}[terms.timing]
            prior = np.where(after < 0, early, 0.3 + 0.7 * late) * np.where(ahead, 0.75, 1)
        elif terms.shape is Shape.STATE:
            prior = np.where(after < 100, 1, 0.4) * np.where(ahead, 0.7, 1)
        else:
            prior = (0.55 + 0.45 * late) * np.where(ahead & (after < 0), 0.85, 1)
        prior = np.where(days < said_on, 0, prior)
    if terms.figure:
        wanted = Sign.PER_CENT if terms.figure.unit == PER_CENT else Sign.AMOUNT
        prior = np.where(days == 0, 0.6, prior) * np.where(signs & wanted, 1, 0.55)
        return prior.astype(np.float32)
    return np.where(days == 0, 0.8, prior).astype(np.float32)


def passage_of(hit: Hit, subject: Profile) -> Passage:
    page, sentence = hit.page, hit.sentence
    relation = relation_of(page, subject)
    return Passage(
        url=page.url,
        title=page.title,
        published=page.published,
        quote=sentence.text,
        start=sentence.start,
        context=SEPARATOR.join(dict.fromkeys(filter(None, _context(hit)))),
        dated=sentence.dated,
        relation=relation,
        origin=origin_of(page, relation, subject),
        stance=Stance.NO_DATA,
        language=page.language,
    )


def _context(hit: Hit) -> Iterator[str]:
    """Its heading, and then a row's header, a list's opening line, or the sentence before."""
    sentence, block = hit.sentence, hit.sentence.block
    yield from block.headings[-1:]
    yield block.lead_in if block.role is Role.ROW else sentence.previous or block.lead_in
