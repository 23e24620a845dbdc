"""The running method as plain data. No figure here is typed twice."""

import pkgutil
from collections.abc import Iterator
from decimal import Decimal
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

import method
from engines.hosted.config import Config
from engines.hosted.prompts import NOTES, PROMPTS
from engines.open_models import PURPOSES, VECTORS
from method.answers import Verdict
from method.evidence import SourceClass
from method.scores import LEVELS
from sources.wordlists import load

Json = dict[str, Any]

_WORDING = Path(__file__).with_name("wording.toml")


def describe(hosted: Config | None, listener: str) -> Json:
    """`listener` is the name of the model that transcribes."""
    modules = {
        each.name: import_module(f"method.{each.name}")
        for each in pkgutil.iter_modules(method.__path__)
    }
    wording = load(_WORDING)

    def filled(text: str) -> str:
        return text.format_map(modules)

    return {
        "engine": "hosted" if hosted else "local",
        "steps": [step | {"rules": list(map(filled, step["rules"]))} for step in wording["steps"]],
        "formulas": [
            {"name": name, "formula": filled(text)} for name, text in wording["formulas"].items()
        ],
        "constants": [
            {"name": name, "value": value, "meaning": wording["constants"].get(name, "")}
            for name, value in _constants(modules)
        ],
        "confidence_levels": [
            {
                "name": level.confidence.value,
                "fewest_claims": level.fewest_claims,
                "widest_range": level.widest_range,
            }
            for level in LEVELS
        ],
        "verdicts": [
            {"name": v.value, "label": v.label, "value": v.worth, "meaning": v.meaning}
            for v in Verdict
        ],
        "source_weights": [
            {"name": each.value, "label": each.label, "weight": each.weight} for each in SourceClass
        ],
        "models": [
            *_models(hosted),
            {"name": "Word vectors, for search and similarity", "model": VECTORS},
            {"name": "Transcribing a recording, for an analysis only", "model": listener},
        ],
        "prompts": [
            {"name": p.name, "version": p.version, "fingerprint": p.fingerprint, "text": p.text}
            for p in PROMPTS.values()
        ],
        "prompt_notes": [{"name": name, "text": text} for name, text in NOTES.items()],
        "open_questions": list(map(filled, wording["open_questions"])),
    }


def _models(hosted: Config | None) -> list[Json]:
    if hosted is None:
        return [{"name": purpose, "model": name} for name, purpose in PURPOSES.items()]
    return [
        {"name": role.capitalize(), "model": names.replace("|", ", or else ")}
        for role, names in hosted.models.items()
    ]


def _constants(modules: dict[str, ModuleType]) -> Iterator[tuple[str, Any]]:
    """Every public number that each module itself defines, so that none can be left out."""
    for prefix, module in modules.items():
        source = Path(module.__file__ or "").read_text("utf-8")
        defined = {line.partition("=")[0] for line in source.splitlines() if line[:1].isupper()}
        seen = {name.strip() for line in defined for name in line.partition(":")[0].split(",")}
        for name, value in vars(module).items():
            if name in seen and name.isupper() and (plain := _numbers(value)) is not None:
                yield f"{prefix}.{name}", plain


def _numbers(value: object) -> Any:
    if isinstance(value, tuple | dict):
        parts = list(map(_numbers, value.values() if isinstance(value, dict) else value))
        if None in parts:
            return None
        return dict(zip(map(str, value), parts, strict=True)) if isinstance(value, dict) else parts
    if isinstance(value, Decimal):
        return float(value)
    return value if type(value) in (int, float) else None
