"""Which of the websites that Wikidata lists are a subject's own, and which its affiliates'."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError

from method.scope import Trait
from method.subjects import Profile, Relation
from sources.addresses import is_web_address
from sources.services.wikidata import Item
from subjects.names import clean_domain
from subjects.search import is_same_name

_MOST_DOMAINS = 20
_RULES = tomllib.loads(Path(__file__).with_name("websites.toml").read_text("utf-8"))
_FRONT_PAGE = re.compile(
    rf"(/(({'|'.join(_RULES['languages'])})([-_][a-z]{{2}})?|{'|'.join(_RULES['front_pages'])}))*"
    r"(\.(html?|php|aspx?|jsp))?/?"
)


def domains_of(item: Item) -> tuple[list[str], list[str]]:
    """Its own domains, and its affiliates'."""
    person = Trait.HUMAN in item.facts.kinds
    relatives = [(each, _domains(each.name, each.websites)) for each in item.relatives]
    # A person's item often gives the employer's site as theirs, and a division's its parent's.
    borrowed = {domain for each, domains in relatives if each.above for domain in domains}
    own = [
        domain
        for domain in _domains(item.name, item.websites, person=person)
        if domain not in borrowed or (not person and _is_named_after(domain, item.name))
    ]
    profile = Profile(item.name, domains=tuple(own))
    others = {domain for _, domains in relatives for domain in domains}
    return own, sorted(each for each in others if profile.relation_of(each) is not Relation.OWN)


def _domains(name: str, websites: Iterable[str], *, person: bool = False) -> list[str]:
    found = (_whole_site(name, url, person) for url in websites if is_web_address(url))
    return list(dict.fromkeys(filter(None, found)))[:_MOST_DOMAINS]


def _whole_site(name: str, url: str, person: bool) -> str | None:
    """The host, if the address stands for all of it."""
    try:
        host = clean_domain(url)
    except ValidationError:
        return None
    parts = _splitter()(host)
    if not parts.domain or parts.ipv4:
        return None
    address = urlsplit(url)
    path = address.path.lower()
    bare = not address.query and not address.fragment
    front = bare and (path in ("", "/") or (not person and bool(_FRONT_PAGE.fullmatch(path))))
    owner = f"{parts.domain}.{parts.suffix}"
    if owner in _RULES["shared_hosts"]:
        tenant = parts.subdomain and owner in _RULES["hosts_with_tenants"]
        is_its = tenant or (not person and _is_named_after(host, name))
        return host if front and is_its else None
    return host if front or _is_named_after(host, name) else None


def _is_named_after(host: str, name: str) -> bool:
    parts = _splitter()(host)
    # Under an ending that is not on the public list, the name is one label further left.
    label = parts.domain if parts.suffix else parts.subdomain.rpartition(".")[2]
    return is_same_name(label, name)


@cache
def _splitter() -> Any:
    from tldextract import TLDExtract  # 4 MB, which only storing a new subject needs

    return TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)
