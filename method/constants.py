"""The numbers that findings and scores are made by, as data that can be stored with them."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from decimal import Decimal
from typing import Any

from method import evidence, figures, grading, panel, register, sampling, scores, signals
from method.answers import GRADED, Verdict
from method.statements import LOOKING_AHEAD

_MODULES = (sampling, register, grading, figures, evidence, panel, signals, scores)
_LARGEST = 10_000  # a bundle brings its own numbers, and huge ones would take for ever


@dataclass(frozen=True)
class Constants:
    """`facts` names each as the methodology page does, and has fractions as text.

    They may come from a stranger's bundle, so one that is not sound raises an error on use.
    """

    facts: Mapping[str, Any]

    @property
    def depths(self) -> Mapping[str, int]:
        return self.facts["sampling.DEPTHS"]

    @property
    def places_per_plan(self) -> int:
        return self._count("sampling.PLACES_PER_PLAN")

    @property
    def facts_per_document(self) -> int:
        return self._count("sampling.FACTS_PER_DOCUMENT")

    @property
    def threaded(self) -> list[str]:
        """The kinds of claim of which only a thread's earliest statement is scored."""
        return self.facts["counting.THREADED"]

    @property
    def fewest_judges(self) -> int:
        return self._count("panel.FEWEST_JUDGES")

    @property
    def scoring(self) -> scores.Scoring:
        return scores.Scoring(
            fewest_claims=self._count("scores.FEWEST_CLAIMS"),
            prior_held=self._number("scores.PRIOR_HELD"),
            prior_failed=self._number("scores.PRIOR_FAILED"),
            range_share=self._number("scores.RANGE_SHARE", most=1),
            range_deviations=self._number("scores.RANGE_DEVIATIONS"),
            levels=[
                scores.Level(scores.Confidence(name), fewest, widest)
                for name, fewest, widest in self.facts["scores.LEVELS"]
            ],
            values={v: self._number(f"answers.{v.name}", most=1) for v in GRADED},
        )

    @property
    def signals(self) -> signals.Weights:
        names = (f"signals.{each.name.upper()}" for each in fields(signals.Weights))
        return signals.Weights(*map(self._number, names))

    def rule_after(self, documents: int) -> register.Rule:
        whole, *rest = (self._count(f"register.{f.name.upper()}") for f in fields(register.Rule))
        return register.Rule(max(whole, documents), *rest)

    def value_of(self, verdict: Verdict) -> float | None:
        return _parsed(self.facts[f"answers.{verdict.name}"]) if verdict in GRADED else None

    def differences(self, other: "Constants") -> dict[str, tuple[Any, Any]]:
        """Ours and the other's, for each that both have."""
        return {
            name: (value, other.facts[name])
            for name, value in sorted(self.facts.items())
            if other.facts.get(name, value) != value
        }

    def _number(self, name: str, most: float = _LARGEST) -> float:
        if not 0 <= (number := _parsed(self.facts[name])) <= most:
            raise ValueError(f"{name} is not from 0 to {most}")
        return number

    def _count(self, name: str) -> int:
        if not isinstance(count := self._number(name), int) or count < 1:
            raise ValueError(f"{name} is not a whole number above 0")
        return count


def installed() -> Constants:
    """Every public number of those modules is taken, so that none can be left out."""
    found = {
        f"{module.__name__.removeprefix('method.')}.{name}": plain
        for module in _MODULES
        for name, value in vars(module).items()
        if name.isupper() and not name.startswith("_") and (plain := _plain(value)) is not None
    }
    found |= {f"answers.{each.name}": _plain(each.worth) for each in GRADED}
    found |= {f"evidence.{each.name}_WEIGHT": _plain(each.weight) for each in evidence.SourceClass}
    found["counting.THREADED"] = sorted(map(str, LOOKING_AHEAD))
    found["scores.LEVELS"] = [
        [level.confidence.value, level.fewest_claims, level.widest_range] for level in scores.LEVELS
    ]
    return Constants(found)


def _plain(value: object) -> Any:
    """None for whatever is not a number or a collection of them."""
    if isinstance(value, tuple | dict):
        parts = list(map(_plain, value.values() if isinstance(value, dict) else value))
        if None in parts:
            return None
        return dict(zip(map(str, value), parts, strict=True)) if isinstance(value, dict) else parts
    if isinstance(value, float | Decimal):
        return repr(float(value))
    return value if type(value) is int else None


def _parsed(value: int | str) -> float:
    return value if type(value) is int else float(value)
