from collections.abc import Mapping

from django.conf import settings
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from claims.models import Claim
from claims.standing import Standing
from intake.addresses import address_of
from intake.limits import LimitReached
from intake.views.guards import unlisted
from responses import replying
from responses.forms import ReplyForm
from responses.models import Reply
from responses.queue import reviewable

_PAGE_SIZE = 25
_takes_a_form = require_http_methods(["GET", "HEAD", "POST"])


@_takes_a_form
@unlisted
def reply(request: HttpRequest, public_id: str) -> HttpResponse:
    return _about_a_claim(request, public_id, Reply.Kind.REPLY, "Reply to this finding")


@_takes_a_form
@unlisted
def report_error(request: HttpRequest, public_id: str) -> HttpResponse:
    return _about_a_claim(request, public_id, Reply.Kind.ERROR, "Report an error")


@_takes_a_form
def challenges(request: HttpRequest) -> HttpResponse:
    sent = Reply.objects.filter(claim=None).exclude(state=Reply.State.HIDDEN).order_by("-pk")
    context = {
        "page_title": "Challenge the method",
        "page": Paginator(sent, _PAGE_SIZE).get_page(request.GET.get("page")),
    }
    return _form(request, Reply.Kind.CHALLENGE, None, "responses/challenges.html", context)


@require_safe
@unlisted
def status(request: HttpRequest, token: str) -> HttpResponse:
    sent = get_object_or_404(Reply.objects.public(), token=token)
    context = {"reply": sent, "page_title": f"Your message {sent.reference}"}
    return render(request, "responses/status.html", context)


@_takes_a_form
@unlisted
def confirm(request: HttpRequest, token: str) -> HttpResponse:
    """It takes a button, because mail filters open links, and the owner must see what was sent."""
    sent = get_object_or_404(Reply.objects.public(), email_token=token)
    if request.method == "POST":
        replying.confirm(sent)
    if sent.confirmed_at:
        return redirect(sent.status_url)
    context = {"reply": sent, "open": replying.can_confirm(sent), "page_title": "Is this yours?"}
    return render(request, "responses/confirm.html", context)


def _about_a_claim(
    request: HttpRequest, public_id: str, kind: Reply.Kind, title: str
) -> HttpResponse:
    claim = get_object_or_404(reviewable().with_verdicts(), public_id=public_id)
    context = {"claim": claim, "standing": Standing.now(claim), "page_title": title}
    return _form(request, kind, claim, "responses/reply.html", context)


def _form(
    request: HttpRequest,
    kind: Reply.Kind,
    claim: Claim | None,
    template: str,
    context: Mapping[str, object],
) -> HttpResponse:
    form = ReplyForm(request.POST if request.method == "POST" else None, kind=kind)
    context = {**context, "form": form, "kind": kind}
    if not form.is_valid():
        return render(request, template, context)
    try:
        sent = replying.receive(
            kind=kind,
            claim=claim,
            fields=form.cleaned_data,
            filtered=form.filtered,
            browser=request.META.get("CSRF_COOKIE", ""),
            address=address_of(request),
            site=settings.RELIABILITY_SITE_URL or request.build_absolute_uri("/").rstrip("/"),
        )
    except LimitReached as limit:
        form.add_error(None, f"{limit} Send this again after {limit.until:%H:%M} UTC.")
        return limit.mark(render(request, template, context))
    return redirect(sent.status_url)
