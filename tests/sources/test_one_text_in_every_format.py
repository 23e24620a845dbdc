import io
from datetime import date

import docx
import pytest
from reportlab.platypus import Table

from engines.local.engine import LocalEngine
from sources.files import read_document
from sources.net.walls import read_open_page
from tests.engines.cases import SUBJECT, TODAY
from tests.support.documents import flowed_pdf, set_in

pytestmark = pytest.mark.models

ENGINE = LocalEngine()
URL = "https://orrery.example/2021/03/10/plans"
TITLE, BYLINE = "News from the line", "Published 10 March 2021"
PROSE = [
    "We carried 1.2 million passengers in 2020. We will open the café at Aldwick station by June "
    "2022, and the work there is already well under way.",
    "We’ll cut the cost of a season ticket to £900 by the end of 2023. We expect freight volumes "
    "to double by 2025.",
]
ITEMS = ["Rebuild the Brinford bridge", "Open a depot at Cawthorpe"]
TABLE = [
    ["Milestone", "Date"],
    ["Electrify the coast line", "May 2026"],
    ["Retire the diesel fleet", "June 2027"],
]


def as_html(*, structured):
    body = f"<h1>{TITLE}</h1>" + "".join(f"<p>{text}</p>" for text in (BYLINE, *PROSE))
    if structured:
        body += "<h2>Our plans</h2><h3>By the end of 2024</h3><p>We will:</p><ul>"
        body += "".join(f"<li>{item}</li>" for item in ITEMS) + "</ul><h2>Roadmap</h2><table>"
        for tag, row in zip(("th", "td", "td"), TABLE, strict=True):
            body += "<tr>" + "".join(f"<{tag}>{text}</{tag}>" for text in row) + "</tr>"
    return f"<html><body><article>{body}</article></body></html>".encode()


def as_pdf(*, structured):
    story = [set_in("Heading1", TITLE), *(set_in("BodyText", text) for text in (BYLINE, *PROSE))]
    if not structured:
        return flowed_pdf(story, columns=2, height=90)
    story += [set_in("Heading2", "Our plans"), set_in("Heading3", "By the end of 2024")]
    story += [set_in("BodyText", "We will:"), *(set_in("Bullet", i, bulletText="•") for i in ITEMS)]
    return flowed_pdf([*story, set_in("Heading2", "Roadmap"), Table(TABLE)], height=200)


def as_docx(*, structured):
    document, file = docx.Document(), io.BytesIO()
    document.add_heading(TITLE, 0)
    for text in (BYLINE, *PROSE):
        document.add_paragraph(text)
    if structured:
        document.add_heading("Our plans", 1)
        document.add_heading("By the end of 2024", 2)
        document.add_paragraph("We will:")
        for item in ITEMS:
            document.add_paragraph(item, "List Bullet")
        document.add_heading("Roadmap", 1)
        for row, texts in zip(document.add_table(3, 2).rows, TABLE, strict=True):
            row.cells[0].text, row.cells[1].text = texts
    document.save(file)
    return file.getvalue()


def as_windows_text(*, structured):
    return "\r\n\r\n".join((TITLE, BYLINE, *PROSE)).encode("cp1252")


def as_subtitles(*, structured):
    words = " ".join(PROSE).split()
    cues = (" ".join(words[at : at + 7]) for at in range(0, len(words), 7))
    timed = (
        f"{n}\n00:00:{2 * n:02},000 --> 00:00:{2 * n + 2:02},000\n{cue}\n"
        for n, cue in enumerate(cues, 1)
    )
    return "\n".join(timed).encode()


def claims(page):
    found = ENGINE.read_statements(page, SUBJECT, as_of=TODAY)
    return [(said.quote, said.kind, said.status, said.due) for said in found]


@pytest.mark.parametrize("write", [as_pdf, as_docx, as_windows_text, as_subtitles])
def test_every_format_yields_the_same_claims(write):
    expected = claims(read_document(as_html(structured=False), url=URL))
    assert len(expected) == 4
    assert claims(read_document(write(structured=False), url=URL)) == expected


@pytest.mark.parametrize("write", [as_pdf, as_docx])
def test_a_document_has_the_structure_title_and_date_of_the_web_page(write):
    web, page = (
        read_open_page(each(structured=True), url="https://orrery.example/", charset=None)
        for each in (as_html, write)
    )
    assert (page.text, page.blocks) == (web.text, web.blocks)
    assert (page.title, page.published, page.language) == (TITLE, date(2021, 3, 10), "en")
    assert claims(page) == claims(web)
    assert date(2024, 12, 31) in [due for *_, due in claims(page)]
