"""Walking a page's elements to get its lines: the page's own words, in the page's own order."""

import re
from dataclasses import dataclass, field, replace

from lxml.html import HtmlElement

from sources.dates import LONGEST_BYLINE
from sources.decoding import tidy
from sources.html.markup import BLOCKS, HEADINGS, LISTS, kinds_of, text_of
from sources.lines import MINOR_HEADING, Line
from sources.pages import Role
from sources.plain import plain_lines
from sources.sentences import sentence_spans

_LONGEST_LABEL = 100
_BULLET = re.compile(r"\s*(?:[-–—•*]\s|\d+[.)]\s)")
_ENDS_SENTENCE = re.compile(r"""[.!?:]["'”’»)]*$""")
_RICH_CELL = """boolean(
    .//li | .//dd | .//table | .//blockquote | .//h1 | .//h2 | .//h3 | .//p[2]
    | self::*[string-length() > 600]//*[self::br or self::p or self::div]
)"""


@dataclass(kw_only=True)
class Piece(Line):
    """A line, and the innermost block element that holds it."""

    element: HtmlElement
    linked: int = 0  # how many of its characters are in links


@dataclass(frozen=True)
class _Place:
    element: HtmlElement
    role: Role = Role.PARAGRAPH
    level: int = 0
    lead_in: str = ""


@dataclass
class _Walker:
    size: int  # of all the page's text
    pieces: list[Piece] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    linked: int = 0

    def block(self, element: HtmlElement, outer: _Place) -> None:
        place = _place_of(element, outer)
        if element.tag == "pre":
            self.preformatted(place)
        elif element.tag == "table":
            self.table(place)
        elif element.tag in LISTS:
            self.items(place, outer)
        else:
            self.contents(element, place)
            self.end_line(place)

    def contents(self, element: HtmlElement, place: _Place) -> None:
        self.add(element.text, element)
        for child in element:
            if child.tag in BLOCKS or (place.role is Role.QUOTE and _closes_quote(child)):
                self.end_line(place)
                self.block(child, place)
            elif child.tag == "br":
                self.line_break(child, place)
            elif child.tag != "button" or place.role is Role.HEADING:
                self.contents(child, place)
            self.add(child.tail, element)

    def add(self, text: str | None, holder: HtmlElement) -> None:
        if text:
            self.words.append(text)
            if any(link.get("href") for link in (holder, *holder.iterancestors("a"))):
                self.linked += len(text.strip())

    def line_break(self, br: HtmlElement, place: _Place) -> None:
        """A break inside a sentence is only a space. One between sentences starts a new line."""
        after, following = br.tail or "", br.getnext()
        doubled = not after.strip() and following is not None and following.tag == "br"
        ended = _ENDS_SENTENCE.search("".join(self.words[-3:]).rstrip()[-8:])
        if place.role is not Role.HEADING and (
            doubled or _BULLET.match(after) or (ended and not after.lstrip()[:1].islower())
        ):
            self.end_line(place)
        else:
            self.words.append(" ")

    def end_line(self, place: _Place) -> None:
        if self.words:
            self.emit("".join(self.words), place, self.linked)
            self.words, self.linked = [], 0

    def emit(self, words: str, place: _Place, linked: int = 0) -> None:
        text = tidy(words)
        if any(map(str.isalnum, text)):
            line = Line(text, place.role, place.level, lead_in=place.lead_in)
            self.pieces.append(Piece(**vars(line), element=place.element, linked=linked))

    def preformatted(self, place: _Place) -> None:
        for br in place.element.iter("br"):
            br.text = "\n"
        text = place.element.text_content()
        # A text file shown in a page, such as a change log, is the page's prose.
        if len(text) > self.size / 2 and place.element.find("code") is None:
            self.pieces += [
                Piece(**vars(line), element=place.element) for line in plain_lines(text)
            ]
            return
        for part in re.split(r"\n[ \t\r]*\n", text):
            self.emit(part, place)

    def items(self, place: _Place, outer: _Place) -> None:
        place = replace(place, lead_in=self.opening(outer))
        entries = place.element.xpath("./*[not(self::div)] | ./div/*")
        if place.element.tag != "dl" or not entries:
            self.contents(place.element, place)
            self.end_line(place)
            return
        term = place.lead_in
        for entry in entries:
            self.block(entry, replace(place, lead_in=term) if entry.tag == "dd" else place)
            if entry.tag == "dt":
                term = tidy(entry.text_content())

    def opening(self, outer: _Place) -> str:
        """What a list hangs from: its parent item, or the sentence that announces it."""
        last = self.pieces[-1] if self.pieces else None
        if last is None or last.role in (Role.HEADING, Role.CODE):
            return outer.lead_in
        if outer.element.tag in ("li", "dd", *LISTS):
            for piece in reversed(self.pieces[-20:]):
                parent = piece.element.getparent()
                if outer.element in (piece.element, parent) and piece.role is not Role.CODE:
                    return piece.text
        if last.text.endswith(":"):
            return last.text[sentence_spans(last.text)[-1].start :]
        return outer.lead_in

    def table(self, place: _Place) -> None:
        table = place.element
        if table.xpath("./*[not(self::tr or self::caption or self::colgroup or self::col or tr)]"):
            self.contents(table, place)  # not laid out in rows after all
            self.end_line(place)
            return
        for caption in table.iterchildren("caption"):
            self.block(caption, place)
        header = ""
        for row in table.xpath("./tr | ./*/tr"):
            cells = list(row)
            is_header = len(cells) > 1 and (
                row.getparent().tag == "thead" or all(cell.tag == "th" for cell in cells)
            )
            role = place.role if len(cells) == 1 or place.role is Role.QUOTE else Role.ROW
            self.row(cells, _Place(row, role, lead_in="" if is_header else header), place)
            if is_header:
                header = _join_cells([_cell_text(cell) for cell in cells])

    def row(self, cells: list[HtmlElement], place: _Place, table: _Place) -> None:
        """A cell that holds a list or several paragraphs is read as such, under its row's label."""
        plain: list[str] = []
        label, linked = "", 0
        for cell in cells:
            if not cell.xpath(_RICH_CELL):
                plain.append(_cell_text(cell))
                linked += sum(len(text_of(link)) for link in cell.iter("a"))
                continue
            self.emit(_join_cells(plain), place, linked)
            label = label or _join_cells(plain)[:LONGEST_BYLINE]
            plain, linked = [], 0
            self.block(cell, replace(table, lead_in=label))
        self.emit(_join_cells(plain), place, linked)


