from datetime import date

import pytest

from sources.files import read_file
from sources.pages import Role
from sources.web import UnreadablePage
from tests.sources.pages_for_tests import markup

NOTE = """\
Plans for the mill

Published 3 May 2021

## Next year

The wheel is old, so we
will replace <all> of these:

- the axle
  - and its pins
"""


def test_html_is_told_by_its_content_not_its_name(tmp_path):
    path = tmp_path / "my notes.txt"
    path.write_text(markup("<p>Oats.</p>"), "utf-8")
    page = read_file(path)
    assert (page.url, page.title) == (path.as_uri(), "News from the mill")


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_plain_text_keeps_its_structure(tmp_path, encoding, newline):
    path = tmp_path / "notes.html"
    path.write_text(NOTE, encoding, newline=newline)
    page = read_file(path)
    assert (page.title, page.published) == ("Plans for the mill", date(2021, 5, 3))
    assert "so we will replace <all> of these:" in page.text
    last = page.blocks[-1]
    assert (last.role, last.lead_in, last.headings) == (Role.ITEM, "the axle", ("Next year",))


@pytest.mark.parametrize("raw", [b"\x89PNG\r\n", b"\xd0\xcf\x11\xe0", b"{\\rtf1 Oats}"])
def test_other_formats_are_not_supported(tmp_path, raw):
    (tmp_path / "report.html").write_bytes(raw)
    with pytest.raises(UnreadablePage, match="not supported"):
        read_file(tmp_path / "report.html")


@pytest.mark.parametrize(
    ("piece", "times", "reason"),
    [(b"oats ", 700_000, "3,000,000 characters"), (b"a\n", 100_001, "100,000 lines")],
)
def test_too_much_text_is_refused(tmp_path, piece, times, reason):
    (tmp_path / "long.txt").write_bytes(piece * times)
    with pytest.raises(UnreadablePage, match=reason):
        read_file(tmp_path / "long.txt")


def test_a_folder_or_a_missing_file_is_unreadable(tmp_path):
    with pytest.raises(UnreadablePage, match="not a file"):
        read_file(tmp_path)
    with pytest.raises(UnreadablePage, match="does not exist"):
        read_file(tmp_path / "gone.txt")
