"""The live web as the settings describe it. Page readers are imported only when they are needed."""

from typing import TYPE_CHECKING

from django.conf import settings
from django.utils.module_loading import import_string

from sources.net.fetcher import Fetcher
from sources.net.storage import Storage

if TYPE_CHECKING:
    from sources.live.web import LiveWeb


def storage() -> Storage:
    return import_string(settings.RELIABILITY_STORAGE)()


def fetcher() -> Fetcher:
    network = settings.RELIABILITY_NETWORK
    return Fetcher(
        storage=storage(),
        contact=settings.RELIABILITY_CONTACT,
        network=import_string(network)() if network else None,
        allowed=settings.RELIABILITY_PRIVATE_HOSTS,
    )


def live_web() -> "LiveWeb":
    from sources.live.web import LiveWeb, searcher_of
    from sources.net.reader import PageReader
    from sources.services.wayback import Wayback
    from sources.services.wikipedia import Wikipedia

    patient = fetcher()
    wayback, wikipedia = None, None
    if settings.RELIABILITY_WAYBACK_URL:
        wayback = Wayback(patient, base=settings.RELIABILITY_WAYBACK_URL)
    if settings.RELIABILITY_WIKIPEDIA_URL:
        wikipedia = Wikipedia(patient, base=settings.RELIABILITY_WIKIPEDIA_URL)
    return LiveWeb(
        fetcher=patient,
        reader=PageReader(patient, storage=storage(), wayback=wayback),
        wayback=wayback,
        wikipedia=wikipedia,
        searcher=searcher_of(patient, settings.RELIABILITY_SEARCH),
    )
