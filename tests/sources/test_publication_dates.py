from datetime import date

import pytest

from tests.sources.pages_for_tests import page_with

MAY_3 = date(2021, 5, 3)


@pytest.mark.parametrize(
    "head",
    [
        '<meta property="article:published_time" content="2021-05-03T23:30:00-08:00">',
        '<meta name="DC.date.issued" content="2021-05-03">',
        '<meta name="date" content="2021-05-03"><meta name="last-modified" content="2024-01-01">',
        '<script type="application/ld+json">{"@graph": [{"@type": "Comment", "datePublished": '
        '"2022-02-02"}, {"dateModified": "2024-01-01", "datePublished": "2021-05-03"}]}</script>',
    ],
)
def test_the_date_comes_from_the_metadata(head):
    assert page_with(head=head).published == MAY_3


@pytest.mark.parametrize(
    "top",
    [
        "<p>Monday, May 3rd, 2021</p>",
        "<p>Posted by Ada Voss on 3 MAY 2021.</p>",
        "<p>Publié le 3 mai 2021</p>",
        "<div>Veröffentlicht am 03.05.2021</div>",
        '<p><time datetime="2021-05-03">Three days ago</time></p>',
        "<p>Updated 1 January 2024 · First published 3 May 2021</p>",
        '<ul class="post-meta"><li>Ada Voss</li><li>2021-05-03</li></ul>',
        "<p>TARN, England, May 3, 2021 – Orrin Mills has bought a second wheel.</p>",
    ],
)
def test_the_date_comes_from_the_line_under_the_title(top):
    assert page_with(top=top).published == MAY_3


def test_the_date_comes_from_the_address():
    assert page_with(url="https://orrin.example/2021/05/03/mill/").published == MAY_3


def test_a_stated_first_publication_outranks_later_metadata():
    head = '<meta property="article:published_time" content="2024-01-01">'
    assert page_with(head=head, top="<p>Originally published 3 May 2021</p>").published == MAY_3


@pytest.mark.parametrize(
    "parts",
    [
        {"top": "<p>Last updated: May 3, 2021</p>"},
        {"top": '<p class="meta"><time class="updated" datetime="2021-05-03">3 May</time></p>'},
        {"head": '<meta property="og:updated_time" content="2021-05-03">'},
        {"after": "<p>This page was last edited on 3 May 2021.</p>"},
    ],
)
def test_a_date_of_change_is_not_the_publication_date(parts):
    page = page_with(**parts)
    assert (page.published, page.modified) == (None, MAY_3)


@pytest.mark.parametrize(
    "parts",
    [
        {"top": '<p>We will finish by <time datetime="2021-05-03">3 May 2021</time>.</p>'},
        {"top": "<p>Deadline: 3 May 2021</p>"},
        {"top": "<p>By 3 May 2021</p>"},
        {"top": "<h2>3 May 2021</h2><ul><li>Fixed the sieve.</li></ul>"},
        {"top": "<h2>Version 2</h2><p>Released 3 May 2021</p>"},
        {"body": "<p>3 May 2021</p><p>Fixed the sieve.</p>"},
        {"body": "<p>More was said of this, and at some length.</p>" * 3 + "<p>3 May 2021</p>"},
        {"top": "<p>Published 03/05/2021</p>"},
        {"top": "<p>Published 31 February 2021</p>"},
        {"head": '<meta name="expiry-date" content="2021-05-03">'},
    ],
)
def test_an_undated_page_stays_undated(parts):
    assert page_with(**parts).published is None


def test_a_wiki_article_is_not_dated_by_the_day_on_which_it_was_begun():
    head = (
        '<meta name="generator" content="MediaWiki 1.45.0"><script type="application/ld+json">'
        '{"@type": "Article", "datePublished": "2004-02-01T10:00:00Z", '
        '"dateModified": "2021-05-03T10:00:00Z"}</script>'
    )
    page = page_with(head=head)
    assert (page.published, page.modified) == (None, MAY_3)
