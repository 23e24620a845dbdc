from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from intake import asking
from intake.addresses import address_of
from intake.forms import ItemForm, NameForm
from intake.models import ReportRequest
from intake.views.guards import unlisted
from method.scope import Outcome


@require_http_methods(["GET", "HEAD", "POST"])
@unlisted
def ask(request: HttpRequest) -> HttpResponse:
    """Takes the id of an item that was picked, or else a name for staff to consider."""
    if "item" in request.POST:
        picked = ItemForm(request.POST)
        if not picked.is_valid():
            raise BadRequest("That is not the id of a Wikidata item.")
        item_id = picked.cleaned_data["item"]
        try:
            return redirect(asking.ask_for_item(item_id=item_id, address=address_of(request)))
        except asking.NoSuchItem as error:
            raise Http404 from error
    form = NameForm(request.POST) if request.method == "POST" else NameForm()
    if form.is_valid():
        name = form.cleaned_data["name"]
        return redirect(asking.ask_by_name(name=name, address=address_of(request)))
    return render(request, "intake/ask.html", {"form": form})


@require_safe
@unlisted
def outcome(request: HttpRequest, token: str) -> HttpResponse:
    asked = get_object_or_404(ReportRequest.objects.select_related("subject"), token=token)
    outcome = asked.outcome
    if asked.subject and outcome is Outcome.COVERED:
        return redirect("progress", asked.subject.slug)
    waiting = outcome is Outcome.WAITING
    context = {"asked": asked, "waiting": waiting, "reason": asked.public_reason}
    return render(request, "intake/outcome.html", context)
