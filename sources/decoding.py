"""Bytes into text, whatever a file says about its own encoding."""

import codecs
import re
import unicodedata
from itertools import islice

from sources.web import UnreadablePage

LARGEST_PAGE = 25 * 2**20
MOST_CHARACTERS = 3_000_000
TOO_MUCH_TEXT = f"It has more text than the limit of {MOST_CHARACTERS:,} characters."

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # starts with the UTF-16 mark, so it is tried first
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_FORMATS = {
    b"\xd0\xcf\x11\xe0": "older Office documents, such as .doc,",
    b"{\\rtf": "RTF files",
    b"\x1f\x8b": "compressed files",
    b"\x89PNG": "images",
    b"\xff\xd8\xff": "images",
    b"GIF8": "images",
}
_DECLARATION = re.compile(
    rb"""<(?:meta|\?xml)\b[^>]{0,200}?(?:charset|encoding)\s*=\s*["']?\s*([\w-]+)""", re.I
)
_CONTROLS = re.compile(r"[\x01-\x08\x0e-\x1a\x1c-\x1f]")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u034f\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff]"
)
# As in browsers, Latin-1 is read as Windows-1252, which has quotes where Latin-1 has controls.
_WINDOWS = {byte: bytes([byte]).decode("cp1252", "ignore") for byte in range(0x80, 0xA0)}
_STRAY_BYTES = {0xDC00 + byte: _WINDOWS.get(byte, chr(byte)) for byte in range(0x80, 0x100)}
_SAMPLE = 20_000


def check_size(size: int) -> None:
    if size > LARGEST_PAGE:
        raise UnreadablePage(f"It is larger than the limit of {LARGEST_PAGE // 2**20} MiB.")


def decode_page(raw: bytes, charset: str | None = None) -> str:
    """The text of a document. Raises UnreadablePage if it is too large, empty or not text."""
    check_size(len(raw))
    for signature, name in _FORMATS.items():
        if raw.lstrip().startswith(signature):
            raise UnreadablePage(f"It is not HTML, PDF, DOCX or text: {name} are not supported.")
    text = decode(raw, charset).replace("\0", "")
    if not text.strip():
        raise UnreadablePage("It is empty.")
    sample = text[:_SAMPLE]
    if len(_CONTROLS.findall(sample)) > 2 + len(sample) / 50:
        raise UnreadablePage("It holds binary data, not text.")
    return _CONTROLS.sub("", text)


def decode(raw: bytes, charset: str | None = None) -> str:
    """`charset` is what the server declared. The bytes outrank any declaration."""
    if wide := _wide_encoding(raw):
        return raw.decode(wide, "replace")
    raw = raw.removeprefix(codecs.BOM_UTF8)
    text = raw.decode("utf-8", "surrogateescape")
    stray = len(raw) - len(text.encode("utf-8", "ignore"))
    # Older encodings seldom form valid UTF-8 by chance, except those that use only seven bits.
    if not stray and b"\x1b$" not in raw:
        return text
    if _beyond_ascii(text) > 2 * stray:
        return text.translate(_STRAY_BYTES)
    in_page = _DECLARATION.search(raw[:_SAMPLE])
    for label in (charset, in_page and in_page[1].decode("ascii")):
        if label and (declared := _decode_as(label, raw)):
            return declared
    return _guess(raw)


def tidy(text: str) -> str:
    """One line in NFC, with white space folded and invisible characters gone."""
    if _INVISIBLE.search(text):
        text = _INVISIBLE.sub("", text.translate(_WINDOWS))
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _wide_encoding(raw: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if raw.startswith(mark):
            return encoding
    head = raw[:400]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 and min(even, odd) < len(head) / 40:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _decode_as(label: str, raw: bytes) -> str | None:
    try:
        name = codecs.lookup(label.strip()).name
        if name in ("iso8859-1", "cp1252"):
            return _as_windows(raw)
        if name.startswith("utf") or "escape" in name:
            return None
        text = raw.decode({"gb2312": "gb18030", "gbk": "gb18030"}.get(name, name), "replace")
    except (LookupError, ValueError):
        return None
    return text if text.count("\ufffd") <= _beyond_ascii(text) / 20 else None


def _as_windows(raw: bytes) -> str:
    return raw.decode("cp1252", "ignore")


def _beyond_ascii(text: str) -> int:
    return len(text) - len(text.encode("ascii", "ignore"))


def _guess(raw: bytes) -> str:
    """Accents stand alone among plain letters; other scripts come in runs."""
    runs = [run[0] for run in islice(re.finditer(rb"[\x80-\xff]+", raw), _SAMPLE)]
    if sum(len(run) for run in runs if len(run) > 3) > sum(map(len, runs)) / 3:
        from charset_normalizer import from_bytes

        if best := from_bytes(raw).best():
            return str(best)
    return _as_windows(raw)
