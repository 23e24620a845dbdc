"""Telling separate origins from copies: ten reprints of one text are one source."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlsplit

from rapidfuzz import fuzz
from tldextract import TLDExtract

from engines.interface import Passage
from method.quotes import fold
from method.subjects import Profile, Relation
from sources.dates import issue_of
from sources.pages import Page

_SHINGLE = 6  # words
_COPIED_SHARE = 0.6
# Of the runs of words with a figure in them, the share that is new in the next of a series.
_NEW_IF_LATER, _NEW_OTHERWISE = 0.15, 0.4
_FEWEST_NEW = 3 * _SHINGLE  # a revision may correct a figure or two
_BETWEEN_ISSUES = timedelta(days=20)
_SAME_WORDING = 90  # of 100
# Hosts where the first part of the path, not the domain, says who publishes.
_SHARED_HOSTS = frozenset({"github.com", "gitlab.com", "codeberg.org", "medium.com", "doi.org"})
_DOMAINS = TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)


class _Shingles(NamedTuple):
    every: frozenset[int]
    with_figures: frozenset[int]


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
    """Whether two pages are one text: a reprint, a mirror, or an earlier or later revision.

    The next in a series is no copy, however much wording it keeps: its title names another
    period, or its figures are new.
    """
    addresses = [{_address(p.url), _address(p.canonical)} - {""} for p in (page, of)]
    if (
        page.sha256 == of.sha256
        or _address(page.url) in addresses[1]
        or _address(of.url) in addresses[0]
    ):
        return True
    if _are_of_a_series(page.title, of.title):
        return False
    ours, theirs = _shingles(page.text), _shingles(of.text)
    if len(ours.every & theirs.every) <= _COPIED_SHARE * min(len(ours.every), len(theirs.every)):
        return False
    days = page.earliest, of.earliest
    is_later = days[0] and days[1] and abs(days[0] - days[1]) >= _BETWEEN_ISSUES
    figures = min(len(ours.with_figures), len(theirs.with_figures))
    new = figures - len(ours.with_figures & theirs.with_figures)
    return new < max(_FEWEST_NEW, figures * (_NEW_IF_LATER if is_later else _NEW_OTHERWISE))


def same_wording(one: str, other: str) -> bool:
    """Whether one sentence repeats the other. Different numbers make it a different sentence."""
    one, other = fold(one).lower(), fold(other).lower()
    shorter, longer = sorted((one, other), key=len)
    numbers = [set(re.findall(r"\d+", text)) for text in (shorter, longer)]
    return numbers[0] <= numbers[1] and fuzz.ratio(one, other) >= _SAME_WORDING


def _are_of_a_series(one: str, other: str) -> bool:
    """Whether two titles are the same but for the period or number that each has."""
    (ours, wording), (theirs, other_wording) = issue_of(one), issue_of(other)
    is_alike = fuzz.token_set_ratio(wording, other_wording) >= _SAME_WORDING
    return bool(ours - theirs and theirs - ours) and is_alike


def _address(url: str) -> str:
    parts = urlsplit(url)
    return (
        f"{(parts.hostname or '').removeprefix('www.')}{parts.path.rstrip('/')}?{parts.query}"
        if url
        else ""
    )


@lru_cache(maxsize=512)
def _shingles(text: str) -> _Shingles:
    words = re.findall(r"\w+", text.lower())
    runs = list(map(hash, zip(*(words[i:] for i in range(_SHINGLE)), strict=False)))
    figures = (i for i, word in enumerate(words) if word[0].isdigit())
    around = (run for i in figures for run in runs[max(i - _SHINGLE + 1, 0) : i + 1])
    return _Shingles(frozenset(runs), frozenset(around))
