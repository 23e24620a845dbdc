"""Who a report is about, and how a source stands to them."""

from dataclasses import dataclass, replace
from enum import StrEnum


class Relation(StrEnum):
    """In order of preference as evidence."""

    INDEPENDENT = "independent"
    AFFILIATED = "affiliated"
    OWN = "own"


@dataclass(frozen=True)
class Profile:
    """A subject's names and addresses. Domains are lower-case host names.

    `year_end` is the month in which its financial year ends, where its pages have shown it. It is
    counted from January of the year that gives its name, so 13 is the January after.
    """

    name: str
    aliases: tuple[str, ...] = ()
    domains: tuple[str, ...] = ()
    affiliates: tuple[str, ...] = ()
    year_end: int | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)

    def in_order(self) -> "Profile":
        """The profile as it was asked for, whatever order its parts were typed in."""
        aliases, domains = set(self.aliases) - {self.name}, set(self.domains)
        return replace(
            self, aliases=tuple(sorted(aliases)), domains=tuple(sorted(domains)), year_end=None
        )

    def relation_of(self, host: str) -> Relation:
        """What the host name alone shows. A page's contents may show a closer tie."""
        if _within(host, self.domains):
            return Relation.OWN
        return Relation.AFFILIATED if _within(host, self.affiliates) else Relation.INDEPENDENT


def _within(host: str, domains: tuple[str, ...]) -> bool:
    host = "." + host.lower().rstrip(".")
    return any(host.endswith("." + domain) for domain in domains)
