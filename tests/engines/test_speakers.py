import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.speakers import relation_of, speech_of
from method.subjects import Profile, Relation
from tests.sources.pages_for_tests import CLOSING, OPENING, page_with

ORRIN = Profile("Orrin Mills", ("Orrin’s Flour Company", "Grain"), ("orrin.example",))
NEWS = {"url": "https://paper.example/story", "site": "The Tarn Paper"}
VOW = "We will open a second mill by May 2030"


def spoken(body, **parts):
    page = page_with(body, **parts)
    said = [(page.text[each.start : each.end], each.speaker) for each in speech_of(page, ORRIN)]
    return [(text, who) for text, who in said if text not in OPENING + CLOSING + page.title]


def vows(body, **parts):
    return any("second mill" in text for text, _ in spoken(body.format(VOW), **parts))


def test_on_its_own_site_all_but_bylines_captions_and_code_is_the_subjects():
    body = (
        "<h2>Plans</h2><ul><li>A “fine” sieve.</li></ul><pre><code>grind()</code></pre>"
        "<figure><figcaption>The yard in 1900.</figcaption></figure>"
    )
    top = "<p>By Ada Voss, Head of Milling</p>"
    assert spoken(body, top=top) == [("Plans", ""), ("A “fine” sieve.", "")]


@pytest.mark.parametrize(
    "body",
    [
        "<blockquote>{}.</blockquote>",
        "<blockquote><p>Update, 3 May 2021</p><p>{}.</p></blockquote>",
        "<p>Our promise is simple:</p><blockquote>“{}.”</blockquote>",
        "<blockquote>{}.<footer>Ada Voss, Chief Executive</footer></blockquote>",
        "<blockquote>{}.<footer>Ada Voss, Orrin Mills</footer></blockquote>",
        "<blockquote>{}.<footer>Orrin Mills annual report</footer></blockquote>",
        "<p>Our chair, Ada Voss, told the meeting:</p><blockquote>{}.</blockquote>",
        "<p>“{},” said Ada Voss, managing director of Orrin Mills.</p>",
        "<p>“{},” said our founder.</p>",
        "<p>“Good flour is scarce,” said Tom Berg of Tarn Bakery. {}.</p>",
        "<p>Q: What is next?</p><p>A: {}.</p>",
        "<p>Note: it is early.</p><p>Next Steps: {}.</p>",
        "<p>We announced that “{}”.</p>",
        "<p>That said: {}.</p>",
        "<p>As I said: {}.</p>",
        "<p>Our roadmap says: {}.</p>",
        "<p>Ada Voss is our chair. She said: {}.</p>",
    ],
)
def test_the_subject_speaks_on_its_own_site(body):
    assert vows(body)


@pytest.mark.parametrize(
    "body",
    [
        "<blockquote>{}.<footer>Tom Berg, director of the rival firm Weir</footer></blockquote>",
        "<blockquote>{}.<cite>Tom Berg, CEO, Weir Flour</cite></blockquote>",
        "<blockquote>{}.<cite>Tom Berg, an Orrin Mills customer</cite></blockquote>",
        "<blockquote>{}.<cite>Tom Berg, former chair of Orrin Mills</cite></blockquote>",
        "<blockquote>{}.<cite>Weir Flour</cite></blockquote>",
        "<p>Weir Flour put out this statement:</p><blockquote>{}.</blockquote>",
        "<p>A competitor has plans too.</p><blockquote>{}.</blockquote>",
        "<blockquote>{}.</blockquote><p>So said the mayor on Friday.</p>",
        "<blockquote>“{}.”</blockquote>",
        "<h2>What bakers say</h2><blockquote>{}.</blockquote>",
        "<p>“{},” said Tom Berg, who runs Weir Flour.</p>",
        "<p>Weir Flour has replied. Its chief executive, Tom Berg, said: ‘{}.’</p>",
        "<p>According to Tom Berg, <q>{}.</q></p>",
        "<p>Weir said: {}.</p>",
        "<p>The council wrote: {}.</p>",
        "<p>We met another miller. They told us: {}.</p>",
        "<p>The mayor said the town would open a second mill by 2030.</p>",
        "<p>Tom Berg of Weir Flour told us that they will open a second mill.</p>",
        "<p>We spoke to Tom Berg, owner of Weir Flour.</p><h2>What is next?</h2><p>{}.</p>",
        "<p>We spoke to Tom Berg of Weir Flour.</p><p>Q: And next?</p><p>A: Much.</p><p>{}.</p>",
    ],
)
def test_others_speak_on_the_subjects_site(body):
    assert not vows(body)


