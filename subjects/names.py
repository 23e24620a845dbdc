"""Names and domains as people type them, made into the one form that is stored and compared."""

import re
import tomllib
import unicodedata
from pathlib import Path
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError

from method.quotes import fold

LONGEST_NAME = 200
LONGEST_ITEM_ID = 11
_LONGEST_DOMAIN = 253
_LETTERS = str.maketrans(tomllib.loads(Path(__file__).with_name("letters.toml").read_text("utf-8")))
_APOSTROPHES = str.maketrans("", "", "'`´ʼ′")
_LABEL = r"[a-z0-9_](?:[a-z0-9_-]{0,61}[a-z0-9])?"


def name_key(name: str) -> str:
    """What two spellings of one name share: no case, accents, apostrophes or stray spaces."""
    split = unicodedata.normalize("NFKD", fold(name).translate(_APOSTROPHES)).casefold()
    plain = "".join(char for char in split if unicodedata.category(char) not in ("Mn", "Cf"))
    return " ".join(plain.translate(_LETTERS).translate(_APOSTROPHES).split())


def clean_name(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).replace("\ufeff", "").split())
    if len(name) > LONGEST_NAME:
        raise ValidationError(f"A name can have at most {LONGEST_NAME} characters.")
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in name):
        raise ValidationError("A name can't hold control characters, or bytes that aren't text.")
    if not any(char.isalnum() for char in name_key(name)):
        raise ValidationError("A name can't be blank: it needs at least one letter or digit.")
    return name


def clean_domain(typed: str) -> str:
    """The bare host name in, say, "https://WWW.Example.org/news"."""
    text = typed.strip()
    try:
        host = urlsplit(text if "://" in text else f"//{text}").hostname or ""
        host = host.removeprefix("*.").strip(".").encode("idna").decode()
    except ValueError:
        host = ""
    host = host.removeprefix("www.")
    if len(host) > _LONGEST_DOMAIN or not re.fullmatch(rf"{_LABEL}(?:\.{_LABEL})+", host):
        raise ValidationError(f"{text[:80]!r} is not a domain. Write it like example.org.")
    return host


def clean_item_id(typed: str) -> str:
    item_id = typed.strip().upper()
    if not re.fullmatch(r"Q[1-9][0-9]*", item_id) or len(item_id) > LONGEST_ITEM_ID:
        raise ValidationError(f"{typed[:40]!r} is not a Wikidata item. Write it like Q42.")
    return item_id
