"""What the pipeline does about a service or a site's feeds that have been switched off."""

from typing import TYPE_CHECKING

from reports.connections import brief_connection
from reports.errors import ReportError
from reports.models import Service

if TYPE_CHECKING:
    from sources.live.web import LiveWeb

# As a trail names them.
FEEDS = "The site’s feeds"
WAYBACK = "The Wayback Machine"
_PART_OF = {"Pages that Wikipedia cites": "Wikipedia"}


def is_off(service: str, query: str = "") -> bool:
    """For FEEDS, `query` is the site's domain."""
    name = query if service == FEEDS else _PART_OF.get(service, service)
    with brief_connection():
        return Service.objects.off().filter(name=name, is_feed=service == FEEDS).exists()


def require_search(web: "LiveWeb") -> None:
    """Without its main search, research finds little, and claims would pass as unresolvable."""
    if (main := web.searcher or web.wikipedia) and is_off(main.name):
        raise ReportError(
            f"{main.name} is switched off, and no claim is researched without it. "
            "Staff can switch it on again."
        )
