from django import template
from django.db.models import Exists, OuterRef

from claims.models import Claim, Mention
from claims.timelines import timeline_of
from method.statements import Status
from method.timelines import Move
from reports.models import Edition

register = template.Library()

_TOLD = (Move.MADE, Move.DELIVERED, Move.REPORTED)  # the claim's own row says as much


@register.inclusion_tag("reports/promises_over_time.html")
def promises_over_time(edition: Edition) -> dict[str, object]:
    is_traced = Exists(Mention.objects.filter(claim=OuterRef("pk")))
    traced = Claim.objects.filter(is_traced, editions=edition).exclude(status=Status.NOT_SAMPLED)
    standings = edition.standings(traced.exclude(reviews__action="withdraw").with_following())
    counted = (standing for standing in standings if not standing.repeat_of)
    timelines = ((standing.claim, timeline_of(standing)) for standing in counted)
    moved = [pair for pair in timelines if any(entry.move not in _TOLD for entry in pair[1])]
    return {"promises": moved}
