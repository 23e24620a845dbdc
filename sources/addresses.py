"""Web addresses: which are accepted, and when two spellings mean the same page."""

from urllib.parse import unquote, urlsplit

LONGEST_ADDRESS = 2000
_TRACKING = ("utm_", "fbclid=", "gclid=", "mc_cid=", "mc_eid=")


def is_web_address(url: str) -> bool:
    """Addresses become links on the site, so only http and https will do."""
    if len(url) > LONGEST_ADDRESS or not url.isprintable():
        return False
    try:
        parts = urlsplit(url)
        host, _ = parts.hostname, parts.port
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and host is not None and " " not in host


def loose_form(url: str) -> str:
    """A web address without its scheme, default port, trailing slash, fragment or host's case."""
    parts = urlsplit(url)
    port = "" if parts.port in (None, 80, 443) else f":{parts.port}"
    return f"{parts.hostname}{port}{unquote(parts.path).rstrip('/')}?{parts.query}"


def page_key(url: str) -> str:
    """As `loose_form`, and also without "www." and the marks that only track a visit."""
    page, _, query = loose_form(url).removeprefix("www.").rpartition("?")
    return f"{page}?{'&'.join(p for p in query.split('&') if not p.startswith(_TRACKING))}"
