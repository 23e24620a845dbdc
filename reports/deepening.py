"""Whether a report for which no depth was asked goes on by itself to full depth."""

from method.register import needs_full_depth
from method.sampling import DEPTHS
from method.statements import CHECKABLE, Kind
from reports.budget import limit_passed
from reports.models import Edition, Stage


def falls_short(edition: Edition) -> bool:
    """Whether the method calls for a full edition after this one."""
    if edition.size >= DEPTHS["full"]:
        return False
    claims = edition.claims.filter(status__in=CHECKABLE).exclude(withdrawn_in=edition)
    return needs_full_depth(
        claimed=set(map(Kind, claims.order_by().values_list("kind", flat=True).distinct())),
        scored={kind for kind in Kind if edition.scores[kind]["score"] is not None},
    )


def is_affordable(edition: Edition) -> bool:
    """Whether the report's budget should outlast the reading of the other documents.

    If not, going on would spend all of it and check nothing more.
    """
    report, read = edition.report, max(edition.documents_read, 1)
    to_read = max(min(DEPTHS["full"], edition.candidates_found) - read, 0)
    tokens, dollars = report.calls.for_making().totals()
    tokens_read, dollars_read = report.calls.filter(stage=Stage.EXTRACT).totals()
    tokens += tokens_read * to_read // read
    dollars += dollars_read * to_read / read
    return not (tokens and limit_passed(tokens, dollars, report.budgets))


def goes_deeper(edition: Edition) -> bool:
    return falls_short(edition) and is_affordable(edition)
