"""Reports, their samples and editions, and the versions of the method that made them."""

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import reverse

from claims.admin_base import ReadOnlyAdmin, link_to
from reports import holders
from reports.jobs import resume_report
from reports.models import Candidate, Edition, Job, MethodVersion, Report
from reports.requests import deepen_report, discard_report
from reports.upgrades import remake
from reports.version import current_version


@admin.register(Report)
class ReportAdmin(ReadOnlyAdmin):
    list_display = ["__str__", link_to("subject"), "state", "size", "method_version", "created_at"]
    list_select_related = ["subject"]
    list_filter = ["state", "private", "engine"]
    search_fields = ["name", "method_version"]
    exclude = ["claims"]
    readonly_fields = ["created_at", "spent", "trouble", "related"]
    actions = ["resume", "deepen", "delete_analyses"]

    def spent(self, report: Report) -> str:
        tokens, dollars = report.calls.totals()
        return f"{report.calls.count():,} model calls, {tokens:,} tokens, ${dollars:.2f}"

    def has_resume_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("reports.change_report")

    @admin.action(
        description="Resume selected reports (a paused one gets another budget)",
        permissions=["resume"],
    )
    def resume(self, request: HttpRequest, selected: QuerySet[Report]) -> None:
        stopped = selected.filter(state__in=[Report.State.PAUSED, Report.State.FAILED])
        reports, asked = list(stopped.filter(method_version=current_version())), selected.count()
        if remade := remake(Report.objects.filter(pk__in=stopped.values("pk"))):
            begun = f"{remade} of an earlier method will be made again by a worker."
            self.message_user(request, begun, messages.SUCCESS)
        if len(reports) + remade < asked:
            left = "Only paused or failed reports can be resumed."
            self.message_user(request, left, messages.WARNING)
        for report in reports:
            resume_report(report=report, add_budget=True)
            self.log_change(request, report, "Resumed.")
            by_command = report.private and not report.for_visitor
            by = "its command, when that is run again" if by_command else "a worker"
            self.message_user(request, f"{report} will be taken up by {by}.", messages.SUCCESS)

    @admin.action(description="Extend selected reports to full depth", permissions=["resume"])
    def deepen(self, request: HttpRequest, selected: QuerySet[Report]) -> None:
        for report in selected:
            if deepen_report(report=report):
                self.log_change(request, report, "Extended to full depth.")
                self.message_user(request, f"{report} will be extended.", messages.SUCCESS)
            else:
                left = "It must be public, finished, of the running method, and not yet extended."
                self.message_user(request, f"{report} can't be extended. {left}", messages.WARNING)

    def has_discard_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("reports.delete_report")

    @admin.action(description="Delete selected private analyses", permissions=["discard"])
    def delete_analyses(
        self, request: HttpRequest, selected: QuerySet[Report]
    ) -> TemplateResponse | None:
        idle = selected.filter(private=True).exclude(jobs__in=Job.objects.in_hand())
        analyses = [report for report in idle if not holders.is_alive(report.attendant)]
        if len(analyses) < selected.count():
            kept = "Public reports, and analyses that are still running, can't be deleted."
            self.message_user(request, kept, messages.WARNING)
        if not analyses:
            return None
        if not request.POST.get("confirmed"):
            page = {"title": "Delete these analyses?", "analyses": analyses, "opts": self.opts}
            context = self.admin_site.each_context(request) | page
            return TemplateResponse(request, "admin/delete_analyses.html", context)
        for analysis in analyses:
            discard_report(report=analysis)
        self.message_user(request, f"Analyses deleted: {len(analyses)}.", messages.SUCCESS)
        return None


@admin.register(Edition)
class EditionAdmin(ReadOnlyAdmin):
    list_display = ["__str__", link_to("report"), "documents_read", "published_at"]
    list_select_related = ["report"]
    list_filter = ["published_at"]
    search_fields = ["report__name"]
    exclude = ["claims", "verdicts", "withdrawn"]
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


@admin.register(MethodVersion)
class MethodVersionAdmin(ReadOnlyAdmin):
    list_display = ["version", "first_used_at"]
    fields = ["version", "first_used_at"]
    search_fields = ["version"]
    readonly_fields = []
    deferred = ("described", "packed")

    def view_on_site(self, kept: MethodVersion) -> str:
        return reverse("method-version", args=[kept.version])
