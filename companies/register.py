"""Finding a subject among one list's rows. A part of a name never matches: it raises a doubt."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz import process
from rapidfuzz.distance import OSA

from records.company_names import DESCRIPTORS, GROUPS, CompanyName, company_key, read_name

_LENGTHS_THAT_EARN_A_TYPO = (7, 14)
_LONGEST_INITIALS = 4
_MOST_OFFERED = 20


@dataclass(frozen=True)
class Row:
    pk: int
    source_id: str
    name: str
    key: str
    isin: str = ""
    lei: str = ""
    country: str = ""

    @property
    def identity(self) -> tuple[str, ...]:
        """What it keeps from one version of its list to the next."""
        return (self.source_id,) if self.source_id else (self.name, self.country)

    @cached_property
    def parts(self) -> CompanyName:
        return read_name(self.name)


@dataclass(frozen=True)
class Sought:
    name: str
    aliases: tuple[str, ...] = ()
    isin: str = ""
    lei: str = ""

    @property
    def keys(self) -> set[str]:
        """Every key under which a row could match it by name."""
        names = (read_name(name).key for name in (self.name, *self.aliases))
        return {name + ending for name in names for ending in ("", *GROUPS)}


@dataclass(frozen=True)
class Result:
    """A row, or else the rows that it may be, or else neither: it is absent from the list."""

    row: Row | None = None
    doubts: tuple[Row, ...] = ()
    why: str = ""


class Register:
    def __init__(self, rows: Iterable[Row]) -> None:
        self._by_key: dict[str, list[Row]] = defaultdict(list)
        self._by_code: dict[str, list[Row]] = defaultdict(list)
        self.by_identity: dict[tuple[str, ...], Row] = {}
        for row in rows:
            self._by_key[row.key].append(row)
            self.by_identity[row.identity] = row
            for code in filter(None, (row.isin, row.lei)):
                self._by_code[code].append(row)

    def find(self, sought: Sought, *, near_misses: bool = True) -> Result:
        """Without `near_misses`, which take a pass over the list, only `row` can be relied on."""
        names = [read_name(name) for name in (sought.name, *sought.aliases)]
        result = self._by_codes(sought, names) or self._by_names(sought, names)
        if result or not near_misses:
            return result or Result()
        rows = [row for name in names for row in self._near(name)]
        return _doubt(rows, "Its name is close to a listed one.") if rows else Result()

    def _by_codes(self, sought: Sought, names: list[CompanyName]) -> Result | None:
        coded = (row for code in (sought.lei, sought.isin) for row in self._by_code.get(code, ()))
        if not (rows := list(dict.fromkeys(coded))):
            return None
        # A subsidiary is sometimes listed under its parent's code.
        named = [row for row in rows if row.key in {name.key for name in names}]
        for fitting in (rows, named):
            if len(fitting) == 1:
                return Result(fitting[0], why="By its ISIN or LEI.")
        return _doubt(rows, "Several rows have its ISIN or LEI.")

    def _by_names(self, sought: Sought, names: list[CompanyName]) -> Result | None:
        own, *aliases = names
        rows = self._called(own) or [row for alias in aliases for row in self._called(alias)]
        if not (rows := list(dict.fromkeys(rows))):
            return None
        forms = own.forms or frozenset[str]().union(*(alias.forms for alias in aliases))
        fitting = [row for row in rows if not _clash(forms, row.parts.forms)]
        if not fitting:
            return _doubt(rows, "A row has its name, with another legal form.")
        if len(fitting) > 1:
            return _doubt(rows, "Several rows have its name.")
        row = fitting[0]
        if _codes_clash(sought, row):
            return _doubt(rows, "A row has its name, with another ISIN or LEI.")
        if not any(_is_enough(name, row, own) for name in names):
            return _doubt(rows, "What it shares with a row's name is too little to be sure.")
        return Result(row, why="By its name.")

    def _called(self, name: CompanyName) -> list[Row]:
        groups = [row for word in GROUPS for row in self._by_key.get(name.key + word, ())]
        exact = self._by_key.get(name.key, [])
        # A bare name is as likely to mean the listed group as a small firm of just that name.
        if exact and (name.forms or any(row.isin for row in exact)):
            return exact
        return exact + groups

    def _near(self, name: CompanyName) -> list[Row]:
        typos = sum(len(name.key) >= length for length in _LENGTHS_THAT_EARN_A_TYPO)
        close = process.extract(
            name.key, self._by_key.keys(), scorer=OSA.distance, score_cutoff=typos, limit=None
        )
        core = _core(name)
        holding = (rows for key, rows in self._by_key.items() if core in key)
        return [
            *(row for key, *_ in close for row in self._by_key[key]),
            *(row for rows in holding for row in rows if _may_be_called(row, name)),
            *self._bracketed.get(name.key, ()),
        ]

    @cached_property
    def _bracketed(self) -> dict[str, list[Row]]:
        """A row such as "Tern Rail Limited (TRL)", under what is inside and outside."""
        found = defaultdict(list)
        for row in self.by_identity.values():
            if inside := re.findall(r"\(([^()]+)\)", row.name):
                for part in (*inside, re.sub(r"\([^()]+\)", " ", row.name)):
                    found[company_key(part)].append(row)
        return found


def _doubt(rows: Sequence[Row], why: str) -> Result:
    return Result(doubts=tuple(dict.fromkeys(rows))[:_MOST_OFFERED], why=why)


def _clash(ours: frozenset[str], theirs: frozenset[str]) -> bool:
    """Any form can follow "& Co", so that decides only where it stands alone."""
    if ours - {"co"} and theirs - {"co"}:
        ours -= {"co"}
    return bool(ours and theirs and not ours & theirs)


def _codes_clash(sought: Sought, row: Row) -> bool:
    """A company has one LEI. It may have several ISINs, which begin with its country."""
    pairs = ((sought.lei, row.lei), (sought.isin[:2], row.isin[:2]))
    return any(ours and theirs and ours != theirs for ours, theirs in pairs)


def _is_enough(name: CompanyName, row: Row, own: CompanyName) -> bool:
    """Initials, and an alias that is a piece of the full name, are other companies' too."""
    is_short = len(name.key) <= _LONGEST_INITIALS or set(name.words) < set(own.words)
    if name.key != own.key and is_short and not name.forms & row.parts.forms:
        return False
    is_quoted = bool(row.isin) or "plc" in row.parts.forms
    if len(name.key) < _LONGEST_INITIALS and not is_quoted:
        return False
    return row.key == name.key or (is_quoted and row.key.removeprefix(name.key) in GROUPS)


def _core(name: CompanyName) -> str:
    words = "".join(word for word in name.words if word not in DESCRIPTORS)
    return words.removesuffix("s") or name.key


def _may_be_called(row: Row, name: CompanyName) -> bool:
    """A company with shares often goes by a part of its name. Any may drop a word like "Motor"."""
    ours = set(name.words) - set(GROUPS)
    return _core(row.parts) == _core(name) or bool(row.isin and ours <= set(row.parts.words))