@pytest.mark.parametrize(
    "parts",
    [
        {"title": "Guest column: flour and us"},
        {"top": "<p>This is a guest article from a neighbour.</p>"},
        {"top": "<p>Guest post</p>", "head": '<meta name="author" content="Orrin Mills">'},
        {"top": "<p>By Tom Berg, Tarn Heritage Society</p>"},
        {"top": "<p>By Tom Berg, Head Baker, Crumbs</p>"},
        {"top": "<p>By Tom Berg</p><p>Tom Berg is a baker at Crumbs.</p>"},
        {"top": "<p>The views below are the author’s own.</p>"},
    ],
)
def test_a_guest_post_is_not_the_subjects(parts):
    assert not vows("<p>{}.</p>", **parts)


@pytest.mark.parametrize(
    "byline",
    [
        "Ada Voss, Tom Berg",
        "Ada Voss, Finance Director",
        "Ada Voss, Orrin Mills",
        "Ada Voss, Sales",
    ],
)
def test_a_post_by_staff_is_the_subjects(byline):
    assert vows("<p>{}.</p>", top=f"<p>By {byline}</p>")


@pytest.mark.parametrize(
    "body",
    [
        "<p>Orrin Mills has plans. “{},” said its chief executive, Ada Voss.</p>",
        '<p>"{}," Orrin Mills Chief Executive Ada Voss told reporters on Monday.</p>',
        "<p>Ada Voss, the finance director of Orrin Mills Ltd, said: “{}.”</p>",
        "<p>‘{},’ a spokeswoman for Orrin's Flour Company said.</p>",
        "<p>In a statement, Orrin Mills said: “{}.”</p>",
        "<p>Orrin Mills is growing.</p><p>“{},” the company said in a statement.</p>",
        "<p>Ada Voss, who runs Orrin Mills, is hopeful.</p><p>“{},” she said.</p>",
        "<p>Orrin Mills’ founder Ada Voss came. Tom Berg left.</p><p>“{},” Ms Voss added.</p>",
        "<p>“It is time,” said Ada Voss of Orrin Mills. “{}.”</p>",
        "<p>Orrin Mills chair Ada Voss said: “It is high time.</p><p>“{}.”</p>",
        "<p>Orrin Mills said on Monday that it would open a second mill by 2030.</p>",
        "<p>A second mill will open by 2030, according to Orrin Mills.</p>",
        "<p>Orrin Mills is growing. The firm has promised to open a second mill.</p>",
        "<p>Orrin Mills wrote to its customers:</p><blockquote>{}.</blockquote>",
        "<blockquote>{}.<footer>Ada Voss, CEO, Orrin Mills</footer></blockquote>",
        "<p>Ada Voss leads Orrin Mills.</p><p>Host: Well?</p><p>Voss: So.</p><p>{}.</p>",
        "<p>We talked to Ada Voss, chair of Orrin Mills.</p><p><b>And next?</b></p><p>{}.</p>",
        "<p>An interview with Orrin Mills CEO Ada Voss.</p><p>Q. Next?</p><p>A. {}.</p>",
        "<p>Transcript</p><p>TOM BERG: Well?</p><p>Ada Voss (Orrin Mills): {}.</p>",
        "<p>« {} », a déclaré Ada Voss, directrice générale de Orrin Mills.</p>",
        "<p>„{}“, sagte Ada Voss, Geschäftsführerin von Orrin Mills.</p>",
    ],
)
def test_the_subject_speaks_in_the_news(body):
    assert vows(body, **NEWS)


