"""Words that a page sets out only to answer them: a myth, a rumour or a fact-check's claim."""

from collections.abc import Iterator

from engines.speakers.names import rule
from method.quotes import Span
from sources.pages import Block, Page, Role
from sources.sentences import sentence_spans


def rebutted(page: Page) -> dict[Block, list[Span]]:
    """The places within each block, in order."""
    found: dict[Block, list[Span]] = {}
    is_announced = False  # by a label on the line above
    for block in page.blocks:
        text = page.text_of(block)
        is_listed = block.role is Role.ITEM and rule("myth_alone").fullmatch(block.lead_in)
        if rule("myth_cue").search(f"{block.lead_in} {text}") or is_announced:
            found[block] = list(_spans(block, text, is_myth=is_announced or bool(is_listed)))
        is_announced = bool(rule("myth_alone").fullmatch(text))
    return found


def _spans(block: Block, text: str, *, is_myth: bool) -> Iterator[Span]:
    if block.role is Role.ROW and rule("myth_columns").match(block.lead_in):
        yield Span(0, text.find("|") + 1 or len(text))
        return
    for sentence in sentence_spans(text):
        if rule("myth_label").match(text, sentence.start):
            is_myth = True
        elif rule("answer_to_myth").match(text, sentence.start):
            is_myth = False
        if is_myth or rule("denial").search(text[sentence.start : sentence.end]):
            yield sentence
