"""A PDF's glyphs, gathered into runs of text with their places.

This is a program of its own: the PDF comes on standard input, and JSON goes out. pdfium is not
thread-safe, and a hostile file can hang or crash it. To start quickly, it imports nothing of ours.
"""

import ctypes
import faulthandler
import json
import math
import re
import sys
import zlib
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as api

_RAISED, _LEVEL = "\x01", "\x02"  # as in sources.superscripts
_BOLD = re.compile(rb"bold|black|heavy|demi|cmbx|sfbx|-medi$|-bd", re.IGNORECASE)
_STREAM = re.compile(rb"(?<!end)stream\r?\n")
_MOST_SHAPES = 1000
_CHUNK = 2**12
_SPACE, _GAP = 0.17, 0.8  # in ems: between words, and between runs


class _Refusal(Exception):
    pass


class _Style(NamedTuple):
    size: float
    bold: bool
    turns: int | None  # quarter turns; none for a slant, as of a watermark
    visible: bool


class _Glyph(NamedTuple):
    text: str
    left: float
    right: float
    y: float  # of the baseline, down from the top
    style: _Style
    spaced: bool


class _Shape(NamedTuple):
    left: float
    right: float
    y: float  # of its middle
    height: float


@dataclass
class _Run:
    parts: list[str]
    left: float
    right: float
    y: float
    size: float
    bold: bool
    raised: bool = False

    def takes(self, glyph: _Glyph) -> bool:
        em = max(self.size, glyph.style.size)
        return abs(glyph.y - self.y) < 0.62 * em and -em < glyph.left - self.right < _GAP * em

    def add(self, glyph: _Glyph) -> None:
        size, rise = glyph.style.size, self.y - glyph.y
        spaced = glyph.spaced or glyph.left - self.right > _SPACE * max(size, self.size)
        if rise < -0.15 * size and self.size < 0.9 * size and len(self.parts) < 4:
            self.parts = [_RAISED, *self.parts, _LEVEL]  # the run began with a footnote's number
            self.y, self.size, self.bold, rise = glyph.y, size, glyph.style.bold, 0
        raised = rise > (0.15 if size < 0.9 * self.size else 0.28) * self.size
        if self.raised and not raised:
            self.parts.append(_LEVEL)
        self.parts.append(" " * spaced + _RAISED * (raised and not self.raised) + glyph.text)
        if not raised and glyph.text.isalnum():
            self.bold = self.bold and glyph.style.bold
            self.size = max(self.size, size)
        self.right, self.raised = max(self.right, glyph.right), raised

    def fields(self) -> list[object]:
        text = "".join(self.parts) + _LEVEL * self.raised
        place = (round(each, 1) for each in (self.left, self.right, self.y, self.size))
        return [text, *place, self.bold]


def _main() -> None:
    limits = json.loads(sys.argv[1])
    if sys.platform == "linux":  # elsewhere the limit is missing or is not enforced
        import resource

        for kind, most in ((resource.RLIMIT_AS, limits["memory"]), (resource.RLIMIT_CORE, 0)):
            with suppress(ValueError):  # it is already lower
                resource.setrlimit(kind, (most, most))
    reply: dict[str, object]
    try:
        reply = {"pages": list(_pages(sys.stdin.buffer.read(), limits))}
    except _Refusal as refusal:
        reply = {"refusal": str(refusal)}
    except MemoryError:
        reply = {"refusal": "memory"}
    except pdfium.PdfiumError as error:
        locked = error.err_code in (api.FPDF_ERR_PASSWORD, api.FPDF_ERR_SECURITY)
        reply = {"refusal": "encrypted" if locked else "broken"}
    json.dump(reply, sys.stdout)


def _pages(raw: bytes, limits: dict[str, int]) -> Iterator[dict[str, Any]]:
    faulthandler.dump_traceback_later(limits["page_seconds"], exit=True)
    _check_streams(raw, limits["unpacked"])
    characters = 0
    with closing(pdfium.PdfDocument(raw)) as document:
        if len(document) > limits["pages"]:
            raise _Refusal("pages")
        for number in range(len(document)):
            faulthandler.dump_traceback_later(limits["page_seconds"], exit=True)
            with closing(document[number]) as page, closing(page.get_textpage()) as text:
                characters += (count := text.count_chars())
                if characters > limits["characters"]:
                    raise _Refusal("characters")
                glyphs, height = _upright(list(_glyphs(text.raw, count)), page.get_bbox())
                images = page.get_objects([api.FPDF_PAGEOBJ_IMAGE])
                pictured = len(glyphs) < 100 and any(True for _ in images)
                shapes = _shapes(page) if glyphs and not glyphs[0].style.turns else []
                runs = _runs(_unstruck(glyphs, shapes))
                fields = [run.fields() for run in (*_bullets(runs, shapes), *runs)]
                yield {"height": height, "runs": fields, "pictured": pictured}


def _check_streams(raw: bytes, allowance: int) -> None:
    """Pictures are not counted, as they are never unpacked."""
    end = 0
    while found := _STREAM.search(raw, end):
        head = raw[max(end, found.start() - 1000) : found.start()].rpartition(b" obj")[2]
        end, stream = found.end(), zlib.decompressobj()
        if re.search(rb"/Subtype\s*/Image\b", head):
            continue
        with suppress(zlib.error):
            for at in range(end, len(raw), _CHUNK):
                allowance -= len(stream.decompress(raw[at : at + _CHUNK]))
                if allowance < 0:
                    raise _Refusal("unpacked")
                end = at
                if stream.eof:
                    break


