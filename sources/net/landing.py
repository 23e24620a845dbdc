"""What the address at the end of a redirect says about the page that was asked for."""

from urllib.parse import parse_qs, urlsplit

from sources.wordlists import DATA, load, patterns

_WORDS = patterns(load(DATA / "walls.toml")["addresses"])


def leads_home(asked: str, landed: str) -> bool:
    """Many sites send a link to a page that they have removed to their home page."""
    section = urlsplit(asked).path.strip("/").lower()
    has_own_host = section in (urlsplit(landed).hostname or "").split(".")  # /blog to blog.…
    return _is_home(landed) and not _is_home(asked) and not has_own_host


def leads_to(gate: str, asked: str, landed: str) -> bool:
    """`gate` is "sign_in" or "pay"."""
    return _is_gate(gate, landed) and not _is_gate(gate, asked)


def _is_home(url: str) -> bool:
    parts = urlsplit(url)
    picks_a_page = any(map(_WORDS["page_number"].fullmatch, parse_qs(parts.query)))
    return bool(_WORDS["home"].fullmatch(parts.path)) and not picks_a_page


def _is_gate(gate: str, url: str) -> bool:
    parts = urlsplit(url)
    subdomain = (parts.hostname or "").split(".")[:-2][:1]
    return any(map(_WORDS[gate].fullmatch, [*subdomain, *parts.path.split("/")]))
