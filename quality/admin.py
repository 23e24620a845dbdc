from typing import Any

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest

from claims.admin_base import ReadOnlyAdmin, link_to
from publishing.admin import TokenHolderAdmin
from quality.models import Evaluation, Partner, PartnerLabel, Prediction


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
