"""The quotations in a paragraph, and the words that attribute them."""

import re
from dataclasses import dataclass

from engines.speakers.names import rule
from method.quotes import Span
from sources.sentences import sentence_spans

QUOTED = "\ue002"

# A quotation that runs on into the next paragraph has no closing mark.
_QUOTATION = re.compile(
    r"""“([^“”"]+)(?:[”"]|$)|(?<![^\s(\[:—–])"([^\s"][^"]*?)(?:["]|”(?![^"]*")|$)"""
    r"""|„([^„“”]+)(?:[“”]|$)|« ?([^«»]+?)(?: ?»|$)|»([^«»]+)«"""
    r"""|(?<![^\s(:])[‘'](?=\w)(.{1,1000}?(?:[.,!?]|(?=[’'],)))[’'](?!\w)"""
    r"""|^([^“”"]+[.,!?])”"""
)
_FEWEST_WORDS = 3


@dataclass(frozen=True)
class Quotation:
    """`words` is inside the marks. `sentences` also covers the marks and any attribution."""

    words: Span
    sentences: Span
    who: Span | None  # the words that say who spoke
    is_whole: bool  # a sentence or more, as against a title or a phrase
    follows_on: bool  # nothing but an attribution parts it from the quotation before


def narrative(text: str) -> str:
    """The text, at the same length, with quotations blanked out but for their last stop."""

    def blank(found: re.Match[str]) -> str:
        ends = found[found.lastindex or 0].rstrip().endswith((".", "!", "?"))
        goes_on = re.match(r",| [a-z]", text[found.end() : found.end() + 2])
        return QUOTED * (len(found[0]) - 1) + ("." if ends and not goes_on else QUOTED)

    return _QUOTATION.sub(blank, text)


def quotations(text: str) -> list[Quotation]:
    marked = list(_QUOTATION.finditer(text))
    if not marked:
        return []
    around = narrative(text)
    sentences = iter(sentence_spans(around))
    sentence, previous_end = next(sentences), 0
    found: list[Quotation] = []
    for index, mark in enumerate(marked):
        while sentence.end <= mark.start():
            sentence = next(sentences)
        next_start = marked[index + 1].start() if index + 1 < len(marked) else len(text)
        before = Span(min(max(sentence.start, previous_end), mark.start()), mark.start())
        after = Span(mark.end(), max(min(sentence.end, next_start), mark.end()))
        words = _words(text, mark)
        is_whole = _is_whole(text, mark, before)
        who = _who_after(around, after) if is_whole or not _has_words(around, before) else None
        # What lies between two quotations in one sentence attributes the first of them.
        shares_sentence = bool(found) and sentence.start < previous_end
        if not who and not (shares_sentence and found[-1].who):
            who = who_introduces(around, before)
        follows_on = shares_sentence or (
            not _has_words(around, before)
            and (not found or found[-1].sentences.end + 1 >= sentence.start)
            and (bool(found) or sentence.start == 0)
        )
        whole = is_whole or (who is not None and not _has_words(around, before))
        covered = Span(sentence.start, max(sentence.end, mark.end()))
        found.append(Quotation(words, covered, who, whole, follows_on))
        previous_end = mark.end()
    return found


def who_introduces(text: str, clause: Span) -> Span | None:
    """The speaker in "Ann Lee said:" or "According to Ann Lee,"."""
    start = after_preamble(text, clause)
    found = rule("source_first").match(text, start, clause.end)
    found = found or rule("verb_last").match(text, start, clause.end)
    return Span(*found.span("who")) if found else None


def after_preamble(text: str, clause: Span) -> int:
    """Where a sentence gets to its subject, past "On Monday," and the like."""
    if rule("source_first").match(text, clause.start, clause.end):
        return clause.start
    preamble = rule("preamble").match(text, clause.start, clause.end)
    return preamble.end() if preamble else clause.start


def _who_after(text: str, clause: Span) -> Span | None:
    found = rule("verb_first").match(text, clause.start, clause.end)
    found = found or rule("verb_last").match(text, clause.start, clause.end)
    return Span(*found.span("who")) if found else None


def _words(text: str, mark: re.Match[str]) -> Span:
    start, end = mark.span(mark.lastindex or 0)
    inner = text[start:end]
    return Span(end - len(inner.lstrip()), start + len(inner.rstrip(", ")))


def _is_whole(text: str, mark: re.Match[str], before: Span) -> bool:
    inner = mark[mark.lastindex or 0].strip()
    lead = text[before.start : before.end].rstrip()
    is_set_off = not lead or lead.endswith((":", ",")) or inner[:1].isupper()
    is_closed = inner.endswith((".", ",", "!", "?", "…")) or lead.endswith(":")
    is_long = len(inner.split()) >= 3 * _FEWEST_WORDS
    return len(inner.split()) >= _FEWEST_WORDS and is_set_off and (is_closed or is_long)


def _has_words(text: str, span: Span) -> bool:
    return any(map(str.isalnum, text[span.start : span.end]))
