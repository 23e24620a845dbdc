"""Reading a file, as whatever its content shows it to be."""

import re
from pathlib import Path

from sources.decoding import LARGEST_PAGE, check_size, decode_page
from sources.html import read_html
from sources.pages import Page
from sources.pdf import is_pdf, read_pdf
from sources.plain import read_plain
from sources.speech.recordings import is_recording
from sources.speech.subtitles import is_subtitles, read_subtitles
from sources.web import UnreadablePage
from sources.word import is_word, read_word

_HTML = re.compile(
    r"\A\s*<(?:!doctype|!--|\?xml|[a-z][a-z0-9]*[\s>/])|<(?:html|body)[\s>]|</(?:p|div|h[1-6])>",
    re.IGNORECASE,
)


def read_file(path: Path) -> Page:
    """The page's address is the file's `file:` URI. Raises UnreadablePage."""
    return read_document(file_bytes(path), url=path.resolve().as_uri())


def read_document(raw: bytes, *, url: str, charset: str | None = None) -> Page:
    if is_recording(raw):
        raise UnreadablePage("It is a recording. Upload it for analysis to have it transcribed.")
    if is_word(raw):
        return read_word(raw, url=url)
    if is_pdf(raw):
        return read_pdf(raw, url=url)
    opening = decode_page(raw, charset)[:5000]
    if is_subtitles(opening):
        return read_subtitles(raw, url=url, charset=charset)
    reader = read_html if _HTML.search(opening) else read_plain
    return reader(raw, url=url, charset=charset)


def is_binary_document(raw: bytes) -> bool:
    return is_pdf(raw) or is_word(raw)


def file_bytes(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise UnreadablePage(f"{path.name!r} is a folder or a device, not a file.")
        with path.open("rb") as file:
            raw = file.read(LARGEST_PAGE + 1)
    except FileNotFoundError:
        raise UnreadablePage(f"The file {path.name!r} does not exist.") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "not a usable path"
        raise UnreadablePage(f"The file {path.name!r} can't be opened: {cause}.") from None
    check_size(len(raw))
    return raw
