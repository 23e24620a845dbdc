"""Checking what a model wrote, before any of it is believed or stored."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Literal, TypeVar, get_origin

from pydantic import BaseModel, ConfigDict, ValidationError, ValidationInfo, field_validator

from engines.rules.language.lexicon import foreign_languages, table
from method.quotes import fold
from sources.privacy import drop_private
from sources.wordlists import load

WORDING = load(Path(__file__).with_name("wording.toml"))
_LOADED = re.compile(rf"\b(?:{'|'.join(WORDING['loaded'])})\b", re.IGNORECASE)
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_FAULTS_TOLD = 5


class Fault(Exception):
    """What is wrong with a reply. It is told to the model and logged, so it quotes nothing."""


def _closed(schema: dict[str, Any]) -> None:
    schema["additionalProperties"] = False
    schema.pop("description", None)


class Shape(BaseModel):
    """Providers enforce only plain schemas: every field required, with no limits or defaults."""

    model_config = ConfigDict(json_schema_extra=_closed, allow_inf_nan=False)

    @field_validator("*", mode="before")
    @classmethod
    def _in_any_case(cls, value: object, info: ValidationInfo) -> object:
        """Anthropic does not hold a model to the capitals of a choice."""
        is_choice = get_origin(cls.model_fields[info.field_name or ""].annotation) is Literal
        return value.lower() if is_choice and isinstance(value, str) else value


S = TypeVar("S", bound=Shape)
T = TypeVar("T")


def parse(text: str, shape: type[S]) -> S:
    """The reply's one JSON object, which may be in a code fence or follow the model's thinking."""
    if not text.lstrip().startswith("{"):
        text = text.rpartition("</think>")[2]
    start, end = text.find("{"), text.rfind("}")
    if not 0 <= start < end:
        raise Fault("It holds no JSON object.")
    try:
        return shape.model_validate_json(text[start : end + 1].encode(errors="replace"))
    except ValidationError as error:
        faults = [
            f"{'.'.join(map(str, fault['loc'])) or 'The reply'}: {fault['msg']}."
            for fault in error.errors(include_input=False)[:_FAULTS_TOLD]
        ]
    raise Fault(" ".join(faults))


def each_of(name: str, items: Sequence[S], read: Callable[[S], T]) -> list[T]:
    """Read a list in a reply. The model has few tries, so it is told of several faults at once."""
    results, faults = [], []
    for at, item in enumerate(items):
        try:
            results.append(read(item))
        except Fault as fault:
            faults.append(f"In {name}.{at}: {fault}")
    if faults:
        raise Fault(" ".join(faults[:_FAULTS_TOLD]))
    return results


def publishable(text: str, *, longest: int, quote: str) -> str:
    """A model's own words, fit to store. It may use a loaded word only if the `quote` does."""
    seen = (char for char in text[: 4 * longest] if char.isspace() or not _is_hidden(char))
    text = drop_private(" ".join("".join(seen).split()))
    if any(found[0].lower() not in quote.lower() for found in _LOADED.finditer(text)):
        raise Fault("It speaks of motive or honesty. Say only what was said and what happened.")
    return text if len(text) <= longest else text[: longest - 1].rsplit(" ", 1)[0] + "…"


def adds_a_figure(text: str, source: str) -> bool:
    """Whether the text has a number, other than a year, that its source lacks."""
    added = set(_NUMBER.findall(text)) - set(_NUMBER.findall(source))
    return any(not re.fullmatch(r"(?:19|20)\d\d", number) for number in added)


def is_in(words: str, text: str) -> bool:
    """Whether the words are in the text, whatever their case, and not as part of a longer word."""
    wanted = re.escape(fold(words).lower())
    whole = rf"(?<!\w)(?<!\d[.,]){wanted}(?!\w)(?![.,]\d)"
    return bool(wanted) and re.search(whole, fold(text).lower()) is not None


def is_open(words: str, end: str, *, within: str = "") -> bool:
    """Whether the words, or those just before them in a text, leave that end open."""
    cues = [WORDING["open"][end], *(table("open", code)[end] for code in foreign_languages())]
    cue = rf"\b(?:{'|'.join(cues)})\b"
    led = rf"{cue} [^\w\s]?{re.escape(fold(words))}"
    return bool(re.search(cue, words, re.IGNORECASE) or re.search(led, fold(within), re.IGNORECASE))


def _is_hidden(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cf", "Cs")
