"""Every measurement of one engine that the site shows: shipped, stored and live."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from shlex import quote
from typing import Any

from django.utils.text import slugify

from quality import live
from quality.measuring.metrics import Json
from quality.models import Evaluation
from quality.suites import BUNDLED, DATA, PUBLIC
from reports.version import current_version

LIVE = "live"
_LIVE_TITLES = {
    live.BLIND: "The random sample, graded blind by staff",
    live.CONTESTED: "Contested, split and held claims, reviewed by staff",
    live.PARTNERS: "Labels from partners",
}


@dataclass(frozen=True)
class Measurement:
    """`group` is "people", "model", "unstated" or "live". A live one may have no metrics yet."""

    slug: str
    title: str
    group: str
    metrics: Json | None
    file: str = ""
    method_version: str = ""
    models: tuple[str, ...] = ()
    measured_on: date | None = None
    is_shipped: bool = False

    @property
    def is_of_another_version(self) -> bool:
        return self.group != LIVE and self.method_version != current_version()

    @property
    def sets(self) -> list[dict[str, str]]:
        """The public sets in it, each with its credit."""
        names = [suite["name"] for suite in self.metrics["suites"]] if self.metrics else []
        return [PUBLIC[name] for name in names if name in PUBLIC]

    @property
    def command(self) -> str:
        return "reliability evaluate" + (
            "" if self.file == BUNDLED.name else f" {quote(self.file)}"
        )


def measurements_of(engine: str, figures: dict[str, Json | None]) -> list[Measurement]:
    """For each file's name, the latest run of the running version, or else the latest of any.

    `figures` are the live ones.
    """
    stored = Evaluation.objects.filter(engine=engine, metrics__isnull=False)
    runs = [_of_run(each, is_shipped=True) for each in _shipped() if each["engine"] == engine]
    runs += [_of_run(run.figures(), is_shipped=False) for run in stored.order_by("finished_at")]
    runs.sort(key=lambda run: (not run.is_of_another_version, run.measured_on or date.min))
    latest = _with_unique_slugs({run.file: run for run in runs}.values())
    return latest + [Measurement(name, _LIVE_TITLES[name], LIVE, figures[name]) for name in figures]


def _with_unique_slugs(runs: Iterable[Measurement]) -> list[Measurement]:
    """Names that differ only in case or punctuation have one slug."""
    seen: Counter[str] = Counter()
    unique = []
    for run in sorted(runs, key=lambda run: (run.slug, run.file)):
        seen[run.slug] += 1
        count = seen[run.slug]
        unique.append(replace(run, slug=f"{run.slug}.{count}") if count > 1 else run)
    return unique


@cache
def _shipped() -> list[dict[str, Any]]:
    return [json.loads(path.read_bytes()) for path in sorted(DATA.glob("figures/*.json"))]


def _of_run(figures: dict[str, Any], *, is_shipped: bool) -> Measurement:
    name, suites = figures["name"], [suite["name"] for suite in figures["metrics"]["suites"]]
    title = "The bundled, fictional suite" if name == BUNDLED.name else name
    if len(suites) == 1 and suites[0] in PUBLIC:
        title = f"{PUBLIC[suites[0]]['title']} ({name})"
    return Measurement(
        slug=f"file-{slugify(name.replace('.', '-'), allow_unicode=True)}",
        title=title,
        group=figures["labelled_by"] or "unstated",
        metrics=figures["metrics"],
        file=name,
        method_version=figures["method_version"],
        models=tuple(figures["model_revisions"]),
        measured_on=date.fromisoformat(figures["measured_on"]),
        is_shipped=is_shipped,
    )
