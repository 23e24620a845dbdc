from datetime import timedelta

from django import template

from claims.models import Claim
from responses.models import DEADLINE, Reply

register = template.Library()


@register.simple_tag
def replies_to(claim: Claim) -> dict[str, object]:
    """A representative's come first, so that no flood of others can bury them."""
    every = list(claim.replies.select_related("review__verdict", "review__result"))
    shown = [reply for reply in every if reply.state != Reply.State.HIDDEN]
    shown.sort(key=lambda reply: not reply.is_from_representative)
    return {"shown": shown, "hidden": len(every) - len(shown)}


@register.simple_tag
def deadline_hours() -> int:
    return DEADLINE // timedelta(hours=1)
