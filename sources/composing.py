"""A document's lines into a Page: its title, its date, and what each line leans on.

A file's own properties are never read. Its date there is that of the template or the export, and
no date is better than a wrong one: due dates hang from it.
"""

import hashlib
import re
from itertools import takewhile

from sources.dates import WORDS, Dates, address_date, byline_dates, dateline, is_byline
from sources.lines import Line, check_length, join_marked_lines, language_of
from sources.pages import Medium, Page, Role
from sources.privacy import drop_private
from sources.sentences import sentence_spans
from sources.wordlists import DATA, load, patterns

DOCUMENT_PATTERNS = patterns(load(DATA / "documents.toml")["patterns"])

_ENDS_SENTENCE = re.compile(r"""[.!?:]["'”’“») ]*$""")
_SIGNATURE = re.compile(r"(?:[–—―]|--) ?(?=[A-ZÀ-Þ])")
_LONGEST_LABEL, _LONGEST_TITLE, _LONGEST_SIGNATURE = 100, 120, 200
_FRONT = 8  # lines in which the title and the date are looked for
_DEEPEST_LIST = 20


def compose(lines: list[Line], raw: bytes, *, url: str, medium: Medium = Medium.TEXT) -> Page:
    """An item's `level` is its depth or its indent. Raises UnreadablePage."""
    lines = [line for line in lines if line.role is Role.HEADING or _has_words(line)]
    check_length(lines)
    title = _title(lines, medium)
    language = language_of(lines)
    dates = _dates(lines, title, language)
    add_lead_ins(lines)
    _add_attributions(lines)
    _add_headings(lines, title)
    text, blocks, marks = join_marked_lines(filter(_has_words, lines))
    return Page(
        url=url,
        sha256=hashlib.sha256(raw).hexdigest(),
        title=drop_private(title.text) if title else "",
        text=text,
        blocks=blocks,
        published=dates.published or address_date(url),
        modified=dates.modified,
        language=language,
        medium=medium,
        marks=marks,
    )


def add_lead_ins(lines: list[Line]) -> None:
    parents: list[Line] = []
    opening = ""
    for line in lines:
        if line.role is Role.ITEM:
            parents = [parent for parent in parents[:_DEEPEST_LIST] if parent.level < line.level]
            line.lead_in = parents[-1].text if parents else line.lead_in or opening
            parents.append(line)
        else:
            announces = line.text.endswith(":")
            opening = line.text[sentence_spans(line.text)[-1].start :] if announces else ""
            parents = []


def table_lines(rows: list[list[str]], *, headed: bool) -> list[Line]:
    """A first row of short words above figures is a header too, however it is set."""
    texts = [" | ".join(cells).strip().rstrip("| ") for cells in rows]
    if len(rows) > 1 and not headed and all(len(cell.split()) < 4 for cell in rows[0]):
        headed = not re.search(r"\d", texts[0]) and bool(re.search(r"\d", texts[1]))
    header = texts[0] if headed else ""
    return [Line(text, Role.ROW, lead_in="" if text == header else header) for text in texts]


def ends_sentence(text: str) -> bool:
    return bool(_ENDS_SENTENCE.search(text[-8:]))


def is_label(text: str) -> bool:
    """Whether a line would be a heading if it were bold."""
    return len(text) <= _LONGEST_LABEL and not ends_sentence(text)


def _has_words(line: Line) -> bool:
    return any(map(str.isalnum, line.text))


def _title(lines: list[Line], medium: Medium) -> Line | None:
    """A short first line. In a PDF, that may be a letterhead, so the largest type comes first."""
    front = list(takewhile(lambda line: not line.text.endswith("."), lines[:_FRONT]))
    if len(lines) < 2 or not front:
        return None
    first = front[0]
    is_short = len(first.text) <= _LONGEST_TITLE and not first.text.endswith((":", "!"))
    is_kicker = is_byline(first.text) or WORDS["byline_opening"].fullmatch(first.text)
    could_be = first.role is Role.PARAGRAPH and is_short and not is_kicker
    headings = [line for line in front if line.role is Role.HEADING and line.text]
    top = min(headings, key=lambda line: line.level, default=None)
    stands_out = top and (first.role is Role.HEADING or not _has_peer(top, lines))
    if stands_out and (medium is Medium.PDF or not could_be):
        return top
    if could_be:
        first.role, first.level = Role.HEADING, min(line.level for line in lines) - 1
        return first
    return None


def _has_peer(heading: Line, lines: list[Line]) -> bool:
    others = (line for line in lines if line.role is Role.HEADING and line is not heading)
    return any(line.level == heading.level for line in others)


def _dates(lines: list[Line], title: Line | None, language: str | None) -> Dates:
    """Past the first section or sentences, a bare date may be an entry's, so it needs a label."""
    bylines: list[Line] = []
    prose = 0
    for at, line in enumerate(lines[:_FRONT]):
        if line is title or _is_other_date(line, lines[at - 1] if at else None):
            continue
        is_loose = line.role is Role.PARAGRAPH or _is_on_cover(lines[at : at + 2])
        is_bare = is_loose and prose < 2 and is_byline(line.text)
        if is_bare or _is_labelled(line):
            bylines.append(line)
        elif _is_on_cover(lines[at : at + 2]):
            continue
        elif line.role is not Role.PARAGRAPH or line.text.endswith(":"):
            prose += 2 * (title is None or not _is_above(line, title, lines))
        else:
            prose += ends_sentence(line.text)
    if len(lines) > _FRONT and lines[-2].role is not Role.HEADING and _is_labelled(lines[-1]):
        bylines.append(lines[-1])
    for line in bylines:
        line.role = Role.BYLINE
    shown = [byline_dates(line.text, language) for line in bylines]
    opening = [line for line in lines[:_FRONT] if line.role is Role.PARAGRAPH][:3]
    days = (
        *(dates.published for dates in shown if dates.explicit),
        *(dateline(line.text, language) for line in opening),
        *(dates.published for dates in shown),
    )
    modified = next((dates.modified for dates in shown if dates.modified), None)
    return Dates(next(filter(None, days), None), modified)


def _is_on_cover(pair: list[Line]) -> bool:
    """Whether the first line is only in large type, as it heads nothing on its page."""
    line, following = pair[0], pair[-1]
    if line.role is not Role.HEADING or not line.marks or line is following:
        return False
    is_followed = following.role is Role.HEADING and following.level <= line.level
    return is_followed or following.marks[0][1] > line.marks[0][1]


def _is_other_date(line: Line, above: Line | None) -> bool:
    """As in "Year ended 31 December 2023", on one line or two."""
    label = DOCUMENT_PATTERNS["other_date"]
    if not is_byline(line.text) or _is_labelled(line):
        return False
    tail = above.text[-30:].rstrip(": ") if above else ""
    is_announced = any(found.end() == len(tail) for found in label.finditer(tail))
    return is_announced or bool(label.search(line.text))


def _is_above(line: Line, title: Line, lines: list[Line]) -> bool:
    return any(each is line for each in takewhile(lambda each: each is not title, lines))


def _is_labelled(line: Line) -> bool:
    is_loose = line.role in (Role.PARAGRAPH, Role.HEADING)
    return is_loose and bool(WORDS["byline_opening"].match(line.text)) and is_byline(line.text)


def _add_attributions(lines: list[Line]) -> None:
    """A dash line under a quote says whose it is."""
    quote: list[Line] = []
    for line in lines:
        if quote and len(line.text) <= _LONGEST_SIGNATURE and (dash := _SIGNATURE.match(line.text)):
            line.role = Role.CAPTION
            for each in quote:
                each.attribution = line.text[dash.end() :]
        if line.role is Role.QUOTE:
            quote.append(line)
        else:
            quote = []


def _add_headings(lines: list[Line], title: Line | None) -> None:
    """A title that ranks with later headings also heads the first section."""
    if title and _has_peer(title, lines):
        title = None
    above: list[Line] = []
    for line in lines:
        if line.role is Role.HEADING:
            above = [heading for heading in above if heading.level < line.level]
        line.headings = tuple(heading.text for heading in above)
        if line.role is Role.HEADING and line is not title:
            above.append(line)
