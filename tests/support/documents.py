"""Fictional PDFs and Word documents, written as ordinary programs write them."""

import io
import zipfile
from itertools import product

from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Frame, PageTemplate, Paragraph

STYLES = getSampleStyleSheet()
_WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def set_in(style, text, **options):
    return Paragraph(text, STYLES[style], **options)


def flowed_pdf(story, *, columns=1, height=700, **options):
    """With a running header and a numbered footer."""

    def furnish(canvas, document):
        canvas.setFont("Helvetica", 9)
        canvas.drawString(60, 812, "Orrery Rail | Notes for shareholders")
        canvas.drawRightString(535, 30, f"Page {document.page}")

    width, file = 480 / columns, io.BytesIO()
    frames = [Frame(57 + n * width, 780 - height, width, height) for n in range(columns)]
    template = PageTemplate(frames=frames, onPage=furnish)
    BaseDocTemplate(file, pagesize=A4, pageTemplates=[template], invariant=1, **options).build(
        story
    )
    return file.getvalue()


def drawn_pdf(*pages, **options):
    """A page is a function that draws, or rows of (x, points from the top, text[, size])."""
    canvas = Canvas(io.BytesIO(), pagesize=A4, invariant=1, **options)
    for page in pages:
        if callable(page):
            page(canvas)
        for x, y, text, *size in () if callable(page) else page:
            canvas.setFont("Helvetica", *size or [10])
            canvas.drawString(x, A4[1] - y, text)
        canvas.showPage()
    return canvas.getpdfdata()


def long_pdf(pages):
    """Two full columns a page, with a promise in every paragraph."""
    syllables = ("ald", "brin", "caw", "dun", "elm", "fen", "gar", "hol", "ket", "lor", "mar")
    names = ("".join(parts).title() for parts in product(syllables, repeat=4))
    story = [
        set_in("Title", "The plan for the line"),
        set_in("BodyText", "Published 10 March 2021"),
    ]
    for number, name in zip(range(pages * 16), names, strict=False):
        if number % 8 == 0:
            story.append(set_in("Heading2", f"Works around {name}"))
        text = (
            f"We will open the {name} depot by June {2022 + number % 4}. The yard there handled "
            f"{number + 100} wagons in 2020, and its sidings are the oldest on that part of the "
            "line. The work is difficult, because the ground is soft and the approach is narrow. "
            "People who live along the route have been patient, and we are grateful to them."
        )
        story.append(set_in("BodyText", text))
    return flowed_pdf(story, columns=2, height=720)


def word_file(body, **parts):
    """`body` and `parts`, such as footnotes, are WordprocessingML without their root elements."""
    relations = "".join(f'<Relationship Type="x/{name}" Target="{name}.xml"/>' for name in parts)
    files = {
        f"word/{name}.xml": f"<w:{name} {_WORD}>{xml}</w:{name}>" for name, xml in parts.items()
    }
    files["word/_rels/document.xml.rels"] = f"<Relationships>{relations}</Relationships>"
    files["word/document.xml"] = f"<w:document {_WORD}><w:body>{body}</w:body></w:document>"
    return zipped(files)


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as package:
        for name, content in files.items():
            package.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 1)
    return file.getvalue()


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*runs, properties=""):
    inner = "".join(each if each.startswith("<") else run(each) for each in runs)
    return f"<w:p><w:pPr>{properties}</w:pPr>{inner}</w:p>"
