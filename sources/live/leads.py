"""Choosing which addresses to read, by what they and their titles suggest."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from urllib.parse import unquote, urlsplit

from method.sampling import ticket
from sources import wordlists
from sources.privacy import drop_private
from sources.services.results import Result

_DATA = wordlists.load(wordlists.DATA / "leads.toml")
_PATTERNS = wordlists.patterns(_DATA["patterns"])
_NO_DOCUMENT, _PLAN, _ARTICLE = (_PATTERNS[name] for name in ("no_document", "plan", "article"))
_YEAR = re.compile(r"/((?:19|20)\d\d)(?:[/-]|[01]\d[0-3]\d)")
_STEM = 6  # letters: enough for "launch" to meet "launched", in any language
_PLANS_SHARE = 0.25
_WORDS_OF_A_HEADLINE = 4


@dataclass(frozen=True)
class Lead:
    """`year` is a hint, and `captured` a Wayback timestamp at which the page is known to exist."""

    url: str
    title: str = ""
    year: int | None = None
    captured: str = ""


def finding_queries(name: str) -> list[str]:
    return [query.format(name=name.replace('"', "")) for query in _DATA["finding"]]


def leads_of(results: Iterable[Result]) -> list[Lead]:
    leads = (Lead(r.url, r.title, r.published.year if r.published else None) for r in results)
    return worth_reading(leads)


def worth_reading(leads: Iterable[Lead]) -> list[Lead]:
    """Those that could be documents, each with the year in its address if it has one."""
    kept = []
    for lead in leads:
        address = urlsplit(lead.url)
        is_document = not _NO_DOCUMENT.search(f"{address.path}?{address.query}".removesuffix("?"))
        if is_document and not _spells_out_private_life(address.path):
            dated = _YEAR.search(address.path)
            year = int(dated[1]) if dated else lead.year
            kept.append(Lead(lead.url, lead.title, year, lead.captured))
    return kept


def shortlist(leads: Sequence[Lead], *, size: int, seed: int) -> list[Lead]:
    """Up to `size`: some that look like plans, then what looks like articles, then the rest.

    Within each group the years take turns, and the seed decides within a year.
    """
    plans = _by_turns([lead for lead in leads if _PLAN.search(_said(lead))], seed)
    articles = _by_turns([lead for lead in leads if _is_article(lead)], seed)
    first_plans = plans[: math.ceil(size * _PLANS_SHARE)]
    return list(dict.fromkeys([*first_plans, *articles, *plans, *_by_turns(leads, seed)]))[:size]


class LeadIndex:
    """A search of addresses and titles: all that can be searched of a site without reading it."""

    name = "Addresses already listed"

    def __init__(self, leads: Sequence[Lead], *, ignoring: Iterable[str]) -> None:
        self._leads, self._ignored = leads, _stems(" ".join(ignoring))
        self._holders: defaultdict[str, list[int]] = defaultdict(list)
        for position, lead in enumerate(leads):
            for stem in _stems(_said(lead)):
                self._holders[stem].append(position)

    def search(self, query: str, *, limit: int) -> list[Result]:
        """A match shares two words with the query, or one that few addresses have."""
        scores: defaultdict[int, float] = defaultdict(float)
        shared: Counter[int] = Counter()
        for stem in _stems(query) - self._ignored:
            holders = self._holders.get(stem, [])
            for position in holders:
                scores[position] += math.log(1 + len(self._leads) / len(holders))
                shared[position] += 2 if len(holders) <= limit else 1
        matches = sorted((p for p in scores if shared[p] > 1), key=lambda p: (-scores[p], p))
        return [Result(self._leads[p].url, self._leads[p].title) for p in matches[:limit]]


def in_turns(lists: Iterable[Sequence[Lead]]) -> list[Lead]:
    """The first of each list, then the second of each, and so on."""
    return list(filter(None, chain.from_iterable(zip_longest(*lists))))


def _spells_out_private_life(path: str) -> bool:
    """An address often repeats its headline, and would be stored and shown."""
    headlines = (" ".join(re.findall(r"[^\W_]+", part)) for part in unquote(path).split("/"))
    return any(drop_private(headline) != headline for headline in headlines)


def _by_turns(leads: Sequence[Lead], seed: int) -> list[Lead]:
    years: defaultdict[int | None, list[Lead]] = defaultdict(list)
    for lead in sorted(leads, key=lambda lead: ticket(seed, lead.url)):
        years[lead.year].append(lead)
    return in_turns(years.values())


def _is_article(lead: Lead) -> bool:
    path = urlsplit(lead.url).path.strip("/")
    headline = len(re.findall(r"[^\W_]+", path.rpartition("/")[2])) >= _WORDS_OF_A_HEADLINE
    in_section = "/" in path and _ARTICLE.search(_said(lead))
    return bool(lead.title or headline or in_section or _YEAR.search(f"/{path}"))


def _said(lead: Lead) -> str:
    words = f"{unquote(urlsplit(lead.url).path)} {lead.title}"
    return " ".join(re.findall(r"[^\W_]+", words.casefold()))


def _stems(text: str) -> set[str]:
    words = re.findall(r"[^\W_]+", text.casefold())
    return {word[:_STEM] for word in words if len(word) > 2 or not word.isalpha()}
