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
    """A subject's names and addresses. Domains are lower-case host names."""

    name: str
    aliases: tuple[str, ...] = ()
    domains: tuple[str, ...] = ()
    affiliates: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)

    def in_order(self) -> "Profile":
        """The same profile whatever order its parts were typed in."""
        aliases, domains = set(self.aliases) - {self.name}, set(self.domains)
        return replace(self, aliases=tuple(sorted(aliases)), domains=tuple(sorted(domains)))

    def relation_of(self, host: str) -> Relation:
        """What the host name alone shows. A page's contents may show a closer tie."""
        if _within(host, self.domains):
            return Relation.OWN
        return Relation.AFFILIATED if _within(host, self.affiliates) else Relation.INDEPENDENT


def _within(host: str, domains: tuple[str, ...]) -> bool:
    host = "." + host.lower().rstrip(".")
    return any(host.endswith("." + domain) for domain in domains)
