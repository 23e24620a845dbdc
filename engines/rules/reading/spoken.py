"""The sentences that the subject speaks on a page, and whether they make it a plan."""

from collections.abc import Iterator
from datetime import date
from itertools import islice

from engines.notes import noting
from engines.rules.language.dates import firm_dates
from engines.rules.language.lexicon import LANGUAGE, has, is_english
from engines.rules.language.sentences import Sentence, block_dates, sentences_of
from engines.rules.reading.foreign import foreign_statements
from engines.speakers import speech_of
from method.subjects import Profile
from sources.pages import Page, Role

_PLANS_IN_A_PLAN = 4
_PLANS_UNDER_ITS_TITLE = 2


def spoken_sentences(page: Page, subject: Profile) -> Iterator[tuple[Sentence, str]]:
    """Each with its speaker's name, where the page gives one."""
    dates = block_dates(page)
    for speech in speech_of(page, subject):
        dated = dates[speech.block]
        for sentence in sentences_of(page, speech.block, dated, speech.start, speech.end):
            yield sentence, speech.speaker


@noting
def is_plan(page: Page, subject: Profile) -> bool:
    """Whether the page has several dated plans. Fewer will do under a title that says so.

    It is asked of every page that is found, so it goes by grammar alone.
    """
    titled = has("plan_title", page.title, page.language or LANGUAGE)
    needed = _PLANS_UNDER_ITS_TITLE if titled else _PLANS_IN_A_PLAN
    plans: Iterator[object]
    if is_english(page.language):
        plans = (said for said, _ in spoken_sentences(page, subject) if _looks_ahead(said))
    else:
        plans = (said for said in foreign_statements(page, subject, date.max) if said.due)
    return len(list(islice(plans, needed))) == needed


def _looks_ahead(sentence: Sentence) -> bool:
    block = sentence.block
    if block.role not in (Role.ITEM, Role.ROW) and not has("will", sentence.text):
        return False
    text = " ".join((*block.headings[-1:], block.lead_in, sentence.text))
    mentions = firm_dates(text, sentence.dated, ahead=has("will", sentence.text))
    return any(m.period and m.period.last > (sentence.dated or date.min) for m in mentions)
