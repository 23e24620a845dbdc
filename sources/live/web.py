"""The services that one installation uses, and opening pages through them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from sources.live.leads import Lead
from sources.live.opened import Opened, Outcome
from sources.net.fetcher import Fetcher
from sources.net.reader import ArchiveDown, PageReader
from sources.services.brave import Brave
from sources.services.crossref import Crossref
from sources.services.feeds import read_feeds
from sources.services.listing import Listing
from sources.services.results import Searcher
from sources.services.searxng import SearXNG
from sources.services.sitemaps import read_sitemaps
from sources.services.tavily import Tavily
from sources.services.wayback import Wayback
from sources.services.wikipedia import Wikipedia
from sources.web import Blocked, Outage, UnreadablePage

_SITES_AT_ONCE = 6


@dataclass(frozen=True)
class LiveWeb:
    """A service that is switched off is None."""

    fetcher: Fetcher
    reader: PageReader
    wayback: Wayback | None
    wikipedia: Wikipedia | None
    searcher: Searcher | None
    crossref: Crossref | None = None

    def site_files(self, kind: str, domain: str, *, limit: int) -> Listing:
        """What a site's "feeds" or "sitemaps" list. Many sites answer only under "www."."""
        read = {"feeds": read_feeds, "sitemaps": read_sitemaps}[kind]
        try:
            bare: Listing | Outage = read(self.fetcher, f"https://{domain}/", limit=limit)
        except Outage as outage:
            bare = outage
        if isinstance(bare, Listing) and bare.results:
            return bare
        with suppress(Outage):
            if (www := read(self.fetcher, f"https://www.{domain}/", limit=limit)).results:
                return www
        if isinstance(bare, Outage):
            raise bare
        return bare

    def open(self, lead: Lead) -> Opened:
        try:
            page = self.reader.read(lead.url, captured=lead.captured)
        except Blocked as error:
            return Opened(lead, Outcome.BLOCKED, str(error))
        except UnreadablePage as error:
            return Opened(lead, Outcome.UNREADABLE, str(error))
        except Outage as error:
            return Opened(
                lead,
                Outcome.FAILED,
                str(error),
                retry_after=error.retry_after or 0,
                archive_failed=isinstance(error, ArchiveDown),
            )
        return Opened(lead, Outcome.READ, page=page)

    def open_all(self, leads: Sequence[Lead]) -> list[Opened]:
        """In the order given. Sites are visited side by side, and each site's pages one by one."""
        sites: defaultdict[str | None, list[Lead]] = defaultdict(list)
        for lead in leads:
            sites[urlsplit(lead.url).hostname].append(lead)
        with ThreadPoolExecutor(_SITES_AT_ONCE) as threads:
            visits = threads.map(lambda site: list(map(self.open, site)), sites.values())
            opened = {each.lead: each for visit in visits for each in visit}
        return [opened[lead] for lead in leads]


def searcher_of(fetcher: Fetcher, setting: Mapping[str, str]) -> Searcher | None:
    """`setting` has the service's "name", and its "key" and "base" where they were given."""
    if not setting:
        return None
    services = {"tavily": Tavily, "brave": Brave, "searxng": SearXNG}
    given = {part: value for part, value in setting.items() if part != "name"}
    return services[setting["name"]](fetcher, **given)
