from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest

from claims.admin_base import ReadOnlyAdmin, link_to
from reports.models import Link, Service
from upkeep import source_health


@admin.register(Link)
class LinkAdmin(ReadOnlyAdmin):
    list_display = ["id", link_to("document"), "is_dead", "missing_since", "probed_on", "captured"]
    list_filter = ["is_dead"]
    list_select_related = ["document"]
    search_fields = ["document__url"]
    deferred = ("document__text", "document__blocks")


@admin.register(Service)
class ServiceAdmin(ReadOnlyAdmin):
    list_display = ["name", "is_feed", "state", "failures", "error", "probed_on", "answered_on"]
    list_filter = ["state", "is_feed"]
    search_fields = ["name"]
    ordering = ["is_feed", "name"]
    actions = ["switch_on", "switch_off"]

    def has_switch_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("reports.change_service")

    @admin.action(description="Switch on", permissions=["switch"])
    def switch_on(self, request: HttpRequest, selected: QuerySet[Service]) -> None:
        source_health.switch_on(self._logged(request, selected, "Switched on"))
        self.message_user(request, "Reports that stopped for lack of it can now be resumed.")

    @admin.action(description="Switch off", permissions=["switch"])
    def switch_off(self, request: HttpRequest, selected: QuerySet[Service]) -> None:
        source_health.switch_off(self._logged(request, selected, "Switched off"))

    def _logged(
        self, request: HttpRequest, selected: QuerySet[Service], deed: str
    ) -> QuerySet[Service]:
        """The same rows, without the list's filters, which a change of state would undo."""
        services = list(selected)
        for service in services:
            self.log_change(request, service, f"{deed}.")
        self.message_user(request, f"{deed}: {len(services)}.", messages.SUCCESS)
        return Service.objects.filter(pk__in=[service.pk for service in services])