def _glyphs(text: Any, count: int) -> Iterator[tuple[str, tuple[float, ...], _Style, bool]]:
    x, y, box = ctypes.c_double(), ctypes.c_double(), api.FS_RECTF()
    styles: dict[int, _Style] = {}
    spaced = False
    for index in range(count):
        code = api.FPDFText_GetUnicode(text, index)
        # pdfium has codes of its own for a hyphen that ends a line.
        letter = "-" if code in (2, 0xFFFE) else chr(code) if 8 < code < 0x110000 else "\ufffd"
        if letter.isspace():
            spaced = spaced or letter not in "\r\n"
            continue
        if not (owner := api.FPDFText_GetTextObject(text, index)):
            continue
        if (style := styles.get(key := ctypes.addressof(owner.contents))) is None:
            style = styles[key] = _style(text, index, owner)
        api.FPDFText_GetCharOrigin(text, index, x, y)
        api.FPDFText_GetLooseCharBox(text, index, box)
        yield letter, (x.value, y.value, box.left, box.bottom, box.right, box.top), style, spaced
        spaced = False


def _style(text: Any, index: int, owner: Any) -> _Style:
    matrix, name = api.FS_MATRIX(), ctypes.create_string_buffer(200)
    api.FPDFText_GetMatrix(text, index, matrix)
    api.FPDFText_GetFontInfo(text, index, name, len(name), None)
    size = abs(api.FPDFText_GetFontSize(text, index)) * math.hypot(matrix.c, matrix.d)
    turns = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
    is_square = 1 <= size < 1000 and math.isfinite(turns) and abs(turns - round(turns)) < 0.06
    visible = api.FPDFTextObj_GetTextRenderMode(owner) != api.FPDF_TEXTRENDERMODE_INVISIBLE
    return _Style(
        size, bool(_BOLD.search(name.value)), round(turns) % 4 if is_square else None, visible
    )


def _upright(
    found: list[tuple[str, tuple[float, ...], _Style, bool]], paper: tuple[float, ...]
) -> tuple[list[_Glyph], float]:
    """The glyphs that are on the paper and run the way that most do, and the page's height.

    Invisible text is read only where it is most of the page, as on a scan that has had OCR.
    """
    west, south, east, north = paper
    kinds = Counter((s.turns, s.visible) for _, _, s, _ in found if s.turns is not None)
    turns, visible = kinds.most_common(1)[0][0] if kinds else (0, True)
    glyphs = []
    for letter, (x, y, left, bottom, right, top), style, spaced in found:
        if style.turns != turns or (visible and not style.visible):
            continue
        if west <= x <= east and south <= y <= north and math.isfinite(left + bottom + right + top):
            place = (
                (x, right, north - y),
                (y, top, x - west),
                (-x, -left, y - south),
                (-y, -bottom, east - x),
            )[turns]
            glyphs.append(_Glyph(letter, *place, style, spaced))
    return glyphs, east - west if turns % 2 else north - south


def _shapes(page: Any) -> list[_Shape]:
    """Its drawings, unless they are so many that it is a chart or a map."""
    paths = list(islice(page.get_objects([api.FPDF_PAGEOBJ_PATH], max_depth=1), _MOST_SHAPES))
    north = page.get_bbox()[3]
    boxes = [path.get_bounds() for path in paths] if len(paths) < _MOST_SHAPES else []
    return [_Shape(x, right, north - (top + y) / 2, top - y) for x, y, right, top in boxes]


def _unstruck(glyphs: list[_Glyph], shapes: list[_Shape]) -> list[_Glyph]:
    """A line that strikes words out runs through their middle, and is no longer than they are."""
    rules = [shape for shape in shapes if shape.height < 3 < shape.right - shape.left]
    by_height = sorted(glyphs, key=lambda glyph: glyph.y) if rules else []
    heights, struck = [glyph.y for glyph in by_height], set()
    for rule in rules:
        crossed = [
            glyph
            for glyph in by_height[bisect(heights, rule.y) : bisect(heights, rule.y + 10)]
            if 0.18 < (glyph.y - rule.y) / glyph.style.size < 0.45
            and rule.left < (glyph.left + glyph.right) / 2 < rule.right
        ]
        if sum(glyph.right - glyph.left for glyph in crossed) > 0.7 * (rule.right - rule.left):
            struck.update(crossed)
    return [glyph for glyph in glyphs if glyph not in struck] if struck else glyphs


def _bullets(runs: list[_Run], shapes: list[_Shape]) -> Iterator[_Run]:
    """Browsers draw a list's bullets, and don't set them in type."""
    for dot in shapes:
        if 2 < dot.height < 7 and abs(dot.right - dot.left - dot.height) < 1:
            for run in runs:
                if 0.1 < (run.y - dot.y) / run.size < 0.6 and 0 < run.left - dot.right < run.size:
                    yield _Run(["•"], dot.left, dot.right, run.y, run.size, run.bold)


def _runs(glyphs: list[_Glyph]) -> list[_Run]:
    runs: list[_Run] = []
    for glyph in glyphs:
        if runs and runs[-1].takes(glyph):
            runs[-1].add(glyph)
        else:
            size, bold = glyph.style[:2]
            runs.append(_Run([glyph.text], glyph.left, glyph.right, glyph.y, size, bold))
    return runs


if __name__ == "__main__":
    _main()
