from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils import timezone

from claims.admin_base import ReadOnlyAdmin, link_to
from publishing.admin import TokenHolderAdmin
from quality.models import Cost, DriftAlert, Evaluation, Figures, Partner, PartnerLabel, Prediction
from quality.watching.cost import MOST_REPORTS, cost

_SPANS = (7, 30, 365, 0)  # in days; 0 is all time


@admin.register(Evaluation)
class EvaluationAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "method_version", "rows", "cost", "finished_at"]
    list_filter = ["engine", "labelled_by"]
    search_fields = ["name", "method_version"]
    deferred = ("metrics",)

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        """That is how a trial run is taken off the calibration page."""
        return request.user.has_perm("quality.delete_evaluation")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        return [str(run) for run in objs], {}, set(), []  # its predictions go with it


@admin.register(Prediction)
class PredictionAdmin(ReadOnlyAdmin):
    list_display = ["row", link_to("evaluation"), "answer", "confidence", "swapped_answer"]
    list_select_related = ["evaluation"]
    list_filter = ["answer"]
    search_fields = ["row", "evaluation__name"]
    readonly_fields = []
    deferred = ("evaluation__metrics",)


admin.site.register(Partner, TokenHolderAdmin)


@admin.register(PartnerLabel)
class PartnerLabelAdmin(ReadOnlyAdmin):
    list_display = ["__str__", link_to("partner"), link_to("verdict"), "given_at"]
    list_select_related = ["partner", "verdict"]
    search_fields = ["partner__name", "verdict__test__claim__quote"]
    readonly_fields = ["given_at"]


@admin.register(DriftAlert)
class DriftAlertAdmin(admin.ModelAdmin):
    list_display = ["__str__", "divergence", "raised_at", "is_explained"]
    list_filter = ["is_explained"]
    search_fields = ["cause"]
    readonly_fields = ["mix", "divergence", "raised_at"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(Cost)
class CostAdmin(ReadOnlyAdmin):
    def get_urls(self) -> list[URLPattern]:
        return [path("", self.admin_site.admin_view(self._cost), name="quality_cost_changelist")]

    def _cost(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        days = next((span for span in _SPANS if str(span) == request.GET.get("days")), 30)
        typed = request.GET.get("report", "")
        report = int(typed) if typed.isdecimal() and len(typed) < 10 else None
        found = cost(since=timezone.now() - timedelta(days=days) if days else None, report=report)
        context = self.admin_site.each_context(request) | {
            "title": "Cost",
            "spans": _SPANS,
            "days": days,
            "report": report,
            "tables": [
                ("models", "Local against hosted", found["total"]),
                ("step", "By step", found["stage"]),
                ("model", "By model", found["model"]),
                ("report", f"The {MOST_REPORTS} dearest reports", found["report"]),
            ],
        }
        return TemplateResponse(request, "admin/quality/cost.html", context)


@admin.register(Figures)
class FiguresAdmin(ReadOnlyAdmin):
    list_display = ["name", "measured_at"]
