"""Reading one entity of a Wikidata reply. Any part of it may be missing."""

import calendar
import re
from collections.abc import Iterator
from datetime import date
from typing import Any

from pydantic import BaseModel

from sources.privacy import drop_private
from sources.services.replies import field
from sources.wordlists import DATA, load

LANGUAGES = ("en", "mul")
ITEM_ID = re.compile(r"Q[1-9][0-9]{0,9}")
IDENTIFIERS = load(DATA / "wikidata.toml")

_P = IDENTIFIERS["properties"]
_TIME = re.compile(r"([+-][0-9]{1,16})-([0-9]{2})-([0-9]{2})T")
_YEAR, _MONTH, _DAY = 9, 10, 11
_CONTROLLING_SHARE = 0.5


class Tie(BaseModel):
    """A statement that points at an item or an address, with the time for which it holds."""

    to: str
    start: date | None = None
    end: date | None = None
    left: bool = False

    def holds(self, today: date) -> bool:
        return self.end >= today if self.end else not self.left


class Entity(BaseModel):
    """All that is kept of an entity."""

    id: str
    label: str
    description: str
    aliases: list[str]
    wikipedia_title: str
    articles: int
    instance_of: list[str]
    subclass_of: list[str]
    occupations: list[str]
    positions: list[Tie]
    parties: list[Tie]
    websites: list[Tie]
    above: list[Tie]  # parents, controlling owners and employers
    below: list[Tie]
    born: date | None
    ended: bool
    isins: list[str] = []
    leis: list[str] = []


def read_entity(raw: dict[str, Any]) -> Entity:
    links = raw["sitelinks"] if isinstance(raw.get("sitelinks"), dict) else {}
    wikipedias = {site for site in links if site.endswith("wiki")}
    aliases = (row for code in LANGUAGES for row in _list(field(raw, "aliases", code)))
    births = (_last_day(row.get("mainsnak")) for row in _statements(raw, "born"))
    owners = [row for row in _statements(raw, "owner") if _share(row) > _CONTROLLING_SHARE]
    return Entity(
        id=raw["id"],
        label=_term(raw, "labels"),
        description=drop_private(_term(raw, "descriptions")),
        aliases=[alias for row in aliases if (alias := drop_private(text(field(row, "value"))))],
        wikipedia_title=text(field(links, "enwiki", "title")),
        articles=len(wikipedias - set(IDENTIFIERS["not_wikipedias"])),
        instance_of=[tie.to for tie in _ties(_statements(raw, "instance_of"))],
        subclass_of=[tie.to for tie in _ties(_statements(raw, "subclass_of"))],
        occupations=[tie.to for tie in _ties(_statements(raw, "occupation"))],
        # A position that is unknown is still a position, and may be a public one.
        positions=[_tie(row, _item(row)) for row in _statements(raw, "position")],
        parties=_ties(_statements(raw, "party")),
        websites=[
            _tie(row, url)
            for row in _statements(raw, "website")
            if (url := text(_value(row.get("mainsnak"))))
        ],
        above=_ties([*_statements(raw, "parent"), *owners, *_statements(raw, "employer")]),
        below=_ties(_statements(raw, "subsidiary")),
        born=max(filter(None, births), default=None),
        ended=bool(_statements(raw, "died") or _statements(raw, "dissolved")),
        isins=_codes(raw, "isin"),
        leis=_codes(raw, "lei"),
    )


def text(value: object) -> str:
    """On one line, and with nothing that a database or a terminal would choke on."""
    words = " ".join(value.split()) if isinstance(value, str) else ""
    return "".join(char for char in words if char.isprintable())


def _term(raw: dict[str, Any], kind: str) -> str:
    return next(filter(None, (text(field(raw, kind, code, "value")) for code in LANGUAGES)), "")


def _statements(raw: dict[str, Any], name: str) -> list[dict[str, Any]]:
    """Preferred ones first. The rest count too: an office that is not preferred is still held."""
    rows = [
        row
        for row in _list(field(raw, "claims", _P[name]))
        if field(row, "mainsnak", "snaktype") in ("value", "somevalue")
        and row.get("rank") != "deprecated"
    ]
    return sorted(rows, key=lambda row: row.get("rank") != "preferred")


def _codes(raw: dict[str, Any], name: str) -> list[str]:
    """One that has ended may since have passed to a successor."""
    rows = (row for row in _statements(raw, name) if not list(_qualifiers(row, "end")))
    return [code for row in rows if (code := text(_value(row.get("mainsnak"))))]


def _ties(statements: list[dict[str, Any]]) -> list[Tie]:
    return [_tie(row, item) for row in statements if (item := _item(row))]


def _tie(statement: dict[str, Any], to: str) -> Tie:
    starts, ends = (list(_qualifiers(statement, name)) for name in ("start", "end"))
    return Tie(
        to=to,
        start=max(filter(None, map(_last_day, starts)), default=None),
        end=max(filter(None, map(_last_day, ends)), default=None),
        left=bool(ends or list(_qualifiers(statement, "replaced_by"))),
    )


def _qualifiers(statement: dict[str, Any], name: str) -> Iterator[object]:
    for snak in _list(field(statement, "qualifiers", _P[name])):
        if field(snak, "snaktype") in ("value", "somevalue"):
            yield snak


def _item(statement: dict[str, Any]) -> str:
    item = text(field(_value(statement.get("mainsnak")), "id"))
    return item if ITEM_ID.fullmatch(item) else ""


def _share(statement: dict[str, Any]) -> float:
    amounts = (text(field(_value(snak), "amount")) for snak in _qualifiers(statement, "share"))
    # Anything above 1 is a percentage that was entered as a fraction, and can't be trusted.
    return min(
        (float(a) for a in amounts if re.fullmatch(r"\+?(0\.[0-9]+|1(\.0*)?)", a)), default=0
    )


def _last_day(snak: object) -> date | None:
    """The last day that a date can mean. One that is vaguer than a year is unknown."""
    value = _value(snak)
    found, precision = _TIME.match(text(field(value, "time"))), field(value, "precision")
    if not found or not isinstance(precision, int) or precision < _YEAR:
        return None
    year, month, day = map(int, found.groups())
    if not date.min.year <= year <= date.max.year or month > 12:
        return None
    month = month if month and precision >= _MONTH else 12
    last = calendar.monthrange(year, month)[1]
    return date(year, month, min(day, last) if day and precision >= _DAY else last)


def _value(snak: object) -> Any:
    return field(snak, "datavalue", "value")


def _list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []
