"""The XML parts of a Word document's ZIP file, unpacked under limits."""

import io
import posixpath
import zipfile
import zlib

from lxml import etree

from sources.web import UnreadablePage

Element = etree._Element

_LARGEST_UNPACKED = 40 * 2**20
_MOST_TAGS = 2_000_000
_MOST_PARTS = 10_000
BROKEN = "The Word document is damaged or cut short."
NOT_WORD = "It is a ZIP file but not a Word document (.docx), and other kinds are not supported."
ENCRYPTED = "The document is encrypted. Save a copy without its password, and use that."
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)


class Package:
    """Every method raises UnreadablePage."""

    def __init__(self, raw: bytes) -> None:
        if raw.count(b"PK\x01\x02") > _MOST_PARTS:
            raise UnreadablePage(f"It holds more than the limit of {_MOST_PARTS:,} files.")
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(raw))
        except _DAMAGE:
            raise UnreadablePage(BROKEN) from None
        self._parts = {i.filename.replace("\\", "/").lower(): i for i in self._zip.infolist()}
        self._bytes, self._tags = _LARGEST_UNPACKED, _MOST_TAGS
        self._main = self._related("", "officeDocument") or "word/document.xml"

    def body(self) -> Element:
        root = self._part(self._main)
        if root is None or (body := root.find("{*}body")) is None:
            raise UnreadablePage(NOT_WORD)
        return body

    def beside(self, kind: str) -> Element | None:
        """The part that holds the body's styles, footnotes or the like."""
        return self._part(self._related(self._main, kind))

    def _related(self, part: str, kind: str) -> str:
        folder, name = posixpath.split(part)
        relations = self._part(posixpath.join(folder, "_rels", f"{name}.rels"))
        for relation in () if relations is None else relations:
            if relation.get("Type", "").endswith(f"/{kind}"):
                target = posixpath.join(folder, relation.get("Target", ""))
                return posixpath.normpath(target).lstrip("/")
        return ""

    def _part(self, name: str) -> Element | None:
        if not name or (info := self._parts.get(name.lower())) is None:
            return None
        if info.flag_bits & 1:
            raise UnreadablePage(ENCRYPTED)
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UnreadablePage(BROKEN)  # Word uses no other, and they unpack without bounds
        self._bytes -= info.file_size
        if self._bytes < 0:
            limit = _LARGEST_UNPACKED >> 20
            raise UnreadablePage(f"Its text unpacks to more than the limit of {limit} MiB.")
        try:
            with self._zip.open(info) as file:
                xml = file.read(info.file_size + 1)  # the size that it declares may be a lie
            self._tags -= xml.count(b"<") + xml.count(b"=") // 2
            if self._tags < 0:
                raise UnreadablePage(f"It has more than the limit of {_MOST_TAGS:,} tags.")
            parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
            root = etree.fromstring(xml, parser)
        except (*_DAMAGE, etree.LxmlError):
            raise UnreadablePage(BROKEN) from None
        if root.getroottree().docinfo.doctype:  # type: ignore[union-attr]
            raise UnreadablePage(BROKEN)
        return root


def name_of(element: Element) -> str:
    """Without its namespace, in which strict and transitional documents differ."""
    return element.tag.rpartition("}")[2]


def value_of(element: Element, attribute: str = "val") -> str:
    return element.get(element.tag[: element.tag.rfind("}") + 1] + attribute, "")
