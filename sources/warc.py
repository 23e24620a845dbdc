"""An archive that is a WARC file."""

import gzip
import zlib
from collections.abc import Iterator
from email.message import Message
from functools import partial
from io import BufferedIOBase
from pathlib import Path
from typing import NoReturn
from urllib.parse import urljoin

from warcio.archiveiterator import WARCIterator
from warcio.bufferedreaders import BufferedReader
from warcio.exceptions import ArchiveLoadFailed
from warcio.recordloader import ArcWarcRecord
from warcio.statusandheaders import StatusAndHeadersParserException

from sources.addresses import is_web_address
from sources.captures import Capture
from sources.decoding import LARGEST_PAGE, check_size
from sources.pdf import is_pdf
from sources.web import SourceError, UnreadablePage
from sources.word import is_word

_HTML = ("text/html", "application/xhtml+xml")
_DOCUMENTS = (
    "application/pdf",
    "application/x-pdf",
    "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
)
_ASSETS = ("image/", "font/", "text/css", "javascript")
_REDIRECTS = ("301", "302", "303", "307", "308")
_CHUNK = 2**16


class _Strict:
    """warcio takes EOFError for the proper end of a file, so a cut one would pass for whole."""

    def __init__(self, stream: BufferedIOBase) -> None:
        self.stream = stream
        self.tail = b""

    def read(self, size: int = -1) -> bytes:
        try:
            data = self.stream.read(size)
        except EOFError:
            raise _CutShort from None
        self.tail = (self.tail + data)[-4:]
        return data

    def tell(self) -> int:
        return self.stream.tell()


class _CutShort(Exception):
    pass


def read_warc(path: Path) -> dict[str, Capture]:
    """The captures by address. The first good capture of an address counts."""
    captures: dict[str, Capture] = {}
    good: dict[str, Capture] = {}
    by_digest: dict[str, Capture] = {}
    for record in _records(path):
        url = (record.rec_headers.get_header("WARC-Target-URI") or "").strip("<> ")
        digest = record.rec_headers.get_header("WARC-Payload-Digest") or url
        if not is_web_address(url) or url in good:
            continue
        if record.rec_type == "revisit" and digest in by_digest:
            captures[url] = good[url] = by_digest[digest]
        elif record.rec_type in ("response", "resource"):
            capture, is_good = _capture(record, url)
            if is_good:
                captures[url] = good[url] = by_digest[digest] = capture
            captures.setdefault(url, capture)
    return captures


def _records(path: Path) -> Iterator[ArcWarcRecord]:
    with path.open("rb") as file:
        zipped = file.read(2) == b"\x1f\x8b"
    count = 0
    # Unzipped here, since warcio refuses a file that was gzipped whole and not record by record.
    with gzip.open(path) if zipped else path.open("rb") as file:
        stream = _Strict(file)
        try:
            if file.read(5) != b"WARC/":
                raise SourceError(f"{path} is neither a WARC file nor a folder with an index.")
            file.seek(0)
            for record in WARCIterator(stream):
                yield record
                while record.raw_stream.read(_CHUNK):
                    pass
                if record.length is None or record.raw_stream.limit:
                    raise _CutShort
                count += 1
            if not stream.tail.endswith((b"\r\n\r\n", b"\n\n")):
                raise _CutShort
        except (_CutShort, EOFError):
            raise SourceError(_cut_short(path, count)) from None
        except (
            ArchiveLoadFailed,
            StatusAndHeadersParserException,
            gzip.BadGzipFile,
            zlib.error,
            AttributeError,  # how warcio meets a record with no address
        ):
            raise SourceError(f"{path} is damaged or cut short at record {count + 1}.") from None


def _cut_short(path: Path, count: int) -> str:
    return f"{path} is cut short after {count} whole records. Copy or download it again."


def _capture(record: ArcWarcRecord, url: str) -> tuple[Capture, bool]:
    """The capture, and whether it is a page. Pages are held compressed, and only in memory."""
    http = record.http_headers
    status = http.get_statuscode() if http else "200"
    declared = (http or record.rec_headers).get_header("Content-Type") or ""
    header = Message()
    header["Content-Type"] = " ".join(declared.split())
    kind = header.get_content_type() if declared else _HTML[0]
    if status in _REDIRECTS and (target := _target(url, http.get_header("Location"))):
        return _unreadable(f"It redirects to {target}, which is not in the archive.", target), False
    if status != "200":
        return _unreadable(f"The server answered with HTTP status {status[:3]}."), False
    unsupported = partial(_refuse, f"It is not HTML, PDF or DOCX: {kind[:80]!r} is not supported.")
    if any(name in kind for name in _ASSETS):
        return Capture(unsupported, is_asset=True), False
    encoding = ((http and http.get_header("Content-Encoding")) or "identity").lower()
    if encoding not in ("identity", "none", *BufferedReader.get_supported_decompressors()):
        return _unreadable(f"Its compression, {encoding[:20]!r}, is not supported."), False
    if record.rec_headers.get_header("WARC-Truncated"):
        return _unreadable("The crawler stored only part of it."), False
    try:
        raw = record.content_stream().read(LARGEST_PAGE + 1)
        check_size(len(raw))
    except UnreadablePage as error:
        return _unreadable(str(error)), False
    except _CutShort:
        return _unreadable("It is cut short."), False  # the next read reports the whole file
    # Servers often send a download as "application/octet-stream", or under a name of their own.
    if kind not in (*_HTML, *_DOCUMENTS) and not _is_document(raw):
        return Capture(unsupported), False
    load = partial(zlib.decompress, zlib.compress(raw, 1))
    return Capture(load, header.get_content_charset()), True


def _is_document(raw: bytes) -> bool:
    return is_pdf(raw) or (is_word(raw) and b"word/" in raw)


def _target(url: str, location: str | None) -> str:
    try:
        target = urljoin(url, location.strip()) if location else ""
    except ValueError:
        return ""
    return target if is_web_address(target) else ""


def _unreadable(reason: str, moved_to: str = "") -> Capture:
    return Capture(partial(_refuse, reason), moved_to=moved_to)


def _refuse(reason: str) -> NoReturn:
    raise UnreadablePage(reason)
