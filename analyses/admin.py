from django.contrib import admin

from analyses.models import Analysis
from claims.admin_base import ReadOnlyAdmin, link_to


@admin.register(Analysis)
class AnalysisAdmin(ReadOnlyAdmin):
    list_display = ["__str__", link_to("subject"), link_to("report"), "expires_at"]
    list_select_related = ["subject", "report"]
    search_fields = ["subject__name", "=token"]
    readonly_fields = []
    view_on_site = False
