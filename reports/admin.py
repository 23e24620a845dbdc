from django.contrib import admin
from django.urls import reverse

from claims.admin_base import ReadOnlyAdmin, link_to
from reports.models import Candidate, Edition, Job, Report


@admin.register(Report)
class ReportAdmin(ReadOnlyAdmin):
    list_display = ["__str__", link_to("subject"), "state", "size", "method_version", "created_at"]
    list_select_related = ["subject"]
    list_filter = ["state", "private", "engine"]
    search_fields = ["name", "method_version"]
    exclude = ["claims"]
    readonly_fields = ["created_at", "related"]


@admin.register(Edition)
class EditionAdmin(ReadOnlyAdmin):
    list_display = ["__str__", link_to("report"), "documents_read", "published_at"]
    list_select_related = ["report"]
    list_filter = ["published_at"]
    search_fields = ["report__name"]
    exclude = ["claims"]
    readonly_fields = ["published_at", "related"]

    def view_on_site(self, edition: Edition) -> str | None:
        shown = Edition.objects.public().filter(pk=edition.pk)
        slug = shown.values_list("report__subject__slug", flat=True).first()
        return reverse("edition", args=[slug, edition.number]) if slug else None


@admin.register(Candidate)
class CandidateAdmin(ReadOnlyAdmin):
    list_display = ["url", link_to("report"), "year", "is_plan", "place", "error"]
    list_select_related = ["report"]
    list_filter = ["is_plan", ("place", admin.EmptyFieldListFilter), "year"]
    search_fields = ["url", "title", "report__name"]
    readonly_fields = []
    deferred = ("statements",)


@admin.register(Job)
class JobAdmin(ReadOnlyAdmin):
    list_display = ["__str__", link_to("report"), "state", "attempts", "next_run", "error"]
    list_select_related = ["report"]
    list_filter = ["state", "stage"]
    search_fields = ["report__name", "item", "error"]
    readonly_fields = []
