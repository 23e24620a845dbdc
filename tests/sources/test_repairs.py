import pytest

from tests.sources.pages_for_tests import lines_of, page_with


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ('Ready by <time datetime="2030-05-01">1 May 2030</time>.', "Ready by 1 May 2030."),
        ("Up by 40<sup>1</sup> tonnes.", "Up by 40 tonnes."),
        ("Up by 10<sup>2</sup> per cent.", "Up by 10 per cent."),
        ('Up by 40<sup><a href="#n">[12]</a></sup> tonnes.', "Up by 40 tonnes."),
        ('Up by 40<a href="#fn3">3</a> tonnes.', "Up by 40 tonnes."),
        ('Up by 40<span class="footnote-ref">3</span> tonnes.', "Up by 40 tonnes."),
        ('Up by 40<span style="vertical-align: super">3</span> tonnes.', "Up by 40 tonnes."),
        ("Done in 2030<sup>a</sup>, we hope<sup>*</sup>.", "Done in 2030, we hope."),
        ("A 90 m<sup>2</sup> shed by the 1<sup>st</sup>.", "A 90 m² shed by the 1st."),
        ("About 10<sup>6</sup> grains of 10<sup>-3</sup> g.", "About 10⁶ grains of 10⁻³ g."),
        ("Ready in <del>2029</del> <ins>2030</ins>.", "Ready in 2030."),
        ("Ready in <s>May</s><strike>June</strike> July.", "Ready in July."),
        ('Ready in <b style="TEXT-DECORATION: red line-through">May</b> July.', "Ready in July."),
        ('Ready in <span class="strikethrough">May</span> July.', "Ready in July."),
        ('Ready in <span hidden>May</span><i style="display:none">June</i>July.', "Ready in July."),
        ("Run <code>grind --fine</code> twice.", "Run grind --fine twice."),
        ("It shows &lt;/p&gt;&lt;i&gt; and &amp;amp;.", "It shows </p><i> and &amp;."),
        ("Whole&shy;meal\u200b fl\0our at 5&nbsp;p\u2060m.", "Wholemeal flour at 5 pm."),
        ("Ready in <s>May</s>\x0bJuly\x0cat 5<sup>1</sup>\x1b pm.", "Ready in July at 5 pm."),
        ("Ready in<del>May</del>&#11;Ju&#3;ly&#xffff;.", "Ready in July."),
        ("A cafe\u0301 in<br>the yard.", "A café in the yard."),
        ("They call it <q>the old lady</q>.", "They call it “the old lady”."),
    ],
)
def test_a_paragraph_says_what_a_reader_sees(html, text):
    assert lines_of(f"<p>{html}</p>") == [text]


def test_a_number_is_no_power_when_the_page_has_a_note_with_that_mark():
    html = "<p>We hired 10<sup>2</sup> millers.</p><p><sup>2</sup> Counting apprentices.</p>"
    assert lines_of(html) == ["We hired 10 millers.", "Counting apprentices."]


def test_the_stylesheet_can_strike_out_or_hide_but_not_for_print_alone():
    style = (
        "<style>.was{text-decoration:line-through} p.draft, #x {display:none}"
        "@media print{.web{display:none}}</style>"
    )
    html = '<p class="web">Ready in <i class="was">May</i> July.</p><p class="draft">Not yet.</p>'
    assert lines_of(html, head=style) == ["Ready in July."]


@pytest.mark.parametrize(
    "advert",
    [
        '<div class="ad-slot"><p>{}</p></div>',
        '<aside class="promo"><p>{}</p></aside>',
        '<p class="sponsored">{}</p>',
        '<div data-ad-unit="3"><p>{}</p></div>',
        "<div><small>Advertisement</small><p>{}</p></div>",
        "<p><b>Sponsored:</b> {}</p>",
    ],
)
def test_an_advert_goes_and_both_halves_of_the_article_stay(advert):
    advert = advert.format("We will fit your new kitchen within a fortnight, or it is free.")
    html = f"<div><p>The roof comes first.</p></div>{advert}<div><p>Then the floor.</p></div>"
    assert lines_of(html) == ["The roof comes first.", "Then the floor."]


@pytest.mark.parametrize(
    "comments",
    [
        '<div id="disqus_thread"><p>{}</p></div>',
        '<ol class="commentlist"><li><article><p>{}</p></article></li></ol>',
        '<section class="reader-responses"><p>{}</p></section>',
        "<section><h3>3 thoughts on “News”</h3><p>{}</p></section>",
        "<h2>What our readers say</h2><p>{}</p>",
        '<div itemscope itemtype="https://schema.org/Comment"><p>{}</p></div>',
    ],
)
def test_reader_comments_are_left_out(comments):
    comment = "We will buy the mill ourselves next spring and turn it into a roller rink."
    assert "roller rink" not in page_with(after=comments.format(comment)).text


def test_a_chapter_about_comments_stays():
    html = "<h2>Comments</h2><p>They start with a hash.</p><h2>Strings</h2>"
    assert lines_of(html) == ["Comments", "They start with a hash.", "Strings"]


def test_menus_footers_and_teasers_are_left_out():
    teaser = '<h2>Related stories</h2><ul><li><a href="/x">Rye is back in fashion</a></li></ul>'
    text = page_with(after=teaser).text
    assert not any(word in text for word in ("Shop", "©", "Related", "Rye"))


def test_a_call_out_in_an_aside_stays():
    html = '<aside class="note"><p>The opening has moved to March.</p></aside>'
    assert lines_of(html) == ["The opening has moved to March."]
