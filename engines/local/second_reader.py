"""A second reading of a page, by likeness to examples. It uses none of the first reader's grammar
or word lists, so the two go wrong in different places."""

import re

from engines.rules.language.lexicon import is_english, table
from engines.search.vectors import leanings
from engines.speakers import speech_of
from method.subjects import Profile
from sources.pages import Page
from sources.sentences import sentences_in

# Word vectors make little of figures, which are much of what lets a sentence be checked.
_FOR_A_FIGURE = 0.1
_FIGURE = re.compile(r"\d")


def read_again(page: Page, subject: Profile) -> list[str] | None:
    """None for a page in another language, since the vectors are English."""
    if not is_english(page.language):
        return None
    said = [
        (sentence, speech.block)
        for speech in speech_of(page, subject)
        for sentence in sentences_in(page.text[speech.start : speech.end])
    ]
    examples = table("second_reader")
    leans = leanings([text for text, _ in said], examples["claims"], examples["talk"])
    return [
        text
        for (text, block), lean in zip(said, leans, strict=True)
        for nearby in [" ".join((*block.headings[-1:], block.lead_in, text))]
        if lean + _FOR_A_FIGURE * bool(_FIGURE.search(nearby)) > 0
    ]
