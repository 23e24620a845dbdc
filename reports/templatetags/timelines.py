from django import template
from django.db.models import Exists, OuterRef

from claims.models import Claim, Mention
from claims.timelines import timeline_of
from reports.models import Edition

register = template.Library()


@register.inclusion_tag("reports/promises_over_time.html")
def promises_over_time(edition: Edition) -> dict[str, object]:
    is_traced = Exists(Mention.objects.filter(claim=OuterRef("pk")))
    traced = Claim.objects.filter(is_traced, editions=edition)
    standings = edition.standings(traced.exclude(reviews__action="withdraw").with_following())
    counted = (standing for standing in standings if not standing.repeat_of)
    return {"promises": [(s.claim, timeline) for s in counted if (timeline := timeline_of(s))]}
