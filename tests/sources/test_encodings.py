import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sources.decoding import decode, decode_page, tidy
from sources.html import read_html
from tests.sources.pages_for_tests import markup

WESTERN = "Zoë’s “crème” costs €4 – in Århus."
RUSSIAN = "Мельница стоит в долине, и её колесо вращается уже много лет подряд. " * 5


@pytest.mark.parametrize(
    ("text", "encoding", "in_page", "in_header"),
    [
        (WESTERN, "utf-8", None, None),
        (WESTERN, "utf-8-sig", "iso-8859-1", None),
        (WESTERN, "utf-8", "windows-1252", "iso-8859-1"),
        (WESTERN, "cp1252", None, None),
        (WESTERN, "cp1252", "utf-8", "utf-8"),
        (WESTERN, "cp1252", "iso-8859-1", None),
        (WESTERN, "cp1252", "no-such-thing", "hex"),
        (WESTERN, "utf-16", "utf-8", None),
        (WESTERN, "utf-16-be", None, None),
        ("Młyn stoi w Łodzi.", "iso-8859-2", "iso-8859-2", None),
        (RUSSIAN, "koi8-r", "windows-1251", "koi8-r"),
        (RUSSIAN, "cp1251", None, None),
        ("水車は谷にあります。", "shift_jis", "Shift_JIS", None),
    ],
)
def test_a_page_reads_the_same_in_any_encoding(text, encoding, in_page, in_header):
    html = markup(f"<p>{text}</p>", head=f'<meta charset="{in_page}">' if in_page else "")
    raw = html.replace("©", "").encode(encoding)
    assert text.strip() in read_html(raw, url="https://orrin.example/", charset=in_header).text


def test_one_stray_byte_does_not_spoil_utf_8():
    assert decode(WESTERN.encode() + b" caf\xe9") == WESTERN + " café"


@settings(derandomize=True, deadline=None)
@given(st.binary(max_size=60))
def test_any_bytes_give_one_line_that_can_be_stored(raw):
    line = tidy(decode(raw))
    assert line.encode().decode() == line == " ".join(line.split())
    assert "\0" not in line


def test_a_terminals_colour_codes_are_no_part_of_the_text():
    assert decode_page(b"We will \x1b[1;32mopen\x1b[0m it.") == "We will open it."
