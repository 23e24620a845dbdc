from datetime import timedelta

from django import template
from django.core.paginator import Paginator
from django.db.models import Case, Q, When

from claims.models import Claim
from responses.models import DEADLINE, Reply

register = template.Library()

_PAGE_SIZE = 25


@register.simple_tag(takes_context=True)
def replies_to(context: template.RequestContext, claim: Claim) -> dict[str, object]:
    """A representative's come first, so that no flood of others can bury them."""
    is_hidden = Q(state=Reply.State.HIDDEN)
    shown = claim.replies.exclude(is_hidden).select_related("review__verdict", "review__result")
    in_order = shown.order_by(Case(When(_from_representative(claim), then=0), default=1), "pk")
    page = Paginator(in_order, _PAGE_SIZE).get_page(context.request.GET.get("page"))
    hidden = claim.replies.filter(is_hidden).count()
    return {"shown": page, "hidden": hidden}


def _from_representative(claim: Claim) -> Q:
    """As `Reply.is_from_representative`."""
    domains = claim.subject.mail_domains if claim.subject else []
    theirs = Q(email="", mail_domain__in=domains)
    for domain in domains:
        theirs |= Q(email__endswith=f"@{domain}")
    return theirs & Q(confirmed_at__isnull=False)


@register.simple_tag
def deadline_hours() -> int:
    return DEADLINE // timedelta(hours=1)
