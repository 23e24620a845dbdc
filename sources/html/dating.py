"""When a page was first published. No date is better than a wrong one: due dates hang from it."""

import re
from datetime import date
from itertools import pairwise

from lxml.html import HtmlElement, builder

from sources.dates import (
    LONGEST_BYLINE,
    WORDS,
    Dates,
    address_date,
    byline_dates,
    dateline,
    is_byline,
    written_dates,
)
from sources.html.markup import kinds_of, text_of
from sources.html.metadata import Head
from sources.html.walk import Piece
from sources.pages import Role

_LINES_ABOVE, _LINES_BELOW, _LINES_AFTER_TEXT = 3, 12, 6
_PROSE = 80  # a sentence of this length shows that the article has begun


def mark_bylines(pieces: list[Piece], text: list[Piece], title: Piece | None) -> list[Piece]:
    """Find the author and date lines among all of a page's lines, those by the title first."""
    places = {id(piece): at for at, piece in enumerate(pieces)}
    in_text = {id(piece) for piece in text}
    top, end = places[id(title or text[0])], places[id(text[-1])]
    found = _under_title(pieces[top + (title is not None) :][:_LINES_BELOW], in_text)
    above = reversed(pieces[max(top - _LINES_ABOVE, 0) : top])
    found += [
        piece
        for piece in above
        if (_is_byline(piece) or _is_kicker(piece)) and not _in_masthead(piece, title)
    ]
    closing = pairwise(pieces[max(end - 3, top) : end + _LINES_AFTER_TEXT])
    found += [piece for before, piece in closing if _signs_off(before, piece)]
    for piece in found:
        piece.role, piece.level = Role.BYLINE, 0
    return found


def page_dates(
    head: Head, bylines: list[Piece], text: list[Piece], *, url: str, language: str | None
) -> Dates:
    shown = [byline_dates(_with_machine_dates(piece), language) for piece in bylines]
    modified = _declared(head, "meta_modified") or next(
        (dates.modified for dates in shown if dates.modified), None
    )
    if head.first("generator").startswith("MediaWiki"):
        return Dates(None, modified)  # its sentences were written at any time since it was begun
    published = _declared(head, "meta_published")
    stated = next((dates.published for dates in shown if dates.explicit), None)
    # A site that moves or re-saves a page often resets its metadata, but not its words.
    if stated and (not published or (published - stated).days > 1):
        published = stated
    opening = [piece.text for piece in text if piece.role is Role.PARAGRAPH][:2]
    weaker = (
        *(dates.published for dates in shown),
        *(dateline(line, language) for line in opening),
        address_date(url),
    )
    published = published or next(filter(None, weaker), None)
    if not published and (guess := _from_htmldate(head)) != modified:
        published = guess
    return Dates(published, modified)


def _under_title(pieces: list[Piece], in_text: set[int]) -> list[Piece]:
    """Past a standfirst, a bare date may open an entry in a log, so it needs a class or a label."""
    found, prose = [], 0
    for piece in pieces:
        if _is_byline(piece) and (not prose or _is_marked(piece) or _is_labelled(piece)):
            found.append(piece)
        elif id(piece) in in_text:
            prose += len(piece.text) >= _PROSE and piece.role is not Role.CAPTION
            if prose > 2 or _starts_article(piece):
                break
    return found


def _is_byline(piece: Piece) -> bool:
    if piece.role not in (Role.PARAGRAPH, Role.ITEM) and not _is_dated_subtitle(piece):
        return False
    if len(piece.text) > LONGEST_BYLINE or piece.lead_in:
        return False
    if _is_marked(piece):
        return True
    return (piece.role is not Role.ITEM or _is_labelled(piece)) and is_byline(
        _with_machine_dates(piece)
    )


def _is_dated_subtitle(piece: Piece) -> bool:
    """A bare date as a heading opens an entry in a log, so a heading needs a class or a label."""
    return piece.role is Role.HEADING and (_is_marked(piece) or _is_labelled(piece))


def _is_kicker(piece: Piece) -> bool:
    return piece.role is Role.HEADING and is_byline(piece.text)


def _is_labelled(piece: Piece) -> bool:
    return bool(WORDS["byline_opening"].match(piece.text)) and is_byline(piece.text)


def _is_marked(piece: Piece) -> bool:
    """Whether a class says so, on the line, on a small box around it or on most of its words."""
    for outer in (piece.element, *piece.element.iterancestors())[:3]:
        if len(text_of(outer)) > 2 * LONGEST_BYLINE or outer.xpath("boolean(.//h1)"):
            break
        if "byline" in kinds_of(outer):
            return True
    inner = (each for each in piece.element if "byline" in kinds_of(each))
    return len(piece.text) / 2 < sum(len(text_of(each)) for each in inner) <= len(piece.text)


def _starts_article(piece: Piece) -> bool:
    """A standfirst may come before the byline, but no section, list or table does."""
    if piece.role is Role.HEADING:
        return len(piece.text) < _PROSE / 2 or bool(written_dates(piece.text))
    return piece.role in (Role.ROW, Role.CODE) or piece.text.endswith(":")


def _in_masthead(piece: Piece, title: Piece | None) -> bool:
    """A date at the top of every page of a site is today's."""
    banner = next(iter(piece.element.xpath("ancestor-or-self::header[1]")), None)
    if banner is None or banner.xpath("ancestor::article | ancestor::main"):
        return False
    return title is None or banner not in title.element.iterancestors()


def _signs_off(before: Piece, piece: Piece) -> bool:
    """A date straight under a heading is that section's, as in a list of releases."""
    is_loose = before.role is not Role.HEADING and not piece.lead_in
    return is_loose and piece.role in (Role.PARAGRAPH, Role.ITEM) and _is_labelled(piece)


def _with_machine_dates(piece: Piece) -> str:
    """The line with "3 days ago" and the like replaced by the date that the markup gives."""
    text = piece.text
    for stamp in piece.element.iter("time", "abbr", "relative-time"):
        shown, given = text_of(stamp), stamp.get("datetime") or stamp.get("title") or ""
        if shown and (dates := written_dates(given)):
            names = f"{stamp.get('class', '')} {stamp.get('itemprop', '')}"
            changed = WORDS["meta_modified"].match(names) and "published" not in names.lower()
            day = (written_dates(shown) or dates)[0].day
            text = text.replace(shown, f" {'updated ' if changed else ''}{day} ", 1)
    return text.strip()


def _declared(head: Head, kind: str) -> date | None:
    for name, value in head.fields.items():
        dates = written_dates(value) if WORDS[kind].fullmatch(name) else []
        if dates and dates[0].day != date(1970, 1, 1):  # what an empty timestamp turns into
            return dates[0].day
    return None


def _from_htmldate(head: Head) -> date | None:
    """htmldate knows many more <meta> names. It sees no text, where it would find deadlines."""
    metas: list[HtmlElement] = [
        builder.META(name=name, content=value)
        for name, value in head.fields.items()
        if re.search("date|time|created", name)
        and value.isprintable()
        and name.isprintable()
        and not (WORDS["meta_modified"].fullmatch(name) or WORDS["meta_other"].fullmatch(name))
    ]
    if not metas:
        return None
    from htmldate import find_date

    found = find_date(
        builder.HTML(builder.HEAD(*metas), builder.BODY()),
        original_date=True,
        extensive_search=False,
        max_date="2099-12-31",  # its default is today, which would make the result vary
    )
    return date.fromisoformat(found) if found else None
