"""Dropping running headers, footers and page numbers."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from sources.composing import DOCUMENT_PATTERNS
from sources.pdf.rows import lines_of
from sources.pdf.sheets import Run, Sheet
from sources.superscripts import RAISED

# Shares of the page's height, from its top or bottom edge.
_MARGIN, _OUTER_MARGIN, _RIM = 0.16, 0.075, 0.045
_MOST_LINES = 3
_NUMBER = re.compile(r"\b\d{1,3}\b")


@dataclass
class _Outlier:
    """A line in a margin, set apart from the text."""

    sheet: Sheet
    runs: list[Run]

    @property
    def place(self) -> int:
        return round(self.runs[0].y / 3)

    def keys(self) -> set[tuple[object, ...]]:
        """Equal for lines that differ by no more than a number that keeps step with the page."""
        keys: set[tuple[object, ...]] = set()
        for run in self.runs:
            if sum(map(str.isalpha, run.text)) > 3:
                keys.add((self.place, run.text))
            steps = (int(number) - self.sheet.number for number in _NUMBER.findall(run.text))
            keys.update((self.place, _NUMBER.sub("", run.text), step) for step in steps)
        return keys

    def is_plainly_furniture(self, body_size: float) -> bool:
        y, height = self.runs[0].y, self.sheet.height
        edge, text = min(y, height - y), " ".join(run.text for run in self.runs)
        if DOCUMENT_PATTERNS["page_number"].fullmatch(text):
            return True
        if text.startswith(RAISED) or text.endswith(".") or self.runs[0].bold:
            return False
        is_small = self.runs[0].size < 0.95 * body_size and self.sheet.number > 1
        return edge < (_OUTER_MARGIN if is_small else _RIM) * height


def drop_furniture(sheets: list[Sheet], body_size: float) -> None:
    outliers = [outlier for sheet in sheets for outlier in _outliers(sheet, body_size)]
    seen = Counter(key for outlier in outliers for key in outlier.keys())  # noqa: SIM118
    enough = 2 if len(sheets) < 6 else 3
    repeated = [any(seen[key] >= enough for key in each.keys()) for each in outliers]  # noqa: SIM118
    # A header that names its section changes, but keeps its place.
    places = Counter(each.place for each, again in zip(outliers, repeated, strict=True) if again)
    dropped = {
        id(run)
        for each, again in zip(outliers, repeated, strict=True)
        if again or places[each.place] > len(sheets) / 2 or each.is_plainly_furniture(body_size)
        for run in each.runs
    }
    for sheet in sheets:
        sheet.runs = [run for run in sheet.runs if id(run) not in dropped]


def _outliers(sheet: Sheet, body_size: float) -> Iterator[_Outlier]:
    lines = lines_of(sheet.runs)
    for inwards, edge in ((lines, 0.0), (lines[::-1], sheet.height)):
        apart = 0
        for count, line in enumerate(inwards[:_MOST_LINES], 1):
            is_large = max(run.size for run in line) > 1.12 * body_size
            if abs(line[0].y - edge) > _MARGIN * sheet.height or is_large:
                break
            if count == len(inwards) or abs(inwards[count][0].y - line[0].y) > 1.7 * body_size:
                apart = count
        yield from (_Outlier(sheet, line) for line in inwards[:apart])
