"""Rows into paragraphs, which may run on over a column or a page."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median

from sources.composing import DOCUMENT_PATTERNS, ends_sentence
from sources.dates import is_byline, written_dates
from sources.pdf.rows import Row
from sources.pdf.tables import Record, with_records
from sources.superscripts import RAISED, without_raised

# Word's bullets are in fonts of symbols, which have private codes or none.
_BULLET = re.compile("[•◦▪▫■□●○‣⁃∙·►▶➢➤✓✔\x7f\ufffd\ue000-\uf8ff](?: |(?=[A-Z]))|• ?")
_NUMBER_OR_DASH = re.compile(r"(?:[-–—*]|o(?= [A-Z])|\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)]) ")
_LEADER = re.compile(r"(?:\. ?){5}\s*[\divx]+$")  # of a table of contents
_LOOK_BACK = 12  # footnotes and captions that may stand inside a sentence


@dataclass
class Paragraph:
    rows: list[Row]

    @property
    def marker(self) -> str:
        """The bullet or number that makes it an item."""
        return _marker(self.rows[0])


def paragraphs_of(rows: list[Row]) -> list[Paragraph | Record]:
    rows = [row for row in rows if not _LEADER.search(row.whole.text[-30:])]
    leading = _leading(rows)
    found: list[Paragraph | Record] = []
    for _, column in groupby(rows, lambda row: row.column):
        above: Paragraph | None = None
        for part in with_records(list(column)):
            if isinstance(part, Record):
                found.append(part)
                above = None
                continue
            if not (above and _follows(above, part, leading)):
                above = _broken_off(found[-_LOOK_BACK:], part)
            if above:
                above.rows.append(part)
            else:
                found.append(above := Paragraph([part]))
    return found


def _marker(row: Row) -> str:
    text = row.whole.text
    found = _BULLET.match(text) or _NUMBER_OR_DASH.match(text)
    is_date = found and text[0].isdigit() and any(not d.start for d in written_dates(text[:30]))
    return found[0] if found and not is_date else ""


def _leading(rows: list[Row]) -> dict[int, float]:
    """For each size of type, the usual step between two lines of one sentence."""
    steps = defaultdict(list)
    for above, below in pairwise(rows):
        if above.column is below.column and below.whole.text[0].islower() and not _ends(above):
            steps[round(below.whole.size)].append(below.whole.y - above.whole.y)
    return {size: min(median(each), 2.5 * size) for size, each in steps.items()}


def _follows(paragraph: Paragraph, row: Row, leading: dict[int, float]) -> bool:
    last = paragraph.rows[-1]
    above, below = last.whole, row.whole
    step, usual = below.y - above.y, leading.get(round(below.size), 1.3 * below.size)
    runs_on = not _ends(last) and below.text[0].islower()
    if step > usual * (1.5 if runs_on and last.is_wide else 1.18) or _opens(paragraph, row):
        return False
    if abs(above.size - below.size) > 0.06 * below.size + 0.2:
        return False
    if runs_on or above.text.endswith(("-", "\xad")):
        return True
    if above.bold != below.bold:
        return last.is_wide and not _ends(last) and not _has_room(last, row)
    if len(paragraph.rows) == 1 and is_byline(above.text):
        return False
    if not _ends(last):
        is_outdented = bool(paragraph.marker) and row.indent < last.indent - 2
        is_centred = abs(above.left + above.right - below.left - below.right) < 3
        return not is_outdented and (last.is_wide or (is_centred and above.left != below.left))
    is_indented = below.left > above.left + below.size / 2 and not paragraph.marker
    return not (is_indented or _has_room(last, row))


def _broken_off(recent: list[Paragraph | Record], row: Row) -> Paragraph | None:
    """The paragraph of an earlier column or page that this row continues, if any."""
    below = row.whole
    for each in reversed(recent):
        if isinstance(each, Record):
            return None
        last = each.rows[-1]
        is_caption = DOCUMENT_PATTERNS["caption"].match(each.rows[0].whole.text)
        if last.whole.size < 0.94 * below.size or is_caption:
            continue
        if last.column is row.column or last.whole.size > 1.06 * below.size or _opens(each, row):
            return None
        if below.text[0].islower():
            return each if not _ends(last) or last.is_wide else None
        if last.whole.bold != below.bold or not last.is_wide or is_byline(last.whole.text):
            return None
        if DOCUMENT_PATTERNS["caption"].match(below.text):
            return None
        if not _ends(last):
            return None if below.bold or (each.marker and _has_room(last, row)) else each
        return None if _has_room(last, row) or row.indent > last.indent + 2 or each.marker else each
    return None


def _opens(paragraph: Paragraph, row: Row) -> bool:
    """A number or a dash may also be where a sentence happened to wrap."""
    text, last = row.whole.text, paragraph.rows[-1]
    if _BULLET.match(text) or text.startswith(RAISED):
        return True
    if not _marker(row):
        return False
    is_sibling = bool(paragraph.marker) and row.indent < paragraph.rows[0].indent + 2
    return is_sibling or _ends(last) or _has_room(last, row)


def _has_room(last: Row, row: Row) -> bool:
    """Whether the next word would have fitted, so that the line was ended on purpose."""
    below = row.whole
    letter = (below.right - below.left) / len(below.text)
    return last.column.right - last.whole.right > letter * (len(below.text.split()[0]) + 3)


def _ends(row: Row) -> bool:
    return ends_sentence(without_raised(row.whole.text))
