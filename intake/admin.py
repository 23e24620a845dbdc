from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from simple_history.admin import SimpleHistoryAdmin

from claims.admin_base import ReadOnlyAdmin, link_to
from intake import asking
from intake.models import Allowance, ReportRequest
from reports.requests import request_report, requested_report
from subjects.admin import SubjectAdmin
from subjects.lookup import LOOK_UP_FAILURES
from subjects.models import Subject

admin.site.unregister(Subject)


@admin.register(Subject)
class _RequestedSubjectAdmin(SubjectAdmin):
    """Adds what `subjects` can't reach from its layer: starting reports."""

    actions = ["start_reports"]

    def save_model(self, request: HttpRequest, obj: Subject, form: Any, change: bool) -> None:
        was_covered = obj.is_covered
        super().save_model(request, obj, form, change)
        if not was_covered and obj.is_covered and obj.requests.exists():
            _start(request, obj)

    @admin.action(description="Start a report from the live web", permissions=["change"])
    def start_reports(self, request: HttpRequest, subjects: QuerySet[Subject]) -> None:
        for subject in subjects:
            _start(request, subject)


class _Waiting(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("waiting", "Waiting for staff")]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.waiting() if self.value() else queryset


@admin.register(ReportRequest)
class _ReportRequestAdmin(SimpleHistoryAdmin):
    object_history_list_template = "admin/history_list.html"
    actions = ["look_up_again"]
    autocomplete_fields = ["subject"]
    fields = ["name", "why", "wikidata_id", "subject", "declined", "created_at"]
    list_display = ["title", "why", link_to("subject"), "created_at"]
    list_filter = [_Waiting]
    list_select_related = ["subject"]
    search_fields = ["name", "=wikidata_id"]
    view_on_site = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def revert_disabled(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        settled = ["wikidata_id", "subject", "declined"] if obj and obj.subject else []
        return ["name", "why", "created_at", *settled]

    @admin.display(description="Where it stands")
    def why(self, asked: ReportRequest) -> str:
        if asked.subject:
            return f"{asked.subject.get_scope_display()}. {asked.subject.rule_reason}"
        return f"{'Declined' if asked.declined else 'Waiting for staff'}. {asked.reason}"

    def save_model(self, request: HttpRequest, obj: ReportRequest, form: Any, change: bool) -> None:
        if "declined" in form.changed_data:
            obj.reason = ""
        super().save_model(request, obj, form, change)
        if obj.subject:
            if "subject" in form.changed_data and obj.subject.is_covered:
                _start(request, obj.subject)
        elif obj.wikidata_id and not obj.declined:
            transaction.on_commit(partial(_look_up, request, obj))  # no lock is held meanwhile

    @admin.action(description="Look up in Wikidata again", permissions=["change"])
    def look_up_again(self, request: HttpRequest, chosen: QuerySet[ReportRequest]) -> None:
        for asked in chosen:
            _look_up(request, asked)


@admin.register(Allowance)
class _AllowanceAdmin(ReadOnlyAdmin):
    list_display = ["limit", "used", "until"]
    list_filter = ["limit"]
    search_fields = ["limit"]


def _start(request: HttpRequest, subject: Subject) -> None:
    if not subject.is_covered or subject.fictional:
        why = "fictional" if subject.fictional else "not covered"
        messages.warning(request, f"{subject.name} is {why}, so no report was started.")
    elif report := requested_report(subject):
        messages.info(request, f"{subject.name} already has a report, which is {report.state}.")
    else:
        request_report(subject=subject)
        bare = "" if subject.domains else " It has no domain, so little may be found."
        messages.success(request, f"A report on {subject.name} has been started.{bare}")


def _look_up(request: HttpRequest, asked: ReportRequest) -> None:
    """For a typed name, staff are shown the matches: the visitor may have rejected them all."""
    if asked.subject:
        asked.wikidata_id = asked.subject.wikidata_id
    try:
        if asked.wikidata_id:
            asking.look_up_again(request=asked)
            found = asked.subject.rule_reason if asked.subject else asked.reason
            found += f" {asked.subject.get_scope_display()}." if asked.subject else ""
        else:
            matches = asking.wikidata().search(asked.name)
            listed = "; ".join(f"{m.id} {m.label} ({m.description or '?'})" for m in matches)
            found = f"{listed}. Enter the id that is meant." if matches else "No match."
    except (*LOOK_UP_FAILURES, asking.NoSuchItem) as error:
        messages.error(request, f"{asked.title}: {error}")
    else:
        messages.info(request, f"{asked.title}: {found}")
