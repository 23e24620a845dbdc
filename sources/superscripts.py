"""Raised text. A footnote's mark would change the number before it; m², 1st and 10⁶ stay."""

import re
from collections.abc import Iterable

from sources.wordlists import DATA, load, patterns

RAISED, LEVEL = "\x01", "\x02"  # stand around raised text until it is mended

_TEXTS = patterns(load(DATA / "markup.toml")["texts"])
_SPAN = re.compile(f"{RAISED}([^{RAISED}{LEVEL}]*){LEVEL}")
_SUPERSCRIPTS = str.maketrans("0123456789-−+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁺")


def raised_text(mark: str, before: str, after: str, notes: set[str]) -> str:
    """What stands for a raised `mark` in the text. `notes` are the footnotes' numbers."""
    if _is_power(mark, before, after, notes):
        return mark.translate(_SUPERSCRIPTS)
    is_ordinal = mark != "a" and _TEXTS["ordinal"].fullmatch(mark) and before[-1:].isalnum()
    if is_ordinal and mark not in notes:
        return mark
    return "" if _TEXTS["note_mark"].fullmatch(mark) else mark


def mend_raised(text: str, notes: set[str]) -> str:
    def mend(span: re.Match[str]) -> str:
        before = text[max(span.start() - 20, 0) : span.start()]
        return raised_text(span[1].strip(), before, text[span.end() : span.end() + 20], notes)

    return _SPAN.sub(mend, text)


def note_numbers(lines: Iterable[str]) -> set[str]:
    return {span[1].strip() for line in lines if (span := _SPAN.match(line))}


def without_raised(text: str) -> str:
    return _SPAN.sub("", text)


def _is_power(mark: str, before: str, after: str, notes: set[str]) -> bool:
    if re.fullmatch(r"[-−+]\d+", mark) or (mark in ("2", "3") and _TEXTS["unit"].search(before)):
        return True
    could_be = mark.isdecimal() and mark != "1" and mark not in notes
    is_base = bool(_TEXTS["power_base"].search(before))
    return could_be and is_base and not _TEXTS["share"].match(after)
