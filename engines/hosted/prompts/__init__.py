"""The registry of prompts, and the fence that keeps page text apart from them."""

import hashlib
import json
import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from method.quotes import LONGEST_QUOTE

_FOLDER = Path(__file__).parent
_REGISTRY = tomllib.loads((_FOLDER / "registry.toml").read_text("utf-8-sig"))
# A prompt writes {{longest_quote}}, so that it can't fall out of step with the method.
_CONSTANTS = {"longest_quote": str(LONGEST_QUOTE)}


@dataclass(frozen=True)
class Prompt:
    """`fingerprint` is the SHA-256 of `text`, which is what the model is sent."""

    name: str
    version: int
    text: str = field(repr=False)
    fingerprint: str
    room: int


def load(folder: Path) -> dict[str, Prompt]:
    prompts = {}
    for name, entry in _REGISTRY["prompts"].items():
        # Reading as text makes Windows line ends plain.
        text = "\n".join((folder / file).read_text("utf-8-sig") for file in entry["files"])
        text = re.sub(r"\{\{(\w+)\}\}", lambda found: _CONSTANTS[found[1]], text)
        fingerprint = hashlib.sha256(text.encode()).hexdigest()
        prompts[name] = Prompt(name, entry["version"], text, fingerprint, entry["room"])
    return prompts


PROMPTS: Mapping[str, Prompt] = load(_FOLDER)
BRIEFS = tuple(prompt for name, prompt in PROMPTS.items() if name.startswith("judge-"))
NOTES: Mapping[str, str] = _REGISTRY["notes"]
INVENTED: Sequence[str] = _REGISTRY["invented"]


def fenced(data: Mapping[str, object]) -> str:
    """The data as one line of JSON between tags. It holds no "<", so it can't write a tag."""
    text = json.dumps(_filled(data), ensure_ascii=False, default=str).replace("<", "\\u003c")
    return f"<data>\n{text.encode(errors='replace').decode()}\n</data>"


def _filled(value: object) -> object:
    """Empty fields would only cost tokens."""
    if isinstance(value, Mapping):
        return {key: _filled(item) for key, item in value.items() if item not in (None, "", (), [])}
    return [_filled(item) for item in value] if isinstance(value, list | tuple) else value
