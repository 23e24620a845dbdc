import pytest

from engines.speakers import speech_of
from method.subjects import Profile
from tests.sources.pages_for_tests import page_with

ORRIN = Profile("Orrin Mills", domains=("orrin.example",))
OURS = "We will grind rye by June."


def said(body, **parts):
    page = page_with(body, **parts)
    return " ".join(page.text[each.start : each.end] for each in speech_of(page, ORRIN))


@pytest.mark.parametrize(
    "body",
    [
        "<p>Myth: Orrin Mills will shut the weir in 2032.</p><p>Fact: {}</p>",
        "<p>Rumour 2 – We will shut the weir. It is for sale. Reality: {}</p>",
        "<h2>Myth #1: We will shut the weir</h2><p>{}</p>",
        "<h2>The claim</h2><p>Orrin Mills will shut the weir.</p><h2>Our answer</h2><p>{}</p>",
        "<table><tr><th>Myth<th>Fact<tr><td>We will shut the weir.<td>{}</table>",
        "<p>Reports that we will shut the weir in May are untrue. {}</p>",
        "<p>It is not true that we will shut the weir. {}</p>",
        "<p>Berg said, we will shut the weir in May. {}</p>",
        "<p>We will shut the weir in May, said Tom Berg, chair of Tarn Water. {}</p>",
        "<p>“We will shut the weir in May,” said Tom Berg, CEO, Tarn Water. {}</p>",
        "<p>Most economists expect the weir to shut in 2032. {}</p>",
        "<p>Members noted that market participants expected the weir to shut. {}</p>",
        "<h2>About Tarn Water</h2><p>We will shut the weir.</p><h2>About Orrin Mills</h2><p>{}</p>",
    ],
)
def test_what_the_subject_only_rebuts_or_passes_on_is_not_its_own(body):
    words = said(body.format(OURS))
    assert OURS in words
    assert "weir" not in words


@pytest.mark.parametrize(
    "sentence",
    [
        "As Ada said, we will shut the weir in May.",
        "That said, we will shut the weir in May.",
        "Our economists expect the weir to shut in May.",
        "Claims rose when we shut the weir.",
    ],
)
def test_the_subjects_own_words_that_look_like_those_are_kept(sentence):
    assert sentence in said(f"<p>{sentence}</p>")


def test_another_organisation_means_itself_by_the_company():
    body = "<p>We buy flour from Orrin Mills. The company expects to shut the weir in May.</p>"
    assert said(body, url="https://tarn.example/news", site="Tarn Bakery") == ""
