"""A page's sentences, each with the day that it speaks from and the words that it hangs from."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from engines.rules.language.dates import firm_dates, without_dates
from engines.rules.language.lexicon import pattern
from engines.rules.language.terms import tokens
from method.quotes import LONGEST_QUOTE
from sources.pages import Block, Page, Role
from sources.sentences import sentence_spans

_LABEL_WORDS = 4


@dataclass(frozen=True)
class Sentence:
    text: str
    start: int
    block: Block
    dated: date | None
    previous: str  # the sentence before it in its block


def block_dates(page: Page) -> dict[Block, date | None]:
    """The day that each block speaks from.

    Pages are edited under their old date, and a change log has many: an update notice or a
    dated heading outranks the page. A notice that gives no date leaves its text undated.
    An undated report on a year speaks from that year's end.
    """
    dates: dict[Block, date | None] = {}
    notice: date | None = None
    covered, in_quote, earliest = False, False, page.earliest
    for block in page.blocks:
        text = page.text_of(block)
        if _is_notice(text, block):
            notice = dates[block] = _first_day(text[:60])
            covered, in_quote = _is_label(text), block.role is Role.QUOTE
        elif covered or (in_quote and block.role is Role.QUOTE):
            dates[block], covered = notice, False
        else:
            dates[block], in_quote = _entry_date(page, block) or earliest, False
    return dates


def sentences_of(
    page: Page, block: Block, dated: date | None, start: int, end: int
) -> Iterator[Sentence]:
    """The sentences between two offsets in a block that are short enough to quote."""
    previous = ""
    for span in sentence_spans(page.text[start:end]):
        text = page.text[start + span.start : start + span.end]
        if 0 < len(text) <= LONGEST_QUOTE:
            yield Sentence(text, start + span.start, block, dated, previous)
        previous = text


def every_sentence(page: Page) -> list[Sentence]:
    """Whoever said it. Code and bylines have none."""
    return [
        sentence
        for block, dated in block_dates(page).items()
        if block.role not in (Role.CODE, Role.BYLINE)
        for sentence in sentences_of(page, block, dated, block.start, block.end)
    ]


def _is_notice(text: str, block: Block) -> bool:
    opening = pattern("update_notice").match(text)
    if not opening or block.role is Role.ROW:
        return False
    rest = text[opening.end() :]
    dates = firm_dates(rest[:40], None, ahead=False)
    return rest.startswith(":") or bool(dates and dates[0].start <= 3)


def _is_label(text: str) -> bool:
    return len(tokens(without_dates(text))) <= _LABEL_WORDS


def _first_day(text: str) -> date | None:
    periods = (mention.period for mention in firm_dates(text, None, ahead=False))
    return next((period.last for period in periods if period and period.days <= 31), None)


def _entry_date(page: Page, block: Block) -> date | None:
    """A dated heading on an undated page. On a dated one, such headings are a timetable."""
    if page.published:
        return None
    own = (page.text_of(block),) if block.role is Role.HEADING else ()
    for heading in reversed((*block.headings, *own)):
        day = _first_day(heading)
        if day and _is_label(heading) and (page.modified is None or day <= page.modified):
            return day
    return None
