"""Everything on the methodology page, as plain data. The page and the API show just this."""

from django.db.models import Count

from quality import figures
from quality.measuring.metrics import Json
from reports.methodology import keeping
from reports.models import MethodVersion, Report
from reports.version import current_version
from upkeep.figures import health


def live() -> Json:
    record = figures.of_the_record()
    links = record.pop("links")
    running = {"method": method_of(keeping.running()), "versions": versions()}
    return record | running | {"health": health(links)}


def method_of(kept: MethodVersion) -> Json:
    """With the revisions of the models that its latest report used."""
    latest = Report.objects.public().filter(method_version=kept.version).exclude(engine="").first()
    revisions = latest.model_revisions if latest else {}
    models = [row | {"revision": revisions.get(row["model"])} for row in kept.described["models"]]
    return {"version": kept.version, **kept.described, "models": models}


def versions() -> list[Json]:
    """The running one first, and then the others, the latest first."""
    used = Report.objects.public().exclude(editions=None).values_list("method_version")
    reports = dict(used.annotate(Count("pk")).order_by())
    stored = dict(MethodVersion.objects.values_list("version", "first_used_at"))
    running = current_version()
    return [
        {
            "version": version,
            "running": version == running,
            "first_used_at": stored.get(version),
            "reports": reports.get(version, 0),
        }
        for version in dict.fromkeys([running, *stored])
    ]
