from datetime import date
from pathlib import Path

import pytest
import reportlab
from PIL import Image
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from sources.files import read_document
from sources.pages import Medium, Role, place_of
from sources.pdf import sheets
from sources.pdf.hyphens import Hyphens
from sources.web import UnreadablePage
from tests.support.documents import drawn_pdf, flowed_pdf, set_in

LEFT = [
    "The line to the coast was built in",
    "stages, and we will finish its elec-",
    "trification as part of our long-",
]
RIGHT = [
    "term plan by June 2024, when the",
    "last of the old engines goes to the",
    "museum that is now being built in",
]


def read(raw):
    return read_document(raw, url="https://orrery.example/plan")


def page_of(page, words):
    return place_of(page.text.index(words), page.medium, page.marks).page


def test_a_sentence_survives_columns_hyphens_a_footnote_and_the_turn_of_a_page():
    first = [(60, 40, "Orrery Rail"), (60, 760, "Figures are not audited.", 8), (300, 810, "1")]
    for number, (left, right) in enumerate(zip(LEFT, RIGHT, strict=True)):
        first += [(60, 100 + 12 * number, left), (240, 100 + 12 * number, right)]
    second = [(60, 40, "Orrery Rail"), (60, 100, "Aldwick."), (300, 810, "2")]
    page = read(drawn_pdf(first, second))
    assert page.text.splitlines() == [
        "The line to the coast was built in stages, and we will finish its electrification as part "
        "of our long-term plan by June 2024, when the last of the old engines goes to the museum "
        "that is now being built in Aldwick.",
        "Figures are not audited.",
    ]
    assert [page_of(page, words) for words in ("built in A", "Aldwick", "Figures")] == [1, 2, 1]
    assert (page.medium, page.published) == (Medium.PDF, None)


@pytest.mark.parametrize("columns", [1, 2, 3])
def test_flowing_text_keeps_its_words_and_pages_around_private_life(columns):
    sentences = [
        f"Depot {n} will have room for another dozen of the long wagons." for n in range(40)
    ]
    private = " Her son was treated for cancer last spring. "
    text = " ".join(sentences[:9]) + private + " ".join(sentences[9:])
    raw = flowed_pdf([set_in("BodyText", text)], columns=columns, height=90)
    page = read(raw)
    assert page.text.splitlines() == [" ".join(sentences[:9]), " ".join(sentences[9:])]
    for sheet in sheets.read_sheets(raw):
        printed = " ".join(run.text for run in sheet.runs)
        assert {page_of(page, each) for each in sentences if each in printed} <= {sheet.number}
    assert page.marks[-1][1] == sheet.number > 2


def test_footnote_marks_go_and_powers_stay():
    text = "We own 40<super>1</super> sheds of 90 m<super>2</super>, "
    text += "and cut CO<sub>2</sub> on 1<super>st</super> May."
    assert (
        read(flowed_pdf([set_in("BodyText", text)])).text
        == "We own 40 sheds of 90 m², and cut CO2 on 1st May."
    )


def test_ligatures_are_spelt_out_and_watermarks_and_hidden_text_left_out():
    pdfmetrics.registerFont(TTFont("Vera", Path(reportlab.__file__).parent / "fonts" / "Vera.ttf"))

    def draw(canvas):
        canvas.setFont("Vera", 10)
        canvas.drawString(60, 700, "The ﬁrst ﬂeet will be ready in May.")
        canvas.drawString(-500, 680, "Off the paper.")
        canvas.drawString(60, 660, "Unseen.", mode=3)
        canvas.rotate(45)
        canvas.drawString(400, 100, "DRAFT", mode=0)

    assert read(drawn_pdf(draw)).text == "The first fleet will be ready in May."


def test_a_year_that_heads_each_page_is_no_running_header():
    slides = [
        [(60, 60, str(year), 18), (60, 200, "Open another depot on the coast.")]
        for year in (2023, 2024, 2025)
    ]
    page = read(drawn_pdf(*slides))
    assert [b.headings for b in page.blocks if b.role is Role.PARAGRAPH] == [
        ("2023",),
        ("2024",),
        ("2025",),
    ]


def test_a_cell_that_wraps_stays_in_its_row():
    rows = [
        (60, 100, "Work"),
        (260, 100, "Due"),
        (60, 120, "Rebuild the bridge over"),
        (260, 120, "May 2024"),
        (60, 132, "the river"),
        (60, 152, "Paint the"),
        (60, 164, "station"),
        (260, 164, "June 2025"),
    ]
    assert read(drawn_pdf(rows)).text.splitlines() == [
        "Work | Due",
        "Rebuild the bridge over the river | May 2024",
        "Paint the station | June 2025",
    ]


