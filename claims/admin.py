from django.contrib import admin
from django.db.models import Exists, QuerySet
from django.http import HttpRequest
from django.urls import reverse

from claims.admin_base import ReadOnlyAdmin, link_to
from claims.models import (
    Chain,
    Claim,
    Document,
    Erasure,
    Evidence,
    FixedTest,
    Label,
    LedgerEntry,
    Mention,
    Review,
    Verdict,
    Vote,
    Watch,
)


@admin.register(Document)
class DocumentAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "url", "published", "language", "stored_at"]
    list_filter = ["language", "stored_at"]
    search_fields = ["title", "url", "=sha256"]
    exclude = ["blocks"]
    deferred = ("text", "blocks")


@admin.register(Claim)
class ClaimAdmin(ReadOnlyAdmin):
    list_display = ["__str__", link_to("subject"), "kind", "status", "due", link_to("document")]
    list_select_related = ["subject", "document"]
    list_filter = ["status", "kind", "verified", "private"]
    search_fields = ["quote", "restatement", "subject__name", "=public_id"]
    readonly_fields = ["public_id", "created_at", "related"]
    deferred = ("document__text", "document__blocks")

    def view_on_site(self, claim: Claim) -> str | None:
        shown = Claim.objects.public().filter(pk=claim.pk, editions__isnull=False)
        return reverse("claim", args=[claim.public_id]) if shown.exists() else None


@admin.register(FixedTest)
class FixedTestAdmin(ReadOnlyAdmin):
    list_display = ["__str__", link_to("claim"), "number"]
    list_select_related = ["claim"]
    list_filter = ["fixed_at"]
    search_fields = ["claim__quote", "if_true", "=claim__public_id"]


@admin.register(Evidence)
class EvidenceAdmin(ReadOnlyAdmin):
    list_display = ["__str__", link_to("test__claim"), "stance", "relation", "verified", "dated"]
    list_select_related = ["test__claim"]
    list_filter = ["stance", "relation", "verified"]
    search_fields = ["quote", "origin", "test__claim__quote", "=test__claim__public_id"]


@admin.register(Verdict)
class VerdictAdmin(ReadOnlyAdmin):
    list_display = ["__str__", link_to("test__claim"), "disagreement", "needs_review", "decided_at"]
    list_select_related = ["test__claim"]
    list_filter = ["answer", "needs_review", "disagreement", "engine"]
    search_fields = ["test__claim__quote", "test__claim__subject__name", "=test__claim__public_id"]


@admin.register(Vote)
class VoteAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "confidence", link_to("verdict"), link_to("verdict__test__claim")]
    list_select_related = ["verdict__test__claim"]
    list_filter = ["answer", "judge"]
    search_fields = ["reasoning", "verdict__test__claim__quote"]


@admin.register(Erasure)
class ErasureAdmin(ReadOnlyAdmin):
    list_display = ["__str__", link_to("claim"), "ordered_by", "ordered_at"]
    list_select_related = ["claim", "ordered_by"]
    list_filter = ["ordered_at"]
    search_fields = ["reason", "=claim__public_id"]
    readonly_fields = ["ordered_at"]


@admin.register(Review)
class ReviewAdmin(ReadOnlyAdmin):
    list_display = ["__str__", link_to("claim"), "reviewer", "decided_at"]
    list_select_related = ["claim", "reviewer"]
    list_filter = ["action", "decided_at"]
    search_fields = ["reason", "claim__quote", "=claim__public_id"]


@admin.register(Label)
class LabelAdmin(ReadOnlyAdmin):
    list_display = ["__str__", link_to("verdict"), "blind", "reviewer", "given_at"]
    list_select_related = ["verdict", "reviewer"]
    list_filter = ["blind", "answer"]
    search_fields = ["reason", "verdict__test__claim__quote"]


@admin.register(Watch)
class WatchAdmin(ReadOnlyAdmin):
    list_display = ["__str__", link_to("claim"), "look_on", "looked_on", "source", "fetched_on"]
    list_select_related = ["claim"]
    list_filter = ["source"]
    search_fields = ["claim__quote", "=claim__public_id"]
    readonly_fields = []


@admin.register(Mention)
class MentionAdmin(ReadOnlyAdmin):
    list_display = ["__str__", link_to("claim"), link_to("document"), "due", "hidden"]
    list_select_related = ["claim", "document"]
    list_filter = ["move", "hidden"]
    search_fields = ["claim__quote", "=claim__public_id", "document__url"]
    readonly_fields = []
    deferred = ("document__text", "document__blocks")
    actions = ["hide", "show"]

    def has_hide_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("claims.change_mention")

    @admin.action(description="Take off their timelines, as wrongly linked", permissions=["hide"])
    def hide(self, request: HttpRequest, selected: QuerySet[Mention]) -> None:
        self._set(request, selected, hidden=True)

    @admin.action(description="Put back on their timelines", permissions=["hide"])
    def show(self, request: HttpRequest, selected: QuerySet[Mention]) -> None:
        self._set(request, selected, hidden=False)

    def _set(self, request: HttpRequest, selected: QuerySet[Mention], *, hidden: bool) -> None:
        mentions = list(selected)
        chosen = Mention.objects.filter(pk__in=[mention.pk for mention in mentions])
        Mention.objects.filter(Exists(chosen.sharing_words_with_outer())).update(hidden=hidden)
        for mention in mentions:
            self.log_change(request, mention, "Hidden." if hidden else "Shown again.")
        self.message_user(request, f"Entries changed: {len(mentions)}.")


@admin.register(Chain)
class ChainAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "length", "head"]
    search_fields = ["=head"]


@admin.register(LedgerEntry)
class LedgerEntryAdmin(ReadOnlyAdmin):
    list_display = ["__str__", link_to("chain"), "position", "hash"]
    list_select_related = ["chain"]
    list_filter = ["kind"]
    search_fields = ["=row", "=hash"]
