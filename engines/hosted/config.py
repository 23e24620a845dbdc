"""Which model fills which seat. The settings import this, so it uses only the standard library."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from method.panel import FEWEST_JUDGES

_READER, _JUDGES = "RELIABILITY_MODEL", "RELIABILITY_JUDGES"
WHISPER = "RELIABILITY_HOSTED_WHISPER"
_SERVER_KEY = "RELIABILITY_SERVER_KEY"
PROVIDERS = tomllib.loads(Path(__file__).with_name("providers.toml").read_text("utf-8"))
_NAME = re.compile(r"[a-z][a-z0-9_-]*/[^\s,]+")
# A name may hold "@" or ":", as in vertex_ai/some-model@2025 and ollama_chat/some-model:8b.
_ADDRESS = re.compile(r"@(?=[A-Za-z]+://|[^@]*:\d+(?:/|$))")


@dataclass(frozen=True)
class Model:
    """`name` is litellm's, as provider/name. `key` is what `key_variable` held, if one is due."""

    name: str
    address: str = field(default="", repr=False)
    key_variable: str = ""
    key: str = field(default="", repr=False)

    @property
    def provider(self) -> str:
        return self.name.partition("/")[0]


@dataclass(frozen=True)
class Seat:
    """`role` is "reader", or "judge 1" and so on."""

    role: str
    model: Model
    fallback: Model | None = None

    @property
    def models(self) -> tuple[Model, ...]:
        return (self.model, self.fallback) if self.fallback else (self.model,)


@dataclass(frozen=True)
class Config:
    reader: Seat
    judges: tuple[Seat, ...]
    jobs_at_once: int = 16
    timeout: float = 300  # seconds that one request may take

    @property
    def seats(self) -> tuple[Seat, ...]:
        return (self.reader, *self.judges)

    @property
    def models(self) -> Mapping[str, str]:
        """Each role's model and fallback by name: no address, no key."""
        return {seat.role: "|".join(model.name for model in seat.models) for seat in self.seats}


_Choice = tuple[Model, Model | None]


def from_environment(environ: Mapping[str, str]) -> Config | None:
    """None when no model is named. A bad value raises ValueError, which never repeats it."""
    reader, judges = (environ.get(name, "").strip() for name in (_READER, _JUDGES))
    if not reader and not judges:
        return None
    panel = [
        _choice(text, f"Judge {number} in {_JUDGES}", environ)
        for number, text in enumerate(filter(str.strip, judges.split(",")), start=1)
    ]
    if judges and len(panel) < FEWEST_JUDGES:
        raise ValueError(
            f"{_JUDGES} names {len(panel)}, and a panel needs {FEWEST_JUDGES} or more. "
            "Separate them with commas, or unset it to get the default panel."
        )
    reading = _choice(reader, _READER, environ) if reader else panel[0]
    return Config(
        reader=Seat("reader", *reading),
        judges=tuple(
            Seat(f"judge {number}", *choice)
            for number, choice in enumerate(panel or _default_panel(reading, environ), start=1)
        ),
        jobs_at_once=_count(environ, "RELIABILITY_JOBS_AT_ONCE", Config.jobs_at_once),
        timeout=_count(environ, "RELIABILITY_MODEL_TIMEOUT", int(Config.timeout)),
    )


def whisper_from_environment(environ: Mapping[str, str]) -> Model | None:
    """The hosted model that transcribes, if one is named. Raises as `from_environment` does."""
    text = environ.get(WHISPER, "").strip()
    return _model(text, WHISPER, environ) if text else None


def _default_panel(reader: _Choice, environ: Mapping[str, str]) -> list[_Choice]:
    """A judge from each family that has a key. The reader's model fills the seats left over."""
    keyed = [model for name in PROVIDERS["judges"] if (model := _model(name, "", environ)).key]
    if len(keyed) == 1 and any(model and model.key == keyed[0].key for model in reader):
        keyed = []  # the only family is the reader's, so the operator's choice of model stands
    choices: list[_Choice] = [(model, None) for model in keyed]
    return [*choices, *[reader] * FEWEST_JUDGES][:FEWEST_JUDGES]


def _choice(text: str, where: str, environ: Mapping[str, str]) -> _Choice:
    first, *rest = (_model(part.strip(), where, environ) for part in text.split("|"))
    if len(rest) > 1:
        raise ValueError(f"{where} has {len(rest)} fallbacks. Give at most one, after a '|'.")
    return first, rest[0] if rest else None


def _model(text: str, where: str, environ: Mapping[str, str]) -> Model:
    name, *address = _ADDRESS.split(text, maxsplit=1)
    if not _NAME.fullmatch(name) or "://" in name:
        raise ValueError(
            f"{where} must be one model, as provider/name: {PROVIDERS['judges'][0]}, or "
            "openai/NAME@http://127.0.0.1:8080/v1 for an OpenAI-compatible server."
        )
    provider = name.partition("/")[0]
    if not address:
        variable = PROVIDERS["keys"].get(provider, "")
        return Model(name, "", variable, environ.get(variable, "").strip())
    if provider not in PROVIDERS["addressable"]:
        raise ValueError(
            f"{where} gives an address to a provider that can't take one. Use openai/NAME for an "
            f"OpenAI-compatible server. These can: {', '.join(PROVIDERS['addressable'])}."
        )
    # The provider's own variable is never read here, unless the operator names it after a "#".
    base, _, variable = address[0].partition("#")
    if not _is_plain_address(base) or not re.fullmatch(r"([A-Z][A-Z0-9_]*)?", variable):
        raise ValueError(
            f"{where} has a bad address. Write it as @http://HOST:PORT/v1, with no password or "
            f"query. Put its key in {_SERVER_KEY}, or name another variable after a '#'."
        )
    variable = variable or (_SERVER_KEY if environ.get(_SERVER_KEY, "").strip() else "")
    return Model(name, base.rstrip("/"), variable, environ.get(variable, "").strip())


def _is_plain_address(text: str) -> bool:
    try:
        parts = urlsplit(text)
        has_host = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return has_host and parts.scheme in ("http", "https") and not re.search(r"[@?,\s]", text)


def _count(environ: Mapping[str, str], name: str, default: int) -> int:
    text = environ.get(name, "").strip() or str(default)
    if not re.fullmatch(r"[1-9][0-9]{0,3}", text):
        raise ValueError(f"{name} must be a whole number from 1 to 9999, such as {default}.")
    return int(text)
