"""What a reader makes of a file."""

import hashlib
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from sources import wordlists

KNOWN = wordlists.load(wordlists.DATA / "official.toml")
LAST_NEAR_YEAR = 2035  # a later target is long-term, where its source does not say
_NOT_CONTENT = {"row", "updated", "heading"}


@dataclass(frozen=True)
class File:
    raw: bytes = field(repr=False)
    name: str  # or its address
    year: int | None = None  # for figures that do not give theirs
    units: dict[str, str] = field(default_factory=dict)  # by heading
    countries: dict[str, str] = field(default_factory=dict, repr=False)  # by lower-case name


class Target(NamedTuple):
    kind: str
    status: str = ""
    validated: bool = False
    classification: str = ""
    scopes: str = ""
    base_year: int | None = None
    target_year: int | None = None
    reduction: float | None = None
    measure: str = ""
    wording: str = ""


class Emissions(NamedTuple):
    row: int
    year: int
    scope: int
    tonnes: float


class Company(NamedTuple):
    row: int
    name: str
    targets: list[Target]
    emissions: list[Emissions]
    source_id: str = ""
    isin: str = ""
    lei: str = ""
    country: str = ""
    sector: str = ""
    updated: date | None = None


class Observation(NamedTuple):
    row: int
    country: str
    entity: str
    year: int | None  # None for what holds on the data's date
    figure: str
    text: str = ""


class Indicator(NamedTuple):
    code: str
    title: str
    unit: str
    heading: str
    observations: list[Observation]


@dataclass
class Contents:
    name: str
    companies: list[Company] = field(default_factory=list)
    indicators: list[Indicator] = field(default_factory=list)
    dated: date | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def last_year(self) -> int | None:
        years = {cell.year for each in self.indicators for cell in each.observations}
        years |= {cell.year for each in self.companies for cell in each.emissions}
        return max(filter(None, years), default=None)

    def sha256(self) -> str:
        """The same however the rows were ordered, headed, capitalised or saved."""
        return hashlib.sha256(_canonical([*self.companies, *self.indicators]).encode()).hexdigest()


def _canonical(value: object) -> str:
    if isinstance(value, list):
        return "[" + "\x1e".join(sorted(map(_canonical, value))) + "]"
    if fields := getattr(value, "_asdict", None):
        return "\x1f".join(_canonical(v) for k, v in fields().items() if k not in _NOT_CONTENT)
    return str(value).upper().casefold()
