import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sources.html import read_html
from sources.pages import Role
from sources.web import UnreadablePage
from tests.sources.pages_for_tests import markup, middle, page_with


def outline(html):
    return [(text, block.role, block.lead_in) for text, block in middle(page_with(html))]


def test_each_block_knows_the_headings_above_it_but_not_the_title():
    html = "<h2>2030</h2><h3>Spring</h3><p>Oats.</p><h2>2031</h2><p><b>By June</b></p><p>Rye.</p>"
    paths = {text: block.headings for text, block in middle(page_with(html))}
    assert paths["Oats."] == ("2030", "Spring")
    assert paths["2031"] == ()
    assert paths["Rye."] == ("2031", "By June")


def test_a_bold_link_in_a_box_of_its_own_heads_what_follows():
    html = '<div class="row"><div><a href="/s"><b>New sieves</b></a></div></div><p>Fitted.</p>'
    assert middle(page_with(html))[-1][1].headings == ("New sieves",)


def test_a_summary_heads_only_what_it_folds_away():
    html = "<details><summary>By 2030</summary><p>Oats.</p></details><p>Rye.</p>"
    paths = {text: block.headings for text, block in middle(page_with(html))}
    assert (paths["Oats."], paths["Rye."]) == (("By 2030",), ())


def test_items_hang_from_their_parent_or_the_sentence_that_opens_the_list():
    html = (
        "<p>Much is planned. By May we will add:</p>"
        '<ul><li>Sieves<ul><li>Fine</li></ul></li><li><a href="/b">Belts</a></li></ul>'
    )
    assert outline(html)[1:] == [
        ("Sieves", Role.ITEM, "By May we will add:"),
        ("Fine", Role.ITEM, "Sieves"),
        ("Belts", Role.ITEM, "By May we will add:"),
    ]


def test_a_definition_hangs_from_its_term():
    assert outline("<dl><dt>May 2030</dt><dd>New sieves</dd></dl>")[1][2] == "May 2030"


def test_a_row_hangs_from_the_header_row():
    html = "<table><tr><th>Job</th><th>Due</th></tr><tr><td>Roof</td><td>May<br>2030</td></tr>"
    assert outline(html + "</table>")[1] == ("Roof | May 2030", Role.ROW, "Job | Due")


def test_a_list_in_a_cell_gives_items_under_the_rows_label():
    html = "<table><tr><td>Barn</td><td><ol><li>New door.</li><li>New roof.</li></ol></td></tr>"
    assert outline(html + "</table>")[1:] == [
        ("New door.", Role.ITEM, "Barn"),
        ("New roof.", Role.ITEM, "Barn"),
    ]


@pytest.mark.parametrize(
    "html",
    [
        "<blockquote><p>{0}</p><footer>— {1}</footer></blockquote>",
        "<blockquote>{0} <cite>{1}</cite></blockquote>",
        "<blockquote><p>{0}</p><p>– {1}</p></blockquote>",
        "<blockquote><p>{0} — {1}</p></blockquote>",
        "<blockquote>{0}</blockquote><p>— {1}</p>",
        "<blockquote>{0}</blockquote><cite>{1}</cite>",
        "<figure><blockquote>{0}</blockquote><figcaption>{1}</figcaption></figure>",
        "<figure><figcaption>{1}</figcaption><blockquote>{0}</blockquote></figure>",
        '<aside class="pullquote"><p>{0}</p><span class="author">{1}</span></aside>',
    ],
)
def test_a_quote_keeps_its_attribution(html):
    words, name = "We will bake twice as much.", "Ada Voss, Tarn Bakery"
    blocks = {
        block.role: (text, block) for text, block in middle(page_with(html.format(words, name)))
    }
    assert (blocks[Role.QUOTE][0], blocks[Role.QUOTE][1].attribution) == (words, name)
    assert name in blocks[Role.CAPTION][0]


def test_code_is_set_apart():
    assert outline("<pre><code>grind(\n  fine)</code></pre>") == [("grind( fine)", Role.CODE, "")]


