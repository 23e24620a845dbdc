"""Imported data in the admin: open to inspection, and added to only by an import."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import OuterRef, QuerySet, Subquery, TextField
from django.db.models.functions import Cast
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path

from claims.admin_base import ReadOnlyAdmin, link_to
from records.models import Company, DataSet, Emissions, Indicator, Observation, Target, Upload
from reports.importing import uploads
from reports.importing.forms import UploadForm
from reports.models import Errand, Job
from sources.web import SourceError


@admin.register(DataSet)
class DataSetAdmin(ReadOnlyAdmin):
    list_display = ["name", "source", "dated", "is_current", "licence", "imported_at", "fictional"]
    list_filter = ["source", "is_current"]
    search_fields = ["name", "origin", "=sha256"]
    readonly_fields = ["imported_at", "related"]
    change_list_template = "admin/records/data_sets.html"

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.upload)
        return [path("upload/", view, name="records_dataset_upload"), *super().get_urls()]

    def upload(self, request: HttpRequest) -> HttpResponse:
        if not request.user.has_perm("records.add_dataset"):
            raise PermissionDenied
        form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
        if form.is_valid():
            form.instance.uploaded_by = request.user
            try:
                upload = uploads.accept(form.instance, form.cleaned_data["file"])
            except SourceError as error:
                form.add_error("file", str(error))
            else:
                if upload.outcome:
                    messages.success(request, upload.outcome)
                    return redirect("admin:records_dataset_changelist")
                messages.info(request, "A worker will import it. Reload this page for the outcome.")
                return redirect("admin:records_upload_changelist")
        context = {"title": "Import a file", "form": form, "opts": self.opts}
        context |= self.admin_site.each_context(request)
        return TemplateResponse(request, "admin/records/upload.html", context)


@admin.register(Upload)
class UploadAdmin(ReadOnlyAdmin):
    list_display = ["file_name", "source", "result", "uploaded_by", "uploaded_at"]
    list_select_related = ["uploaded_by"]
    search_fields = ["file_name"]
    readonly_fields = ["uploaded_at", "result"]
    exclude = ["outcome"]
    change_list_template = "admin/records/data_sets.html"

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        may_import = request.user.has_perm("records.add_dataset")
        return may_import or super().has_view_permission(request, obj)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        jobs = Job.objects.failed().filter(report=None, stage=Errand.UPLOAD)
        own = jobs.filter(item=Cast(OuterRef("pk"), TextField()))
        return super().get_queryset(request).annotate(error=Subquery(own.values("error")[:1]))

    @admin.display(description="outcome")
    def result(self, upload: Any) -> str:
        failure = upload.error and f"Not imported. {upload.error}"
        return upload.outcome or failure or "Waiting for a worker."


@admin.register(Company)
class CompanyAdmin(ReadOnlyAdmin):
    list_display = ["name", "isin", "lei", "country", link_to("data_set"), "row"]
    list_select_related = ["data_set"]
    list_filter = ["data_set__source", "data_set__is_current"]
    search_fields = ["name", "key", "=isin", "=lei"]


@admin.register(Target)
class TargetAdmin(ReadOnlyAdmin):
    list_display = ["__str__", link_to("company"), "status", "scopes", "base_year", "reduction"]
    list_select_related = ["company"]
    list_filter = ["kind", "validated", "measure"]
    search_fields = ["company__name"]


@admin.register(Emissions)
class EmissionsAdmin(ReadOnlyAdmin):
    list_display = ["__str__", link_to("company"), "tonnes"]
    list_select_related = ["company"]
    search_fields = ["company__name"]


@admin.register(Indicator)
class IndicatorAdmin(ReadOnlyAdmin):
    list_display = ["title", "code", "unit", link_to("data_set")]
    list_select_related = ["data_set"]
    list_filter = ["data_set__source", "data_set__is_current"]
    search_fields = ["title", "code"]


@admin.register(Observation)
class ObservationAdmin(ReadOnlyAdmin):
    list_display = ["__str__", link_to("indicator"), "figure", "text", "row"]
    list_select_related = ["indicator"]
    search_fields = ["entity", "=country"]
