from django import template

from claims.models import Claim, Mention
from claims.timelines import timeline_of
from reports.models import Edition

register = template.Library()


@register.inclusion_tag("reports/promises_over_time.html")
def promises_over_time(edition: Edition) -> dict[str, object]:
    traced = Claim.objects.filter(editions=edition, pk__in=Mention.objects.values("claim"))
    standings = edition.standings(traced.exclude(reviews__action="withdraw").with_following())
    counted = (standing.claim for standing in standings if not standing.repeat_of)
    return {
        "promises": [(claim, timeline) for claim in counted if (timeline := timeline_of(claim))]
    }
