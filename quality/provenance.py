"""For one edition: the rule or prompt, the model, the retrieval and the pages behind each step."""

from dataclasses import dataclass, field

from django.db.models import Count, Sum

from claims.models import Claim
from claims.standing import Standing
from quality.measuring.metrics import Json
from reports.methodology import keeping
from reports.models import Edition, MethodVersion, Search

_LOCAL_ONLY = ("engines/local/", "engines/rules/reading/")  # a hosted model reads for itself


@dataclass
class Step:
    key: str
    title: str
    rules: list[str]
    files: list[str]
    version: str
    prompts: list[Json] = field(default_factory=list)
    models: list[Json] = field(default_factory=list)


def steps_of(edition: Edition, made_by: MethodVersion | None) -> list[Step]:
    """If that version's text was not kept, the steps have their names and their records alone."""
    report = edition.report
    hosted = list(
        report.calls.values("stage", "prompt", "prompt_version", "fingerprint", "model", "role")
        .annotate(calls=Count("pk"))
        .order_by("prompt", "role", "model")
    )
    local = list(
        report.local_work.values("stage", "model").annotate(n=Sum("calls")).order_by("model")
    )
    files = list(made_by.files) if made_by else []
    unused = _LOCAL_ONLY if report.engine == "hosted" else ("engines/hosted/",)
    return [
        Step(
            key=step["key"],
            title=step["title"],
            version=made_by.version if made_by else report.method_version,
            rules=step["rules"] if made_by else [],
            files=[f for f in files if _is_among(f, step["files"]) and not f.startswith(unused)],
            prompts=[row for row in hosted if row["stage"] in step["stages"]],
            models=[
                row | {"revision": edition.model_revisions.get(row["model"], "")}
                for row in local
                if row["stage"] in step["stages"]
            ],
        )
        for step in (made_by or keeping.running()).described["steps"]
    ]


def behind_score(edition: Edition, kind: str) -> list[Standing]:
    """The checked claims of that kind, or of all kinds, with their findings."""
    claims = Claim.objects.filter(editions=edition, **{"kind": kind} if kind else {})
    standings = edition.standings(claims.exclude(reviews__action="withdraw").with_findings())
    return [each for each in standings if each.verdict or each.held]


def searches_of(edition: Edition) -> dict[str, list[Json]]:
    rows = Search.objects.filter(report=edition.report).order_by("service", "outcome")
    asked = {"find": rows.filter(test=None), "research": rows.exclude(test=None)}
    return {
        step: list(found.values("service", "outcome").annotate(count=Count("pk")))
        for step, found in asked.items()
    }


def _is_among(name: str, beginnings: list[str]) -> bool:
    return name.startswith(tuple(beginnings)) and not name.endswith("__init__.py")
