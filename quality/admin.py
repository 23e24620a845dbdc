from typing import Any

from django.contrib import admin, messages
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from simple_history.admin import SimpleHistoryAdmin

from claims.admin_base import ReadOnlyAdmin, link_to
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


@admin.register(Partner)
class PartnerAdmin(SimpleHistoryAdmin):
    object_history_list_template = "admin/history_list.html"
    list_display = ["name", "is_active", "created_at"]
    search_fields = ["name"]
    actions = ["replace_tokens"]

    def save_model(self, request: HttpRequest, obj: Partner, form: Any, change: bool) -> None:
        obj.token_hash = Partner.objects.get(pk=obj.pk).token_hash if change else ""
        if not change:
            self._give_token(request, obj)
        super().save_model(request, obj, form, change)

    @admin.action(description="Replace the tokens of selected partners", permissions=["change"])
    def replace_tokens(self, request: HttpRequest, selected: QuerySet[Partner]) -> None:
        for partner in selected:
            self._give_token(request, partner)
            partner.save()
            self.log_change(request, partner, "Replaced its token.")

    def _give_token(self, request: HttpRequest, partner: Partner) -> None:
        words = f"The token for {partner} is {partner.new_token()} and is shown only this once."
        self.message_user(request, words, messages.WARNING)


@admin.register(PartnerLabel)
class PartnerLabelAdmin(ReadOnlyAdmin):
    list_display = ["__str__", link_to("partner"), link_to("verdict"), "given_at"]
    list_select_related = ["partner", "verdict"]
    search_fields = ["partner__name", "verdict__test__claim__quote"]
    readonly_fields = ["given_at"]
