"""The check that every quote goes through, a claim's or a piece of evidence's."""

from dataclasses import dataclass

from method.quotes import LONGEST_QUOTE, locate
from sources.pages import Page


@dataclass(frozen=True)
class CheckedQuote:
    quote: str
    verified: bool
    start: int | None = None
    end: int | None = None


def verify_quote(quote: str, page: Page, *, near: int) -> CheckedQuote:
    """A verified quote is given in the page's own characters, not the engine's."""
    span = locate(quote, page.text, near=max(near, 0))
    if span is None or span.end - span.start > LONGEST_QUOTE:
        return CheckedQuote(quote[:LONGEST_QUOTE], verified=False)
    return CheckedQuote(page.text[span.start : span.end], True, span.start, span.end)
