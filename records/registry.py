"""Looking a page's source up: in staff's entries, and then in the list that we ship."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from records.models import Source
from sources.wordlists import load


class Registry:
    """As it stands when this is made, which takes one query."""

    def __init__(self) -> None:
        self._edited = {each.domain: each for each in Source.objects.filter(by_staff=True)}

    def describe(self, url: str) -> Source:
        return self.of_host(host_of(url))

    def of_host(self, host: str) -> Source:
        """The entry for its longest ending, or else a blank one. It is only to read."""
        labels = _in_ascii(host).split(".")
        for domain in (".".join(labels[at:]) for at in range(len(labels))):
            if domain in self._edited:
                return self._edited[domain]
            if domain in shipped():
                return Source(domain=domain, **shipped()[domain])
        return Source()


def describe_source(url: str) -> Source:
    return Registry().describe(url)


def host_of(url: str) -> str:
    """In lower case and ASCII. Empty if there is none."""
    with suppress(ValueError):
        return _in_ascii(urlsplit(url).hostname or "")
    return ""


def _in_ascii(host: str) -> str:
    with suppress(ValueError):
        return host.strip(".").encode("idna").decode()
    return ""


@cache
def shipped() -> dict[str, dict[str, Any]]:
    """The fields of each entry, by its domain."""
    plain = {"open_method": False, "is_satire": False, "is_anonymous": False}
    return {
        domain: plain | {name: value for name, value in group.items() if name != "domains"}
        for group in load(Path(__file__).parent / "data" / "sources.toml")["group"]
        for domain in group["domains"].split()
    }


def list_shipped(*, using: str = "default", **signal: Any) -> None:
    """Give each shipped entry a row for staff to edit, and leave alone those that they have."""
    try:
        model = signal["apps"].get_model("records", "Source") if "apps" in signal else Source
    except LookupError:  # the database has been migrated back to before the registry
        return
    rows = model.objects.using(using)
    rows.filter(by_staff=False).exclude(domain__in=shipped()).delete()
    known = {row["domain"]: row for row in rows.values()}
    new = (model(domain=name, **fields) for name, fields in shipped().items() if name not in known)
    rows.bulk_create(new, ignore_conflicts=True)
    for domain, fields in shipped().items():
        if domain in known and not fields.items() <= known[domain].items():
            rows.filter(domain=domain, by_staff=False).update(**fields)