def walk(body: HtmlElement) -> list[Piece]:
    walker = _Walker(len(body.text_content()))
    walker.block(body, _Place(body))
    return walker.pieces


def _place_of(element: HtmlElement, outer: _Place) -> _Place:
    role, level = _role_of(element, outer.role), outer.level
    if role is Role.HEADING and outer.role is not Role.HEADING:
        level = int(element.tag[1]) if element.tag in HEADINGS else MINOR_HEADING
    return _Place(element, role, level, "" if role is Role.HEADING else outer.lead_in)


def _role_of(element: HtmlElement, outer: Role) -> Role:
    tag, kinds = element.tag, kinds_of(element)
    if tag == "pre":
        return Role.CODE
    if tag == "blockquote":
        return Role.QUOTE
    if outer is Role.QUOTE:
        names_speaker = tag in ("footer", "figcaption", "cite", "small") or "attribution" in kinds
        return Role.CAPTION if names_speaker else outer
    if tag in HEADINGS or tag in ("summary", "caption"):
        return Role.HEADING
    if tag == "figcaption" or ("caption" in kinds and len(text_of(element)) < 3 * LONGEST_BYLINE):
        return Role.CAPTION
    if outer is not Role.PARAGRAPH:
        return outer
    if tag in ("li", "dt", "dd"):
        return Role.ITEM
    return Role.HEADING if _is_bold_label(element) else outer


def _is_bold_label(element: HtmlElement) -> bool:
    if element.tag not in ("p", "div") or len(element) != 1 or (element.text or "").strip():
        return False
    bold = element.xpath("b | strong | a/b | a/strong")
    text = text_of(element) if bold else ""
    is_label = len(text) <= _LONGEST_LABEL and not _ENDS_SENTENCE.search(text)
    return bool(text) and is_label and text == text_of(bold[0])


def _closes_quote(element: HtmlElement) -> bool:
    """A name at the very end of a quote, as against a title cited in one of its sentences."""
    if element.tag not in ("cite", "small") and "attribution" not in kinds_of(element):
        return False
    previous = element.getprevious()
    before = element.getparent().text if previous is None else previous.tail
    in_sentence = (before or "").rstrip()[-1:].isalnum()
    return not in_sentence and not (element.tail or "").strip() and element.getnext() is None


def _cell_text(cell: HtmlElement) -> str:
    if len(cell):
        for inner in cell.iterdescendants("br", *BLOCKS):
            inner.text, inner.tail = f" {inner.text or ''}", f" {inner.tail or ''}"
    return tidy(cell.text_content())


def _join_cells(cells: list[str]) -> str:
    return tidy(" | ".join(cells)).rstrip("| ")
