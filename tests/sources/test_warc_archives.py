import gzip
from io import BytesIO

import pytest
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from sources.archive import open_archive
from sources.web import SourceError, UnreadablePage
from tests.support.documents import drawn_pdf, paragraph, word_file

SITE = "https://orrin.example"
HTML = {"Content-Type": "text/html"}


def warc(records, *, zipped=False):
    """Each record is a path, a status (None for a resource), headers and a body."""
    out = BytesIO()
    writer = WARCWriter(out, gzip=zipped)
    writer.write_record(writer.create_warcinfo_record("sample", {"software": "test"}))
    for path, status, headers, body in records:
        http = status and StatusAndHeaders(status, list(headers.items()), protocol="HTTP/1.1")
        record = writer.create_warc_record(
            SITE + path,
            "response" if status else "resource",
            payload=BytesIO(body),
            length=len(body),
            http_headers=http,
            warc_content_type="" if status else "text/html",
        )
        writer.write_record(record)
    return out.getvalue()


@pytest.fixture
def opened(tmp_path):
    def opened(data):
        (tmp_path / "crawl").write_bytes(data)
        return open_archive(tmp_path / "crawl")

    return opened


def test_plain_and_gzipped_files_are_the_same_archive(opened):
    records = [("/a", "200 OK", HTML, b"<p>Oats.</p>"), ("/b", None, {}, b"<p>Rye.</p>")]
    forms = [warc(records), warc(records, zipped=True), gzip.compress(warc(records))]
    webs = [opened(data) for data in forms]
    assert [[page.text for page in web.pages()] for web in webs] == [["Oats.", "Rye."]] * 3
    assert len({web.identity for web in webs}) == 1


def test_chunks_compression_and_the_servers_charset_are_undone(opened):
    packed = gzip.compress("<p>Młyn w Łodzi.</p>".encode("iso-8859-2"))
    headers = {
        "Content-Type": 'Text/HTML; charset="ISO-8859-2"',
        "Content-Encoding": "gzip",
        "Transfer-Encoding": "chunked",
    }
    body = b"%x\r\n%s\r\n0\r\n\r\n" % (len(packed), packed)
    assert opened(warc([("/a", "200 OK", headers, body)])).pages()[0].text == "Młyn w Łodzi."


def test_redirects_lead_to_the_page_which_is_listed_once(opened):
    records = [
        ("/old", "301 Moved", {"Location": "/a"}, b""),
        ("/a", "302 Found", {"Location": f"{SITE}/a/"}, b""),
        ("/a/", "200 OK", HTML, b"<p>Oats.</p>"),
        ("/logo", "200 OK", {"Content-Type": "image/png"}, b"x"),
    ]
    web = opened(warc(records))
    assert web.read(f"{SITE}/old").url == f"{SITE}/a/"
    assert web.addresses() == [f"{SITE}/a/"]


def test_the_first_good_capture_counts(opened):
    bodies = [("503 Busy", b"<p>Wait.</p>"), ("200 OK", b"<p>One.</p>"), ("200 OK", b"<p>Two.</p>")]
    web = opened(warc([("/a", status, HTML, body) for status, body in bodies]))
    assert web.read(f"{SITE}/a").text == "One."


@pytest.mark.parametrize(
    ("status", "headers", "body", "reason"),
    [
        ("404 Not Found", HTML, b"<p>Gone.</p>", "status 404"),
        ("200 OK", {"Content-Type": "text/csv"}, b"a,b", "not HTML"),
        ("200 OK", HTML | {"Content-Encoding": "rot"}, b"x", "compression"),
        ("200 OK", HTML | {"Content-Encoding": "gzip"}, gzip.compress(b" " * 2**25, 1), "25 MiB"),
        ("301 Moved", {"Location": "/elsewhere"}, b"", "not in the archive"),
        ("301 Moved", {"Location": "/back"}, b"", "circle"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_record_that_is_no_page_gives_its_reason(opened, status, headers, body, reason):
    back = ("/back", "301 Moved", {"Location": "/a"}, b"")
    web = opened(warc([("/a", status, headers, body), back]))
    with pytest.raises(UnreadablePage, match=reason):
        web.read(f"{SITE}/a")


@pytest.mark.parametrize("zipped", [False, True])
def test_a_file_cut_anywhere_in_its_last_record_is_refused(opened, zipped):
    records = [(path, "200 OK", HTML, b"<p>Oats and rye.</p>") for path in ("/a", "/b")]
    data = warc(records, zipped=zipped)
    for end in range(len(warc(records[:1], zipped=zipped)) + 20, len(data) - 4, 3):
        with pytest.raises(SourceError, match="cut short"):
            opened(data[:end])


def test_documents_are_read_whatever_the_server_called_them(opened):
    download = {"Content-Type": "application/octet-stream"}
    files = {"/a": drawn_pdf([(60, 99, "Oats.")]), "/b": word_file(paragraph("Rye.")), "/c": b"x"}
    web = opened(warc([(path, "200 OK", download, raw) for path, raw in files.items()]))
    assert [page.text for page in web.pages()] == ["Oats.", "Rye."]
