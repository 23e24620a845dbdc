"""Jobs, and what they asked of models."""

from django.contrib import admin
from django.http import HttpRequest

from claims.admin_base import ReadOnlyAdmin, link_to
from reports.jobs import retry_errands
from reports.models import Job, LocalWork, ModelCall
from reports.models.job import JobQuerySet


@admin.register(Job)
class JobAdmin(ReadOnlyAdmin):
    list_display = ["__str__", link_to("report"), "state", "attempts", "next_run", "error"]
    list_select_related = ["report"]
    list_filter = ["state", "stage"]
    search_fields = ["report__name", "item", "error"]
    readonly_fields = []
    actions = ["retry"]

    def has_retry_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("reports.change_job")

    @admin.action(description="Try failed errands again", permissions=["retry"])
    def retry(self, request: HttpRequest, selected: JobQuerySet) -> None:
        count = retry_errands(selected)
        self.message_user(request, f"{count} will be tried again. For a step, resume its report.")


@admin.register(ModelCall)
class ModelCallAdmin(ReadOnlyAdmin):
    list_display = ["__str__", link_to("report"), "role", "outcome", "cost", "seconds"]
    list_select_related = ["report"]
    list_filter = ["outcome", "stage", "is_fallback", "model"]
    search_fields = ["report__name", "model", "=fingerprint"]
    readonly_fields = []


@admin.register(LocalWork)
class LocalWorkAdmin(ReadOnlyAdmin):
    list_display = ["__str__", link_to("report"), "calls", "tokens", "seconds"]
    list_select_related = ["report"]
    list_filter = ["stage", "model"]
    search_fields = ["report__name", "model"]
    readonly_fields = []
