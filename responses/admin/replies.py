from django.contrib import admin, messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from simple_history.admin import SimpleHistoryAdmin

from claims.admin_base import ReadOnlyAdmin, link_to
from responses import deciding
from responses.admin.forms import SettleForm
from responses.admin.screens import permitted, screen
from responses.models import Recheck, Reply

_NEEDS = {Reply.State.ANSWERED: "uphold", Reply.State.HIDDEN: "hide", Reply.State.OPEN: "hide"}


@admin.register(Reply)
class ReplyAdmin(ReadOnlyAdmin, SimpleHistoryAdmin):
    object_history_list_template = "admin/history_list.html"
    list_display = ["__str__", "writer", link_to("claim"), "state", "received_at"]
    list_select_related = ["claim"]
    list_filter = ["state", "kind", "ground"]
    search_fields = ["reference", "writer", "text"]
    exclude = ["email"]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self._settle)
        return [path("<int:pk>/settle/", view, name="responses_reply_settle"), *super().get_urls()]

    def _settle(self, request: HttpRequest, pk: int) -> HttpResponse:
        """Hide a reply, show it again, or answer a challenge. Others are answered by a review."""
        permitted(request, "view_case")
        form = SettleForm(request.POST or None)
        with transaction.atomic():
            reply = get_object_or_404(Reply.objects.select_for_update(), pk=pk)
            states = _next_states(reply)
            wanted = next((each for each in states if each == request.POST.get("state")), None)
            if wanted and form.is_valid():
                permitted(request, _NEEDS[wanted])
                reason = form.cleaned_data["reason"]
                deciding.settle(reply, wanted, reason=reason)
                self.log_change(request, reply, f"{wanted.label}: {reason}")
                self.message_user(request, f"{reply}: {wanted.label.lower()}.", messages.SUCCESS)
                return redirect("admin:responses_case_changelist")
        allowed = [each for each in states if request.user.has_perm(f"responses.{_NEEDS[each]}")]
        return screen(self, request, "settle", str(reply), reply=reply, form=form, states=allowed)


@admin.register(Recheck)
class RecheckAdmin(ReadOnlyAdmin):
    list_display = ["__str__", link_to("test__claim"), "link", "asked_by", "asked_at"]
    list_select_related = ["test__claim", "asked_by"]
    search_fields = ["link", "test__claim__quote"]
    readonly_fields = ["asked_at"]


def _next_states(reply: Reply) -> list[Reply.State]:
    if reply.state == Reply.State.HIDDEN:
        return [Reply.State.OPEN]
    awaits_answer = reply.claim_id is None and reply.state == Reply.State.OPEN
    return [Reply.State.ANSWERED] * awaits_answer + [Reply.State.HIDDEN]
