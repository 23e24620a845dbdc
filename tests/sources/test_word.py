import pytest

from sources.files import read_document
from sources.pages import Role
from sources.web import UnreadablePage
from tests.support.documents import paragraph, run, word_file, zipped


def read(body, **parts):
    return read_document(word_file(body, **parts), url="https://orrery.example/plan")


def cell(*paragraphs, properties=""):
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{''.join(paragraphs)}</w:tc>"


def test_tracked_changes_are_accepted_and_struck_hidden_and_comments_left_out():
    body = paragraph(
        "We will open ",
        f"<w:del>{run('nine')}</w:del><w:ins>{run('four')}</w:ins>",
        run(" huge", "<w:strike/>"),
        run(" secret", '<w:rStyle w:val="Unseen"/>'),
        run(" new", '<w:strike w:val="0"/><w:rPrChange><w:rPr><w:vanish/></w:rPr></w:rPrChange>'),
        f"<w:moveFrom>{run(' soon')}</w:moveFrom>",
        '<w:r><w:commentReference w:id="1"/><w:instrText>PAGE</w:instrText></w:r>',
        properties="<w:rPr><w:del/></w:rPr>",
    ) + paragraph(f"<w:hyperlink>{run(' depots.')}</w:hyperlink>")
    page = read(
        body,
        styles='<w:style w:styleId="Unseen"><w:rPr><w:vanish/></w:rPr></w:style>',
        comments=f'<w:comment w:id="1">{paragraph("Too bold?")}</w:comment>',
    )
    assert page.text == "We will open four new depots."


def test_notes_follow_the_text_under_no_heading_and_their_marks_go():
    raised = '<w:vertAlign w:val="superscript"/>'
    body = paragraph("Oats.") + paragraph("By 2030", properties='<w:outlineLvl w:val="0"/>')
    body += paragraph(
        "We own 40",
        run("1", raised),
        " sheds of 9 m",
        run("2", raised),
        ".",
        '<w:r><w:footnoteReference w:id="2"/></w:r>',
    )
    notes = "".join(
        f'<w:footnote w:id="{n}">{paragraph(f"Note {n}.")}</w:footnote>' for n in (1, 2)
    )
    page = read(body, footnotes=notes)
    assert [(page.text_of(block), block.headings) for block in page.blocks[2:]] == [
        ("We own 40 sheds of 9 m².", ("By 2030",)),
        ("Note 2.", ()),
    ]


def test_a_table_keeps_merged_cells_and_lists_and_loses_deleted_rows():
    item = '<w:numPr><w:numId w:val="3"/></w:numPr>'
    rows = [
        cell(paragraph("2024")) + cell(paragraph("A bridge")),
        cell(paragraph(), properties="<w:vMerge/>") + cell(paragraph("A tunnel")),
        "<w:trPr><w:del/></w:trPr>" + cell(paragraph("2025")) + cell(paragraph("A port")),
        cell(paragraph("2026")) + cell(paragraph("A halt", properties=item)),
    ]
    page = read("<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in rows) + "</w:tbl>")
    assert page.text.splitlines() == ["2024 | A bridge", "2024 | A tunnel", "2026", "A halt"]
    assert (page.blocks[-1].role, page.blocks[-1].lead_in) == (Role.ITEM, "2026")


def test_private_life_is_dropped():
    assert (
        read(paragraph("We built a shed. Her son was treated for cancer.")).text
        == "We built a shed."
    )


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: word_file(paragraph("Half."))[:-30], "damaged or cut short"),
        (lambda: word_file("<w:p>"), "damaged"),
        (lambda: word_file("<w:sdt>" * 999 + "</w:sdt>" * 999), "damaged"),
        (
            lambda: zipped({"word/document.xml": '<!DOCTYPE d [<!ENTITY a "b">]><d>&a;</d>'}),
            "damaged",
        ),
        (lambda: word_file(paragraph()), "no text"),
        (lambda: zipped({"xl/workbook.xml": "<a/>"}), "not a Word document"),
        (lambda: word_file(" " * 41 * 2**20), "unpacks to more than the limit of 40 MiB"),
        (lambda: word_file("<a/>" * 2_000_001), "tags"),
        (lambda: word_file(paragraph("a" * 3_000_001)), "characters"),
        (lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(make, reason):
    with pytest.raises(UnreadablePage, match=reason):
        read_document(make(), url="https://orrery.example/plan")
