from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from claims.calibration import scale_of
from method.answers import Verdict
from method.scaling import FEWEST_LABELS
from quality import charts, figures
from quality.measurements import LIVE, Measurement, measurements_of
from quality.measuring.confidence import FEWEST_FOR_AN_INTERVAL
from reports.models import Report
from reports.version import current_version

_GROUPS = ("people", "model", "unstated", LIVE)


@require_safe
def calibration(request: HttpRequest, engine: str = "") -> HttpResponse:
    """One engine's headline figures, and one measurement in full: `?set=`, or else the first."""
    running = "hosted" if settings.RELIABILITY_HOSTED else "local"
    engine = engine or running
    if engine not in figures.ENGINES and not Report.objects.filter(engine=engine).exists():
        raise Http404
    live = figures.of_reviews(engine)
    every = sorted(measurements_of(engine, live["metrics"]), key=lambda m: _GROUPS.index(m.group))
    measured = [each for each in every if each.metrics]
    wanted = (each for each in measured if each.slug == request.GET.get("set"))
    chosen = next(wanted, measured[0] if measured else None)
    scale = scale_of(engine)
    context = {
        "page_title": f"How often the {engine} engine is right",
        "preview": "The panel’s verdicts, measured against labels that it never saw.",
        "engine": engine,
        "is_running": engine == running,
        "method_version": current_version(),
        "groups": {group: [each for each in every if each.group == group] for group in _GROUPS},
        "chosen": chosen,
        "scaled": [(raw / 100, scale(raw / 100)) for raw in (50, 70, 90)] if scale else [],
        **{name: live[name] for name in ("reviews", "signals", "measured_at")},
        "fewest_labels": FEWEST_LABELS,
        "fewest_for_an_interval": FEWEST_FOR_AN_INTERVAL,
    }
    return render(request, "quality/calibration.html", context | _in_full(chosen))


def _in_full(chosen: Measurement | None) -> dict[str, object]:
    if chosen is None or (metrics := chosen.metrics) is None:
        return {}
    rows = [(label, [metrics["confusion"][label][given] for given in Verdict]) for label in Verdict]
    abstentions = {
        label: [each["id"] for each in metrics["abstentions"] if each["label"] == label]
        for label in Verdict
    }
    return {
        "m": metrics,
        "diagram": charts.reliability_diagram(metrics),
        "curve": charts.brier_curve(metrics),
        "answers": list(Verdict),
        "confusion": [(label, counts) for label, counts in rows if any(counts)],
        "commonest": Verdict(metrics["controls"]["commonest_label"]["label"]),
        "abstentions": [(label, ids) for label, ids in abstentions.items() if ids],
    }
