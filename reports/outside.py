"""The live web as the settings describe it. Page readers are imported only when they are needed."""

from functools import cache
from typing import TYPE_CHECKING

from django.conf import settings
from django.utils.module_loading import import_string

from reports import switches
from sources.net.fetcher import Fetcher
from sources.net.storage import Storage

if TYPE_CHECKING:
    from sources.live.web import LiveWeb

_PATIENCE_A_JOB = 20.0  # seconds


def storage() -> Storage:
    return import_string(settings.RELIABILITY_STORAGE)()


def contact() -> str:
    """What the User-Agent says of us: the crawler's page, and the operator's contact."""
    page = settings.RELIABILITY_SITE_URL and f"+{settings.RELIABILITY_SITE_URL}/crawler/"
    return "; ".join(filter(None, [page, settings.RELIABILITY_CONTACT]))


@cache
def fetcher(*, patience: float = 0) -> Fetcher:
    """One for the process, so that its threads fetch each robots.txt once between them."""
    network = settings.RELIABILITY_NETWORK
    return Fetcher(
        storage=storage(),
        contact=contact(),
        network=import_string(network)() if network else None,
        patience=patience,
        allowed=settings.RELIABILITY_PRIVATE_HOSTS,
    )


def live_web() -> "LiveWeb":
    from sources.live.web import LiveWeb, searcher_of
    from sources.net.reader import PageReader
    from sources.services.crossref import Crossref
    from sources.services.mediawiki import gap_for
    from sources.services.wayback import Wayback
    from sources.services.wikipedia import Wikipedia

    # The more jobs run at once, the longer the queue at a host that all of them need.
    patient = fetcher(patience=_PATIENCE_A_JOB * settings.RELIABILITY_JOBS_AT_ONCE)
    wayback, wikipedia = None, None
    if settings.RELIABILITY_WAYBACK_URL:
        wayback = Wayback(patient, base=settings.RELIABILITY_WAYBACK_URL)
    copies = None if switches.is_off(switches.WAYBACK) else wayback
    if settings.RELIABILITY_WIKIPEDIA_URL:
        gap = gap_for(identified=bool(settings.RELIABILITY_CONTACT))
        wikipedia = Wikipedia(patient, base=settings.RELIABILITY_WIKIPEDIA_URL, gap=gap)
    crossref = None
    if base := settings.RELIABILITY_CROSSREF_URL:
        crossref = Crossref(patient, base=base, contact=settings.RELIABILITY_CONTACT)
    return LiveWeb(
        fetcher=patient,
        reader=PageReader(patient, storage=storage(), wayback=copies),
        wayback=wayback,
        wikipedia=wikipedia,
        crossref=crossref,
        searcher=searcher_of(patient, settings.RELIABILITY_SEARCH),
    )
