from dataclasses import dataclass

from claims.models import FixedTest
from reports.models import Report, Search, Visit
from sources.live.opened import Outcome


@dataclass(frozen=True)
class ShownTrail:
    searches: list[Search]
    unread: list[Visit]
    read: int


def trail_of(report: Report, test: FixedTest | None) -> ShownTrail:
    """What was searched and opened for one claim or, with no test, to find the documents."""
    visits = list(report.visits.filter(test=test))
    unread = [visit for visit in visits if visit.outcome != Outcome.READ]
    searches = report.searches.filter(test=test).order_by("round", "searched_at")
    return ShownTrail(list(searches), unread, len(visits) - len(unread))
