"""Sitemaps and feeds, written from random entries and then damaged at random."""

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sources.addresses import is_web_address
from sources.services.feeds import parse_feed
from sources.services.results import Result
from sources.services.sitemaps import parse_sitemap
from tests.support.services import feed, sitemap

BASE = "https://norvik.example/list"

quick = settings(derandomize=True, deadline=None, max_examples=40)
formats = pytest.mark.parametrize(
    ("write", "parse"), [(sitemap, parse_sitemap), (feed, parse_feed)]
)
entries = st.lists(
    st.tuples(
        st.text("ab&=;ø炭'", max_size=8).map("https://norvik.example/p?q{}".format),
        st.lists(st.sampled_from(["R&D", "2 < 3", "Ørsund", "]]>", '"x"']), max_size=3).map(
            " ".join
        ),
        st.none() | st.dates(date(1990, 1, 1), date(2060, 1, 1)),
    ),
    min_size=1,
    max_size=4,
)
debris = (
    st.text(max_size=4)
    | st.sampled_from(["&", "&#0;", "&#xD800;", "&#9999999;", "&x;", "\0", "\ud800", "//["])
    | st.sampled_from(["<", ">", "<!--", "<![CDATA[", "<?x", "<!DOCTYPE", "<{x}y>"])
    | st.sampled_from(["<a:", "<:b>", "<a:b:c>", "</url>", "<item>", "</rss>"])
)


@formats
@quick
@given(entries)
def test_what_is_written_is_read_back(write, parse, written):
    contents = parse(write(written).body, BASE)
    assert contents.results == [Result(*entry) for entry in written]
    assert contents.whole


@formats
@quick
@given(entries, st.integers(2, 400))
def test_a_file_that_breaks_off_gives_only_whole_entries_and_says_so(write, parse, written, lost):
    contents = parse(write(written).body[:-lost], BASE)
    if contents is not None:
        assert contents.results == [Result(*entry) for entry in written[: len(contents.results)]]
        assert not contents.whole


@formats
@quick
@given(entries, st.lists(st.tuples(st.integers(0, 999), debris), min_size=1, max_size=4))
def test_no_damage_crashes_a_parser_or_lets_a_bad_address_out(write, parse, written, damage):
    text = write(written).body
    for at, piece in damage:
        text = text[: at % len(text)] + piece + text[at % len(text) :]
    contents = parse(text, BASE)
    for result in contents.results if contents else []:
        assert is_web_address(result.url)
        assert "\0" not in result.title
