"""Reading cells as text, numbers, years and dates, however they were typed or saved."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import cached_property

from sources.decoding import tidy
from sources.official.contents import KNOWN
from sources.web import SourceError
from sources.workbooks import Stored

_BLANKS = frozenset(KNOWN["blanks"])
_EXPONENT = r"(?:[eE][+-]?\d{1,2})?"
# A number, by its decimal mark. Thousands may be grouped in the Indian way.
_NUMBERS = {
    mark: re.compile(
        rf"[+-]?(?=[.,]?\d)(?:\d*|[1-9]\d{{0,2}}(?:[{group} '’]\d{{2,3}})*[{group} '’]\d{{3}})"
        rf"(?:[{mark}]\d*)?{_EXPONENT}",
        re.ASCII,
    )
    for mark, group in (".,", ",.")
}
_YEAR = re.compile(r"(?:[FC]Y ?)?([12])[,. '’]?(\d{3})(?:[.,]0+)?", re.IGNORECASE)
_ISO_DATE = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)")
_LOCAL_DATE = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?!\d)")
_SERIAL = re.compile(r"(\d{5})(?:[.,]\d+)?")
_SPELT_DATES = ("%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y", "%d %b %y", "%B %Y", "%b %Y")
_EXCEL_EPOCH = date(1899, 12, 30)
_LONGEST_FIGURE = 60
_MOST_NOTES = 20
_MOST_PER_CENT = 200  # a net-negative target is over 100
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


@dataclass
class Table:
    name: str
    separator: str
    header: list[str]
    places: dict[str, int]
    rows: list["Row"] = field(default_factory=list, repr=False)
    notes: list[str] = field(default_factory=list)

    def note(self, words: str) -> None:
        if len(self.notes) < _MOST_NOTES and words not in self.notes:
            self.notes.append(words)

    def note_missing(self, *columns: str) -> None:
        if missing := [f"“{name}”" for name in columns if name not in self.places]:
            self.note(f"It was read without these columns, which it lacks: {', '.join(missing)}.")

    @cached_property
    def decimal_marks(self) -> set[str]:
        """Those of its numbers that can be read in only one way."""
        typed = {c for row in self.rows for c in row.cells if not isinstance(c, Stored)}
        readings = (_marks(_bare(cell)) for cell in typed if len(cell) < _LONGEST_FIGURE)
        return {marks[0] for marks in readings if len(marks) == 1}

    @cached_property
    def day_first(self) -> bool | None:
        dates = [m for row in self.rows for c in row.cells if (m := _LOCAL_DATE.match(c.strip()))]
        orders = {int(m[1]) > 12 for m in dates if (int(m[1]) > 12) != (int(m[3]) > 12)}
        return orders.pop() if len(orders) == 1 else None


@dataclass(slots=True)
class Row:
    """A column that the table lacks is blank. Each method raises SourceError, naming the row."""

    table: Table
    number: int
    cells: list[str]

    def error(self, why: str) -> SourceError:
        return SourceError(f"{self.table.name}, row {self.number}: {why}.")

    def bad(self, column: str, what: str) -> SourceError:
        if not (text := self.text(column, None)):
            return self.error(f"“{column}” is empty")
        return self.error(f"“{column}” holds “{text[:60]}”, which is not {what}")

    def _cell(self, column: str) -> str:
        place = self.table.places.get(column, len(self.cells))
        return self.cells[place] if place < len(self.cells) else ""

    def text(self, column: str, longest: int | None = 200) -> str:
        if not (cell := self._cell(column)):
            return ""
        if cell.isascii() and cell.isprintable():
            text = " ".join(cell.split())
        else:
            text = tidy(cell.encode(errors="replace").decode().replace("\0", ""))
            text = text.translate(_FULL_WIDTH) if max(text, default="") > "\uff00" else text
        if longest and len(text) > longest:
            raise self.error(f"“{column}” is over {longest} characters long")
        return "" if text.lower() in _BLANKS else text

    def name(self, column: str, longest: int = 200) -> str:
        """It must be there, and may be a word such as "None"."""
        if name := self.text(column, longest) or self._cell(column).strip(" \0\xa0")[:10].strip():
            return name
        raise self.bad(column, "a name")

    def identifier(self, column: str, length: int) -> str:
        """An ISIN or an LEI: the first, if there are several. Blank if it is malformed."""
        words = re.split(r"[,;|/]", self.text(column, None).upper().replace(" ", ""))
        shape = rf"[A-Z0-9]{{{length - 1}}}[0-9]"
        return next((word for word in words if re.fullmatch(shape, word)), "")

    def figure(self, column: str) -> str:
        """Exactly, with a decimal point and no needless noughts. Blank if there is none."""
        if not (text := _bare(self.text(column))):
            return ""
        marks = _marks(text)
        if isinstance(self._cell(column), Stored):
            marks = marks[:1]
        if not marks:
            raise self.bad(column, "a number")
        mark = self._mark_in(column, text) if len(marks) > 1 else marks[0]
        value = Decimal(re.sub(rf"[^\d{mark}eE+-]", "", text).replace(",", "."))
        if len(figure := f"{value.normalize() + 0:f}") > _LONGEST_FIGURE:
            raise self.bad(column, "a number of a size that can be kept")
        return figure

    def _mark_in(self, column: str, text: str) -> str:
        if "." not in text and "," not in text:
            return "."
        if len(shown := self.table.decimal_marks) == 1:
            return next(iter(shown))
        separator = self.table.separator
        if not shown and (separator == "," or (separator != ";" and "." in text)):
            return "."
        why = "which could have thousands or decimals. Save the file without thousands marks"
        raise self.error(f"“{column}” holds “{text}”, {why}, and with commas between its cells")

    def percentage(self, column: str) -> float | None:
        """A volunteer's slip in another's table must not keep the whole table out."""
        if (figure := self.figure(column)) and not 0 <= float(figure) <= _MOST_PER_CENT:
            self.table.note(f"Row {self.number}: {figure} is no percentage, and was left out.")
            return None
        return float(figure) if figure else None

    def year(self, column: str) -> int | None:
        return self.needed_year(column) if self.text(column) else None

    def needed_year(self, column: str) -> int:
        if found := _YEAR.fullmatch(self.text(column)):
            return int(found[1] + found[2])
        raise self.bad(column, "a year")

    def date(self, column: str) -> date | None:
        if not (text := self.text(column)):
            return None
        with suppress(ValueError):
            if found := _SERIAL.fullmatch(text):
                return _EXCEL_EPOCH + timedelta(days=int(found[1]))
            if found := _ISO_DATE.match(text) or re.fullmatch(r"(\d{4})(\d\d)(\d\d)", text):
                return date(*map(int, found.groups()))
            if found := _LOCAL_DATE.match(text):
                return _local_date(found, self.table)
        words = " ".join(re.findall(r"\d+|(?<!\d)[A-Za-z]+", text))
        for shape in _SPELT_DATES:
            with suppress(ValueError):
                return datetime.strptime(words, shape).date()  # noqa: DTZ007
        raise self.bad(column, "a date, such as 2026-03-05")


def _bare(text: str) -> str:
    return " ".join(text.split()).removesuffix("%").rstrip().replace("−", "-")


def _marks(text: str) -> list[str]:
    return [mark for mark, shape in _NUMBERS.items() if shape.fullmatch(text)]


def _local_date(found: re.Match[str], table: Table) -> date | None:
    first, second, year = int(found[1]), int(found[3]), int(found[4])
    plain = first > 12 or first == second or found[2] == "."
    if (day_first := plain or (second <= 12 and table.day_first)) is None:
        table.note("Dates that could be day first or month first were left out.")
        return None
    day, month = (first, second) if day_first else (second, first)
    return date(year + 2000 * (year < 100), month, day)
