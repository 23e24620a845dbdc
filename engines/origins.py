"""Telling separate origins from copies: ten reprints of one text are one source."""

import re
from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from urllib.parse import urlsplit

from rapidfuzz import fuzz
from tldextract import TLDExtract

from engines.interface import Passage
from method.quotes import fold
from method.subjects import Profile, Relation
from sources.pages import Page

_SHINGLE = 6  # words
_COPIED_SHARE = 0.6
_SAME_WORDING = 90  # of 100
# Hosts where the first part of the path, not the domain, says who publishes.
_SHARED_HOSTS = frozenset({"github.com", "gitlab.com", "codeberg.org", "medium.com", "doi.org"})
_DOMAINS = TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)


def publisher_of(url: str) -> str:
    address = urlsplit(url)
    host = (address.hostname or "").removeprefix("www.")
    if host in _SHARED_HOSTS:
        return f"{host}/{address.path.strip('/').split('/')[0].lower()}"
    return _DOMAINS(host).top_domain_under_public_suffix or ".".join(host.split(".")[-2:])


def origin_of(page: Page, relation: Relation, subject: Profile) -> str:
    """All of the subject's own pages are one origin, wherever they are."""
    return subject.name if relation is Relation.OWN else publisher_of(page.url)


def in_order(passages: Iterable[Passage]) -> list[Passage]:
    """Independent sources first, and then by date."""
    order = list(Relation)
    return sorted(passages, key=lambda p: (order.index(p.relation), p.dated or date.max))


def is_copy(page: Page, of: Page) -> bool:
    """Whether two pages are one text: a reprint, a mirror, or an earlier or later revision."""
    addresses = [{_address(p.url), _address(p.canonical)} - {""} for p in (page, of)]
    if (
        page.sha256 == of.sha256
        or _address(page.url) in addresses[1]
        or _address(of.url) in addresses[0]
    ):
        return True
    ours, theirs = _shingles(page.text), _shingles(of.text)
    return len(ours & theirs) > _COPIED_SHARE * min(len(ours), len(theirs))


def same_wording(one: str, other: str) -> bool:
    """Whether one sentence repeats the other. Different numbers make it a different sentence."""
    one, other = fold(one).lower(), fold(other).lower()
    shorter, longer = sorted((one, other), key=len)
    numbers = [set(re.findall(r"\d+", text)) for text in (shorter, longer)]
    return numbers[0] <= numbers[1] and fuzz.ratio(one, other) >= _SAME_WORDING


def _address(url: str) -> str:
    parts = urlsplit(url)
    return (
        f"{(parts.hostname or '').removeprefix('www.')}{parts.path.rstrip('/')}?{parts.query}"
        if url
        else ""
    )


@lru_cache(maxsize=512)
def _shingles(text: str) -> frozenset[int]:
    words = re.findall(r"\w+", text.lower())
    return frozenset(hash(tuple(words[i : i + _SHINGLE])) for i in range(len(words) - _SHINGLE + 1))
