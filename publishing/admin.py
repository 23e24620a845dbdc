from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from simple_history.admin import SimpleHistoryAdmin

from claims.admin_base import ReadOnlyAdmin
from publishing.models import (
    ApiClient,
    CurrentEdition,
    ListedClaim,
    ListedCorrection,
    ListedPassage,
    TokenHolder,
)


@admin.register(CurrentEdition, ListedClaim, ListedCorrection, ListedPassage)
class ListingAdmin(ReadOnlyAdmin):
    def has_module_permission(self, request: HttpRequest) -> bool:
        return False  # they are copies, so the admin's front page leaves them out


@admin.register(ApiClient)
class TokenHolderAdmin(SimpleHistoryAdmin):
    object_history_list_template = "admin/history_list.html"
    list_display = ["name", "is_active", "created_at"]
    search_fields = ["name"]
    actions = ["replace_tokens"]

    def save_model(self, request: HttpRequest, obj: TokenHolder, form: Any, change: bool) -> None:
        obj.token_hash = self.model.objects.get(pk=obj.pk).token_hash if change else ""
        if not change:
            self._give_token(request, obj)
        super().save_model(request, obj, form, change)

    @admin.action(
        description="Replace the tokens of selected %(verbose_name_plural)s", permissions=["change"]
    )
    def replace_tokens(self, request: HttpRequest, selected: QuerySet[TokenHolder]) -> None:
        for holder in selected:
            self._give_token(request, holder)
            holder.save()
            self.log_change(request, holder, "Replaced its token.")

    def _give_token(self, request: HttpRequest, holder: TokenHolder) -> None:
        words = f"The token for {holder} is {holder.new_token()} and is shown only this once."
        self.message_user(request, words, messages.WARNING)