@pytest.mark.parametrize(
    "body",
    [
        "<p>Orrin Mills will open a second mill by 2030.</p>",
        "<p>“{},” said Tom Berg, a critic of Orrin Mills.</p>",
        "<p>“{},” said Tom Berg, who leads a campaign against Orrin Mills.</p>",
        "<p>“{},” said Tom Berg, chair of the Orrin Mills Pensioners Association.</p>",
        "<p>“{},” said former Orrin Mills chief executive Tom Berg.</p>",
        "<p>“{},” Tom Berg told Orrin Mills.</p>",
        "<p>“{},” said Tom Berg, head of Orrin Mills’ rival Weir Flour.</p>",
        "<p>Orrin Mills is slow. Weir Flour is not. “{},” said its chief executive, Tom Berg.</p>",
        "<p>Weir Flour, which competes with Orrin Mills, replied. “{},” the company said.</p>",
        "<p>Ada Voss, chair of Orrin Mills, spoke. A neighbour objected. “{},” she said.</p>",
        "<p>Ada Voss, chair of Orrin Mills, spoke. Eva Lind objected. “{},” she said.</p>",
        "<p>“It is time,” said Ada Voss of Orrin Mills. Eva Lind disagreed. “{}.”</p>",
        "<p>Critics said Orrin Mills would never open a second mill.</p>",
        "<p>Orrin Mills is said to want a second mill by 2030.</p>",
        "<p>“{},” said Tom Berg, a Grain developer at Weir Flour.</p>",
        "<p>“{},” said the grain director.</p><p>Grain is dear.</p>",
        "<p>Ada Voss leads Orrin Mills.</p><p>Q: {}, you said?</p><p>A: No.</p>",
        "<p>We talked to Tom Berg, a critic of Orrin Mills.</p><p>Q: Next?</p><p>A: {}.</p>",
        "<p>Orrin Mills is slow.</p><blockquote>{}.</blockquote>",
        "<ul><li>Bag Sizes (Orrin Mills): {}.</li><li>Fixed: this.</li><li>Fixed: that.</li></ul>",
    ],
)
def test_others_speak_of_the_subject_in_the_news(body):
    assert not vows(body, **NEWS)


def test_a_quotation_comes_without_its_marks_or_attribution_and_with_its_speaker():
    body = f"<p>“{VOW},” said Ada Voss, chair of Orrin Mills. “It will grind rye.”</p>"
    assert spoken(body, **NEWS) == [(VOW, "Ada Voss"), ("It will grind rye.", "Ada Voss")]


@pytest.mark.parametrize(
    ("url", "site", "byline", "relation"),
    [
        ("https://news.orrin.example/a", "Anything", "Tom Berg", Relation.OWN),
        ("file:///notes/plan.html", "Anything", "Tom Berg", Relation.OWN),
        ("https://code.example/orrin-mills/site", "Orrin Mills", "Ada Voss", Relation.OWN),
        ("https://blogs.example/@orrinmills/a", "Blogs", "Orrin Mills", Relation.OWN),
        ("https://wire.example/a", "Wire", "Orrin Mills", Relation.AFFILIATED),
        ("https://bread.example/a", "Bread (Orrin Mills)", "Tom Berg", Relation.AFFILIATED),
        ("https://paper.example/a", "Paper", "Ada Voss, CEO of Orrin Mills", Relation.AFFILIATED),
        ("https://paper.example/orrin-mills/a", "Paper", "Tom Berg", Relation.INDEPENDENT),
        ("https://watch.example/a", "Orrin Mills Watch", "Tom Berg", Relation.INDEPENDENT),
        ("https://code.example/grain/a", "Grain for Bakers", "Tom Berg", Relation.INDEPENDENT),
    ],
)
def test_a_pages_credits_can_show_a_closer_tie_than_its_host(url, site, byline, relation):
    page = page_with(url=url, site=site, top=f"<p>By {byline}</p>")
    assert relation_of(page, ORRIN) is relation


WORDS = ["Orrin Mills", "Ada Voss", "its chair", "said", "she", "We will grind", "Q:", "A:"]
MARKS = [*'“”"‘’«»,.:?', "<p>", "<blockquote>", "</blockquote>"]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(WORDS + MARKS), max_size=25), st.sampled_from([{}, NEWS]))
def test_speech_is_in_order_and_inside_its_blocks(tokens, site):
    page = page_with("".join(f" {each}" if each in WORDS else each for each in tokens), **site)
    end = 0
    for speech in speech_of(page, ORRIN):
        assert max(end, speech.block.start) <= speech.start < speech.end <= speech.block.end
        end = speech.end
