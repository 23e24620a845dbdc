import pytest

from claims.templatetags.quoting import source_link


@pytest.mark.parametrize("url", ["https://example.org/a", "HTTP://Example.org"])
def test_a_web_address_becomes_a_link_that_vouches_for_nothing(url):
    assert f'<a href="{url}" rel="nofollow noopener">' in source_link(url, "A page")


@pytest.mark.parametrize(
    "url",
    [
        "javascript:void(0)",
        "javascript://example.org/",
        "data:text/plain,hello",
        "file:///notes.txt",
        "//example.org/",
        "notes.html",
        "https://",
        "https://[broken/",
        "https://tern.example/news",
        "https://news.TERN.example./",
    ],
)
def test_any_other_address_and_a_fictional_one_stay_text(url):
    assert source_link(url) == f"<bdi>{url}</bdi>"
