"""Keeping the trail of one job's searches and visits on the live web."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from django.db.models import QuerySet

from claims.models import Document, FixedTest
from reports import switches
from reports.models import Report, Search, Visit
from sources.live.opened import Opened, Outcome
from sources.web import Outage, SourceError

_LONGEST_PAUSE = 300  # seconds

_Found = TypeVar("_Found")


class Trail:
    def __init__(self, report: Report, test: FixedTest | None = None) -> None:
        self._report, self._test = report, test
        self._searches: list[Search] = []
        self.opened: dict[str, Opened] = {}  # by address; a later try replaces an earlier one

    def search(
        self, service: str, query: str, ask: Callable[[], list[_Found]], **about: object
    ) -> list[_Found]:
        """A failure is raised, and is stored at once: the job that would store it won't finish."""
        row = Search(report=self._report, test=self._test, service=service, query=query, **about)
        if switches.is_off(service, query):
            row.outcome = Search.Outcome.OFF
            self._searches.append(row)
            return []
        try:
            found = ask()
        except (Outage, SourceError) as error:
            row.outcome = Search.Outcome.FAILED
            row.error = str(error) if isinstance(error, Outage) else "It refused the request."
            if not self._like(row).exists():
                row.save()
            raise
        row.outcome = Search.Outcome.RESULTS if found else Search.Outcome.NOTHING
        row.found = len(found)
        self._searches.append(row)
        return found

    def note(self, opened: Sequence[Opened]) -> None:
        self.opened |= {each.lead.url: each for each in opened}

    def save(self, *, keep_pages: bool = False) -> None:
        Search.objects.bulk_create(row for row in self._searches if not self._like(row).exists())
        visits = self._report.visits.filter(test=self._test, url__in=self.opened)
        known = set(visits.values_list("url", flat=True))
        Visit.objects.bulk_create(
            Visit(
                report=self._report,
                test=self._test,
                url=url,
                outcome=each.outcome,
                reason=each.reason,
                document=Document.objects.store(each.page) if keep_pages and each.page else None,
            )
            for url, each in self.opened.items()
            if url not in known
        )

    def _like(self, row: Search) -> QuerySet[Search]:
        return self._report.searches.filter(
            test=self._test, service=row.service, query=row.query, outcome=row.outcome
        )


def pause_asked(opened: Sequence[Opened]) -> float:
    """The longest wait that a host asked for, of those that are short enough to sit out."""
    return max((o.retry_after for o in opened if o.retry_after <= _LONGEST_PAUSE), default=0)


def too_much_failed(opened: Sequence[Opened]) -> bool:
    """Whether the Wayback Machine failed, or half of the pages did. Some pages always do."""
    if any(each.archive_failed for each in opened):
        return True
    return 0 < len(opened) <= 2 * sum(each.outcome is Outcome.FAILED for each in opened)
