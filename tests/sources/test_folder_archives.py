import json
import shutil
import zlib

import pytest

from sources.archive import open_archive
from sources.web import SourceError, UnreadablePage
from tests.sources.pages_for_tests import markup

A, B = "https://orrin.example/a/", "https://orrin.example/b"


def row(url, file):
    return json.dumps({"url": url, "file": file})


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "archive"
    (folder / "pages").mkdir(parents=True)
    (folder / "pages/a.html").write_text(markup("<p>Oats. Her son Quentin came.</p>"), "utf-8")
    (folder / "pages/b.html").write_text(markup("<p>Rye.</p>"), "utf-8")
    (folder / "index.jsonl").write_text(f"{row(A, 'pages/a.html')}\n{row(B, 'pages/b.html')}\n")
    return folder


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_index_as_windows_saves_it_gives_the_same_archive(folder, encoding):
    clean = open_archive(folder).identity
    rows = ["", row(B, "pages\\b.html"), " ", row(f" {A}", "./pages/a.html"), row(B, "other")]
    (folder / "index.jsonl").write_bytes("\r\n".join(rows).encode(encoding))
    web = open_archive(folder / "index.jsonl")
    assert (web.identity, [page.url for page in web.pages()]) == (clean, [A, B])


@pytest.mark.parametrize("url", ["http://ORRIN.example/a", "https://orrin.example:443/a/#top "])
def test_another_spelling_finds_the_same_page(folder, url):
    web = open_archive(folder)
    assert web.read(url) is web.read(A)


@pytest.mark.parametrize("url", ["https://orrin.example/A/", f"{A}?p=2", "ftp://x", "http://["])
def test_another_address_is_unreadable(folder, url):
    with pytest.raises(UnreadablePage):
        open_archive(folder).read(url)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"url": ', "not valid JSON"),
        ("[1]", "one JSON object"),
        ('{"url": "https://orrin.example/"}', '"file" is missing'),
        (row("javascript:go()", "pages/a.html"), "http or https"),
        (row(A, "../beside.html"), "outside the archive"),
        (row(A, "pages\b.html"), "backslash"),
    ],
)
def test_a_broken_row_is_named_by_file_line_and_cause(folder, line, cause):
    (folder / "index.jsonl").write_text(f"{row(A, 'pages/a.html')}\n\n{line}\n")
    with pytest.raises(SourceError, match=rf"index\.jsonl, line 3: .*{cause}"):
        open_archive(folder)


def test_a_link_out_of_the_folder_is_refused(folder):
    (folder / "pages/a.html").unlink()
    (folder / "pages/a.html").symlink_to(folder.parent / "beside.html")
    with pytest.raises(SourceError, match="outside the archive"):
        open_archive(folder)


def test_what_is_no_archive_is_refused_with_the_cause(folder):
    (folder / "index.jsonl").write_text("\n")
    for path, cause in [
        (folder / "nowhere", "does not exist"),
        (folder / "pages", r"no index\.jsonl"),
        (folder / "pages/a.html", "neither a WARC"),
        (folder, "no pages"),
    ]:
        with pytest.raises(SourceError, match=cause):
            open_archive(path)


def test_one_bad_page_leaves_the_others_readable(folder):
    (folder / "pages/a.html").unlink()
    web, steps = open_archive(folder), []
    assert [page.url for page in web.pages(lambda *step: steps.append(step))] == [B]
    assert (web.addresses(), steps) == ([A, B], [(1, 2), (2, 2)])
    with pytest.raises(UnreadablePage, match="does not exist"):
        web.read(A)


def test_the_identity_follows_the_contents_and_not_the_place(folder, tmp_path):
    copy = shutil.copytree(folder, tmp_path / "copy")
    assert open_archive(copy).identity == open_archive(folder).identity
    (copy / "pages/b.html").write_text("<p>Barley.</p>")
    assert open_archive(copy).identity != open_archive(folder).identity


def test_the_cache_gives_the_same_pages_without_reading_them_again(folder, tmp_path, monkeypatch):
    first = open_archive(folder, cache=tmp_path / "cache").pages()
    monkeypatch.delattr("sources.cache.read_document")
    assert open_archive(folder, cache=tmp_path / "cache").pages() == first


def test_the_cache_holds_no_private_life(folder, tmp_path):
    open_archive(folder, cache=tmp_path / "cache").pages()
    stored = b"".join(zlib.decompress(file.read_bytes()) for file in (tmp_path / "cache").iterdir())
    assert b"Oats" in stored
    assert b"Quentin" not in stored


def test_a_changed_page_or_a_damaged_cache_is_read_again(folder, tmp_path):
    cache = tmp_path / "cache"
    first = open_archive(folder, cache=cache).pages()
    for file in cache.iterdir():
        file.write_bytes(file.read_bytes()[:-9])
    assert open_archive(folder, cache=cache).pages() == first
    (folder / "pages/b.html").write_text("<p>Barley.</p>")
    assert open_archive(folder, cache=cache).read(B).text == "Barley."


def test_a_cache_that_cannot_be_written_is_done_without(folder):
    assert len(open_archive(folder, cache=folder / "index.jsonl").pages()) == 2