@pytest.mark.parametrize(
    ("language", "line", "following", "joined"),
    [
        ("en", "net-", "zero", "net-zero"),
        ("en", "with-", "out", "without"),
        ("en", "man-", "age", "manage"),
        ("en", "mid-", "2025", "mid-2025"),
        ("en", "2024-", "25", "2024-25"),
        ("en", "short-", "and long-term", "short- and long-term"),
        ("en", "re-", "sign", "re-sign"),
        ("en", "co\xad", "operate", "cooperate"),
        ("fr", "dévelop-", "pement", "développement"),
        ("fr", "peut-", "être", "peut-être"),
        ("de", "Strecken-", "netz", "Streckennetz"),
        ("de", "Nord-", "Süd", "Nord-Süd"),
    ],
)
def test_only_the_typesetters_hyphens_go(language, line, following, joined):
    hyphens = Hyphens(["They re-sign each year.", line, following], language)
    assert hyphens.ending(line, following) + following == joined


def test_a_row_with_an_empty_cell_does_not_take_the_date_above_it():
    texts = [("Work", "Town", "Due"), ("A bridge", "Aldwick", "2024"), ("A halt", "Brinford")]
    cells = [
        (60 + 150 * x, 100 + 12 * y, t) for y, row in enumerate(texts) for x, t in enumerate(row)
    ]
    assert read(drawn_pdf(cells)).text.splitlines() == [" | ".join(row) for row in texts]


def test_a_wide_space_in_a_paragraph_is_no_gutter():
    above = "The old engines were kept in the shed at Aldwick for many years, and were hardly"
    rows = [
        (60, 100, above),
        (60, 112, "ever taken out on to the main line."),
        (224, 112, "We will sell them all to the museum, and"),
        (60, 124, "then pull down the shed."),
    ]
    assert "line. We will sell them all to the museum, and then" in read(drawn_pdf(rows)).text


@pytest.mark.parametrize(
    ("lines", "published"),
    [
        (["3 May 2021"], date(2021, 5, 3)),
        (["Year ended 31 March 2021"], None),
        (["For the year ended", "31 March 2021"], None),
    ],
)
def test_a_cover_gives_its_day_of_publication_and_no_other(lines, published):
    cover = [
        (60, 200, "Annual report", 24),
        *((60, 300 + 50 * n, t, 14) for n, t in enumerate(lines)),
    ]
    text = [(60, 100, "We will open another depot on the coast, and two more inland, next year.")]
    assert read(drawn_pdf(cover, text)).published == published


def test_struck_words_go_and_underlined_ones_stay():
    text = "We will <u>open</u> <strike>nine large</strike> four depots."
    assert read(flowed_pdf([set_in("BodyText", text)])).text == "We will open four depots."


def test_a_table_with_centred_cells_under_columns_is_no_part_of_them():
    rows = [
        (x, 100 + 12 * n, t) for x, side in ((60, LEFT), (240, RIGHT)) for n, t in enumerate(side)
    ]
    rows += [
        (60, 160, "Work"),
        (320, 160, "Due"),
        (60, 186, "A bridge"),
        (320, 180, "May"),
        (320, 192, "2024"),
    ]
    lines = read(drawn_pdf(rows)).text.splitlines()
    assert lines[0].endswith("being built in")
    assert lines[1:] == ["Work | Due", "A bridge | May 2024"]


def test_a_drawn_bullet_opens_an_item():
    def draw(canvas):
        for y, text in ((700, "Rebuild the bridge"), (686, "Open a depot")):
            canvas.circle(62, y + 4, 2, stroke=0, fill=1)
            canvas.drawString(70, y, text)

    page = read(drawn_pdf(draw))
    assert [block.role for block in page.blocks] == [Role.ITEM] * 2


def scan(canvas):
    canvas.drawInlineImage(Image.new("L", (8, 8)), 0, 0, 595, 842)


@pytest.mark.parametrize(
    ("raw", "limits", "reason"),
    [
        (drawn_pdf(scan, scan), {}, "scanned"),
        (drawn_pdf([(60, 99, "Secret.")], encrypt="word"), {}, "encrypted"),
        (drawn_pdf([(60, 99, "Half.")])[:400], {}, "damaged or cut short"),
        (drawn_pdf([]), {}, "no text"),
        (drawn_pdf([], [], []), {"pages": 2}, "limit of 2,000 pages"),
        (drawn_pdf([(60, 99, "Too many words.")]), {"characters": 5}, "characters"),
        (drawn_pdf([(60, 99, "Slow.")]), {"seconds": 0}, "takes longer"),
        (
            b"%PDF-1.4\n1 0 obj<<>>stream\nx\x9c\x4b\x4c\x84\x01\x00\x14\xe1\x03\xcb",
            {"unpacked": 5},
            "unpacks",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(monkeypatch, raw, limits, reason):
    monkeypatch.setattr(sheets, "LIMITS", sheets.LIMITS | limits)
    with pytest.raises(UnreadablePage, match=reason):
        read(raw)
