"""Reports' trails on the live web, and what the workers share about it."""

from django.contrib import admin

from claims.admin_base import ReadOnlyAdmin, link_to
from reports.models import CacheEntry, Host, Lead, Search, Visit


@admin.register(Lead)
class LeadAdmin(ReadOnlyAdmin):
    list_display = ["url", link_to("report"), "year", "is_own"]
    list_select_related = ["report"]
    list_filter = ["is_own"]
    search_fields = ["url", "title", "report__name"]
    readonly_fields = []


@admin.register(Search)
class SearchAdmin(ReadOnlyAdmin):
    list_display = ["query", "service", link_to("report"), "outcome", "found", "searched_at"]
    list_select_related = ["report"]
    list_filter = ["outcome", "service"]
    search_fields = ["query", "report__name"]
    readonly_fields = []


@admin.register(Visit)
class VisitAdmin(ReadOnlyAdmin):
    list_display = ["url", link_to("report"), "outcome", "reason"]
    list_select_related = ["report"]
    list_filter = ["outcome"]
    search_fields = ["url", "report__name"]
    readonly_fields = []


@admin.register(Host)
class HostAdmin(ReadOnlyAdmin):
    list_display = ["name", "next_turn", "held_until"]
    search_fields = ["name"]
    readonly_fields = []


@admin.register(CacheEntry)
class CacheEntryAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "expires_at"]
    search_fields = ["key"]
    readonly_fields = []
    deferred = ("value",)
