"""Step 5 on the live web: search for and against, read what turns up, and ask again if need be."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache, partial

from claims.models import Document
from engines.interface import Aim, Passage, Query
from method.evidence import Stance
from method.subjects import Relation
from reports import outside, switches
from reports.errors import PagesDown
from reports.models import Report
from reports.steps.find_live import listed_today
from reports.steps.trail import Trail, pause_asked, too_much_failed
from sources.addresses import page_key
from sources.live.leads import Lead, LeadIndex, in_turns, leads_of
from sources.live.opened import Outcome
from sources.pages import Page
from sources.services.results import Searcher

ORIGINS_SOUGHT = 4
PAGES_A_ROUND = 10
_RESULTS = 5
_ARTICLES = 2

Pick = Callable[[Sequence[Page]], list[Passage]]


@dataclass(frozen=True)
class _Known:
    """What finding left behind, which is the same for each of a report's claims."""

    pages: tuple[Page, ...]
    keys: frozenset[str]  # of those pages, as listed and as reached
    unread: dict[str, Lead]
    index: LeadIndex


class LiveResearch:
    """`pages` is all that there is to pick evidence from."""

    def __init__(self, report: Report, trail: Trail, *, as_of: date, will_retry: bool) -> None:
        self._as_of, self._will_retry = as_of, will_retry
        self._trail, self._web = trail, outside.live_web()
        switches.require_search(self._web)
        if self._web.wayback and switches.is_off(switches.WAYBACK):  # so that the trail says so
            trail.search(switches.WAYBACK, "Copies of pages that would not load", list)
        self._known = _known(report, report.created_at, as_of)
        # On a later day, a page that was read for the report may have more to say.
        self._seen = set() if as_of > report.as_of else set(self._known.keys)
        self._read_before = {page.url for page in self._known.pages if as_of > report.as_of}
        self.pages = list(self._known.pages)

    def read_journals(self, claim: str) -> None:
        """Add the abstracts of the articles that best match it. A failure raises Outage."""
        if crossref := self._web.crossref:
            ask = partial(crossref.abstracts, claim, until=self._as_of, limit=_RESULTS)
            found = self._trail.search(crossref.name, claim, ask, aim=Aim.FOR, round=1)
            self._seen |= {page_key(page.url) for page in found}
            self.pages += [page for page in found if page.is_out_by(self._as_of)]

    def gather(self, queries: Sequence[Query], pick: Pick) -> list[Passage]:
        """A search that fails raises Outage, and so does an empty record if too much failed."""
        self._open(self._search([query for query in queries if query.round == 1]))
        passages = pick(tuple(self.pages))
        if not _is_thin(passages):
            return passages
        opened, before = self._trail.opened.values(), list(self.pages)
        failed = [each.lead for each in opened if each.outcome is Outcome.FAILED]
        self._open(failed + self._search([query for query in queries if query.round > 1]))
        if self.pages != before:
            passages = pick(tuple(self.pages))
        tried = list(opened)
        may_come_back = self._will_retry and any(each.outcome is Outcome.FAILED for each in tried)
        if not _bearing(passages) and (may_come_back or too_much_failed(tried)):
            message = "Too many of the pages that the searches found would not load."
            raise PagesDown(message, retry_after=pause_asked(tried))
        return passages

    def _search(self, queries: Sequence[Query]) -> list[Lead]:
        """The best results that have not been tried, taken from each search in turn."""
        lists = []
        for position, query in enumerate(queries):
            lists.append(self._ask(self._web.searcher, query, _RESULTS))
            lists.append(self._ask(self._known.index, query, _RESULTS))
            if position == 0:  # its few articles on a subject would answer every query alike
                lists.append(self._ask(self._web.wikipedia, query, _ARTICLES))
        switches.require_search(self._web)  # it may have been switched off since the job began
        fresh: dict[str, Lead] = {}
        for lead in in_turns(lists):
            if (key := page_key(lead.url)) not in self._seen and len(fresh) < PAGES_A_ROUND:
                fresh.setdefault(key, self._known.unread.get(key, lead))
        self._seen |= fresh.keys()
        return list(fresh.values())

    def _ask(self, searcher: Searcher | None, query: Query, limit: int) -> list[Lead]:
        if searcher is None:
            return []
        ask = partial(searcher.search, query.text, limit=limit)
        about = {"aim": query.aim, "round": query.round}
        return leads_of(self._trail.search(searcher.name, query.text, ask, **about))

    def _open(self, leads: list[Lead]) -> None:
        opened = self._web.open_all(leads)
        self._trail.note(opened)
        pages = {page.url: page for page in self.pages}
        for page in filter(None, (each.page for each in opened)):
            is_wanted = page.url not in pages or page.url in self._read_before
            if is_wanted and page.is_out_by(self._as_of):
                pages[page.url] = page
        self.pages = list(pages.values())


def _bearing(passages: Sequence[Passage]) -> list[Passage]:
    return [passage for passage in passages if passage.stance is not Stance.NO_DATA]


def _is_thin(passages: Sequence[Passage]) -> bool:
    origins = {p.origin for p in _bearing(passages) if p.relation is Relation.INDEPENDENT}
    return len(origins) < ORIGINS_SOUGHT


@lru_cache(maxsize=2)
def _known(report: Report, begun: object, as_of: date) -> _Known:
    """`begun` tells the report from an earlier one that had its number."""
    visits = report.visits.filter(test=None)
    documents = Document.objects.filter(visits__in=visits).order_by("url", "pk")
    pages = {document.url: document.as_page() for document in documents}
    read = visits.filter(outcome=Outcome.READ).values_list("url", flat=True)
    keys = frozenset(map(page_key, [*pages, *read]))
    leads = [*report.leads.as_leads(), *(listed_today(report) if as_of > report.as_of else ())]
    unread = {key: lead for lead in leads if (key := page_key(lead.url)) not in keys}
    return _Known(
        pages=tuple(page for page in pages.values() if page.is_out_by(as_of)),
        keys=keys,
        unread=unread,
        index=LeadIndex(list(unread.values()), ignoring=report.profile.names),
    )
