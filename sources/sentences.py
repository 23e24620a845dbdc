"""Splitting one block of text into sentences."""

import re

from method.quotes import Span
from sources.wordlists import DATA, load

_WORDS = {name: set(words.split()) for name, words in load(DATA / "abbreviations.toml").items()}

# French sets a space before a closing guillemet.
_STOP = re.compile(
    r"""(?<![.!?…])([.!?…]+)(?:["'”’“»)\]]| »)*+(?:\[\d+\])*(?=\s)|[。！？][”」]?|(?=\n)"""
)
_NEXT = re.compile(r"""\s*(?P<marks>(?:["'“‘„(\[¿¡]|«\s?)*)(?P<word>\S{0,30})""")
_INITIALS = re.compile(r"(?:[^\W\d_]{1,2}[.-]+)*[^\W\d_]")
_PRODUCT = re.compile(r"[a-z]+(?:[A-Z]|[-_.]?\d|[_.][a-z]{2})")
_LONGEST_WORD = 30


def sentence_spans(text: str) -> list[Span]:
    """Each sentence's place in the text, without the white space around it."""
    spans, start = [], 0
    for stop in _STOP.finditer(text):
        if not stop[1] or _ends_sentence(text, start, stop):
            spans.append(_trimmed(text, start, stop.end()))
            start = stop.end()
    spans.append(_trimmed(text, start, len(text)))
    return [span for span in spans if span.start < span.end]


def sentences_in(text: str) -> list[str]:
    return [text[span.start : span.end] for span in sentence_spans(text)]


def _trimmed(text: str, start: int, end: int) -> Span:
    part = text[start:end]
    return Span(end - len(part.lstrip()), start + len(part.rstrip()))


def _ends_sentence(text: str, start: int, stop: re.Match[str]) -> bool:
    following = _NEXT.match(text, stop.end())
    upcoming = following["word"] if following else ""
    earlier = text[max(start, stop.start() - _LONGEST_WORD) : stop.start()].split() or [""]
    word = earlier[-1].lstrip("\"'“‘«„([")
    is_bare = stop[0] == "."
    if not upcoming or upcoming[0] in ",;:)]–—-|":
        return False
    if upcoming[0].islower():
        # Only a full stop straight after an ordinary word is safe before a lower-case name.
        is_known = any(word.lower() in words for words in _WORDS.values())
        is_plain = word.isalpha() and not is_known and len(word) > 2
        return is_bare and is_plain and (len(word) > 5 or bool(_PRODUCT.match(upcoming)))
    if not is_bare:
        return stop[1] == "." or not upcoming[0].isdigit()
    if word.isdecimal():
        return not _is_ordinal(earlier, upcoming, is_first=stop.start() - start < 4)
    return not _is_abbreviation(word, upcoming)


def _is_ordinal(earlier: list[str], upcoming: str, *, is_first: bool) -> bool:
    """As in "31. März" or "am 3. Tag", or the number that opens an item."""
    if len(earlier[-1]) > 2:
        return False
    name = upcoming.rstrip(".,;:").lower()
    is_announced = len(earlier) > 1 and earlier[-2].lower() in _WORDS["before_ordinals"]
    return is_announced or name in _WORDS["after_ordinals"] or (is_first and len(earlier) == 1)


def _is_abbreviation(word: str, upcoming: str) -> bool:
    name = word.lower()
    if name in _WORDS["always"]:
        is_unit = word in ("ms", "mm", "CA", "MS", "IE")
        return not is_unit
    if name in _WORDS["before_numbers"] and upcoming[0].isdigit():
        return True
    is_initial = _INITIALS.fullmatch(word) and (len(word) > 1 or word.isupper() or word in "zv")
    if is_initial or name in _WORDS["ambiguous"]:
        opening = re.split(r"[,'’]", upcoming)[0].lower()
        return opening not in _WORDS["openings"]
    return False
