"""A labelled file's rows, checked. docs/calibration.md gives the format."""

import json
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from datetime import MAXYEAR, MINYEAR, date, datetime
from enum import StrEnum
from pathlib import Path
from typing import Any, TypeVar

from method.answers import Verdict
from method.quotes import fold
from method.statements import Kind
from method.subjects import Relation
from sources.addresses import is_web_address
from sources.tables import Row, plain_name, read_rows
from sources.web import SourceError

LONGEST_CLAIM = 2000
LONGEST_EVIDENCE = 100_000  # characters, in all, for one claim
MOST_PASSAGES = 100
_LONGEST_NAME = 200
_DATE_FORMS = ("%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")
_Choice = TypeVar("_Choice", bound=StrEnum)


class Labeller(StrEnum):
    PEOPLE = "people"
    MODEL = "model"


@dataclass(frozen=True)
class Given:
    """One passage of evidence."""

    text: str
    url: str
    title: str
    published: date | None
    relation: Relation


@dataclass(frozen=True)
class Case:
    id: str
    claim: str
    speaker: str
    said_on: date | None
    kind: Kind
    due: date | None
    evidence: tuple[Given, ...]
    label: Verdict | None
    labelled_by: Labeller | None
    suite: str
    theme: str


class _BadRow(Exception):
    pass


def read_cases(path: Path) -> list[Case]:
    """Raises SourceError, naming the first bad line."""
    cases: list[Case] = []
    lines: dict[str, int] = {}
    for line, row in read_rows(path, needs="claim"):
        try:
            case = _case(row, number=len(cases) + 1)
            if lines.setdefault(case.id, line) != line:
                raise _BadRow(f"its id is also that of line {lines[case.id]}")
        except _BadRow as fault:
            raise SourceError(f"{path}, line {line}: {fault}.") from None
        cases.append(case)
    if not cases:
        raise SourceError(f"{path} has no rows.")
    return cases


def _case(row: Row, *, number: int) -> Case:
    if not (claim := _text(row, "claim", LONGEST_CLAIM)):
        raise _BadRow("it has no “claim”")
    due = _day(row, "due")
    if due and due.year in (MINYEAR, MAXYEAR):  # how databases write "none"; days can't be added
        raise _BadRow(f"its “due” is {due}, which is no real deadline")
    kind = _choice(row, "kind", Kind) or (Kind.PROMISE if due else Kind.FACTUAL)
    if kind is not Kind.FACTUAL and due is None:
        raise _BadRow(f"a {kind} needs a “due” date")
    return Case(
        id=_text(row, "id") or str(number),
        claim=claim,
        speaker=_text(row, "speaker", LONGEST_CLAIM),
        said_on=_day(row, "claim_date"),
        kind=kind,
        due=due,
        evidence=_evidence(row),
        label=_choice(row, "label", Verdict),
        labelled_by=_choice(row, "labelled_by", Labeller),
        suite=_text(row, "dataset"),
        theme=_text(row, "theme"),
    )


def _evidence(row: Row) -> tuple[Given, ...]:
    columns = [name for name in row if re.fullmatch(r"evidence_?\d*", name)]
    if not columns:
        raise _BadRow("it has no “evidence”. If there is none, give an empty one")
    items = [item for name in columns for item in _items(row, name)]
    if len(items) > MOST_PASSAGES:
        raise _BadRow(f"it has more than {MOST_PASSAGES} passages of evidence")
    passages = tuple(filter(None, map(_passage, items)))
    if sum(len(each.text) for each in passages) > LONGEST_EVIDENCE:
        raise _BadRow(f"its evidence is over {LONGEST_EVIDENCE:,} characters")
    return passages


def _items(row: Row, column: str) -> list[Any]:
    value = row[column]
    if isinstance(value, str) and re.match(r"\s*(\[\s*[{\"'\]]|\{\s*[\"'])", value):
        try:
            value = json.loads(value)
        except (ValueError, RecursionError):
            raise _BadRow(f"its “{column}” begins like JSON, but is not") from None
    if isinstance(value, str):  # "evidence_2" has its address in "url_2"
        beside = (f"{column}_url", column.replace("evidence", "url"))
        return [{"text": value, "url": next(filter(None, map(row.get, beside)), None)}]
    return value if isinstance(value, list) else [value] * (value is not None)


def _passage(item: Any) -> Given | None:
    if not isinstance(item, str | dict):
        raise _BadRow("each passage of evidence must be a text, or an object with a “text”")
    fields = {"text": item} if isinstance(item, str) else {plain_name(k): item[k] for k in item}
    if "text" not in fields:
        raise _BadRow("a passage of evidence has no “text”")
    url = _text(fields, "url", LONGEST_EVIDENCE)
    passage = Given(
        text=_text(fields, "text", LONGEST_EVIDENCE),
        url=url if is_web_address(url) else "",  # public sets have notes here, such as "Metadata"
        title=_text(fields, "title", LONGEST_CLAIM),
        published=_day(fields, "published"),
        relation=_choice(fields, "relation", Relation) or Relation.INDEPENDENT,
    )
    return passage if passage.text else None


def _text(row: Row, name: str, longest: int = _LONGEST_NAME) -> str:
    value = row.get(name)
    if isinstance(value, dict | list):
        raise _BadRow(f"its “{name}” must be text")
    text = re.sub("[\0\ud800-\udfff]", "", "" if value is None else str(value))
    if len(text := unicodedata.normalize("NFC", text).strip()) > longest:
        raise _BadRow(f"its “{name}” is over {longest:,} characters")
    return "\n".join(map(fold, text.splitlines()))


def _day(row: Row, name: str) -> date | None:
    """03/04/2020 is refused: it is one day in London and another in New York."""
    if not (text := _text(row, name)):
        return None
    day = re.sub(r"(?<=\d)[T ]\d\d?:.*|,", "", text)
    for form in _DATE_FORMS:
        with suppress(ValueError):
            return datetime.strptime(day, form).date()  # noqa: DTZ007
    raise _BadRow(f"its “{name}” is “{text[:40]}”. Give a real date, written like 2024-06-30")


def _choice(row: Row, name: str, choices: type[_Choice]) -> _Choice | None:
    """By its code, or by the words that the site shows for it."""
    if not (text := _text(row, name)):
        return None
    for choice in choices:
        if plain_name(text) in (choice.value, plain_name(getattr(choice, "label", choice.value))):
            return choice
    raise _BadRow(f"its “{name}” is “{text[:40]}”, which is not one of {', '.join(choices)}")
