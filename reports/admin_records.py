"""Imported data in the admin: open to inspection, and added to only by an import."""

from django.contrib import admin

from claims.admin_base import ReadOnlyAdmin, link_to
from records.models import Company, DataSet, Emissions, Indicator, Observation, Target


@admin.register(DataSet)
class DataSetAdmin(ReadOnlyAdmin):
    list_display = ["name", "source", "dated", "is_current", "licence", "imported_at", "fictional"]
    list_filter = ["source", "is_current"]
    search_fields = ["name", "origin", "=sha256"]
    readonly_fields = ["imported_at", "related"]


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