def test_a_page_that_is_one_preformatted_text_is_read_as_prose():
    log = "".join(f"v{n}\n----\n * Fixed the sieve\n   for rye number {n}.\n\n" for n in range(30))
    text, block = middle(page_with(f"<pre>{log}</pre>"))[1]
    assert (text, block.headings) == ("Fixed the sieve for rye number 0.", ("v0",))


def test_the_page_describes_itself():
    page = page_with(
        head='<link rel="canonical" href="/mill">',
        top='<p class="byline">By Ada Voss, Head Miller · 3 May 2030</p>',
    )
    assert (page.title, page.site_name) == ("News from the mill", "Orrin Mills")
    assert (page.author, page.canonical) == ("Ada Voss, Head Miller", "https://orrin.example/mill")
    assert page.blocks[1].role is Role.BYLINE


def test_a_canonical_address_that_is_not_on_the_web_is_ignored():
    assert page_with(head='<link rel="canonical" href="javascript:go()">').canonical == ""


def test_the_language_comes_from_the_text_not_the_template():
    html = '<html lang="en"><p>Le moulin tourne depuis des siècles au fond de la vallée voisine.'
    assert read_html(html.encode(), url="https://orrin.example/").language == "fr"


def test_text_after_an_early_end_of_the_body_is_read():
    html = markup("</body></html><p>The roof comes first.</p>")
    assert "The roof comes first." in read_html(html.encode(), url="https://orrin.example/").text


TAGS = "p div ul ol li dl dt dd table tr td th blockquote cite h1 h2 pre b a br figure footer"
TOKENS = [f"<{end}{tag}>" for tag in TAGS.split() for end in ("", "/")] + [None] * 30


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(TOKENS), max_size=40))
def test_any_markup_gives_blocks_that_are_lines_and_unbroken_runs_of_the_page(tokens):
    html = markup("".join(tag or f" word{at}. " for at, tag in enumerate(tokens)))
    page = read_html(html.encode(), url="https://orrin.example/")
    lines = [page.text_of(block) for block in page.blocks]
    assert lines == page.text.split("\n")
    letters = re.sub(r"<[^>]*>|\W", "", html)
    assert all(line == " ".join(line.split()) for line in lines)
    assert all(re.sub(r"\W", "", line) in letters for line in lines)


@pytest.mark.parametrize(
    ("raw", "reason"),
    [
        (b" \n", "empty"),
        (b"<html><head><title>x</title></head></html>", "no text"),
        (b"<!-- nothing -->", "no text"),
        (bytes(range(256)) * 9, "binary"),
        (b"GIF89a ...", "images are not supported"),
        (b"<div>" * 5000 + b"deep", "nested"),
        (b"<p>a</p>" * 200_000, "elements"),
        (b"x" * (25 * 2**20 + 1), "25 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_page_is_refused_with_its_reason(raw, reason):
    with pytest.raises(UnreadablePage, match=reason):
        read_html(raw, url="https://orrin.example/")


@pytest.mark.parametrize(
    ("line", "role"),
    [("By March 2030", "heading"), ("By Q2 2030", "heading"), ("By May Jones", "byline")],
)
def test_a_deadline_under_the_title_is_not_taken_for_a_byline(line, role):
    assert page_with(top=f"<h2>{line}</h2>").blocks[1].role == role


@pytest.mark.parametrize("after", ["", "<div><p>The mill is shut on Sundays.</p></div>"])
def test_a_page_that_leaves_out_its_optional_tags_reads_the_same(after):
    whole = markup("<p>We will rebuild the weir by 2033.</p>").replace("</body>", f"{after}</body>")
    minified = re.sub("</?(head|body)>", "", whole)
    one, other = (read_html(m.encode(), url="https://orrin.example/") for m in (whole, minified))
    assert "rebuild the weir" in one.text
    assert (other.title, other.text) == (one.title, one.text)
