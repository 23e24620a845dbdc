import pytest

from engines.speakers import speech_of
from method.subjects import Profile
from sources.plain import read_plain
from tests.sources.pages_for_tests import page_with

ORRIN = Profile("Orrin Mills", domains=("orrin.example",))
OWN, ELSEWHERE = "https://orrin.example/call", "https://transcripts.example/story"
TITLE = "Orrin Mills Q2 2031 Earnings Call"
SEAT = "Tarn Securities Co., Ltd., Research Division - MD and Senior " + "Food, " * 15 + "Analyst"
LAYOUTS = {
    "name, firm, title": ("Ada Voss, Orrin Mills - CEO\n", f"Tom J. Berg, {SEAT}\n"),
    "dashes": ("Ada Voss - Orrin Mills - CEO\n", "Tom Berg - Tarn Securities - Director\n"),
    "no firm": ("Ada Voss -- Chief Executive Officer\n", "Tom Berg -- Tarn Bank -- Analyst\n"),
    "colon": ("Ada Voss: ", "Tom Berg: "),
    "colon and post": ("Ada Voss, Chief Executive: ", "Tom Berg, Tarn Securities: "),
    "brackets": ("Ada Voss (CEO): ", "Tom Berg (Tarn Securities): "),
    "name alone": ("Ada Voss\n", "Tom Berg\n"),
    "capitals": ("ADA VOSS: ", "TOM BERG: "),
    "post below": ("Ada Voss\nChief Executive, Orrin Mills\n", "Tom Berg\nAnalyst, Tarn Bank\n"),
    "letters": ("A - Ada Voss\n", "Q - Tom Berg\n"),
}


def call(host, analyst):
    operator = "Operator\n" if host.endswith("\n") else "Operator: "
    return (
        f"{operator}Welcome to the call, which will end with a question-and-answer session.\n"
        f"{host}We will open a second mill by May 2033.\n"
        f"{operator}Our first question comes from Tom Berg.\n"
        f"{analyst}We expect your margin to halve in 2032.\n"
        f"{host}We will keep the margin at 9%.\n"
        f"{analyst}We will cut our rating, then."
    )


def said(page):
    words = (page.text[each.start : each.end] for each in speech_of(page, ORRIN))
    return [text for text in words if text.startswith(("We", "Our"))]


def as_html(text, **parts):
    return page_with("".join(f"<p>{line}</p>" for line in text.split("\n")), **parts)


HOSTS_WORDS = ["We will open a second mill by May 2033.", "We will keep the margin at 9%."]


@pytest.mark.parametrize("url", [OWN, ELSEWHERE])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_only_the_executives_speak_for_the_subject_on_its_call(layout, url):
    page = as_html(call(*LAYOUTS[layout]), title=TITLE, url=url, site="Calls")
    assert said(page) == HOSTS_WORDS


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_call_in_plain_text_is_read_the_same(layout):
    page = read_plain(f"{TITLE}\n\n{call(*LAYOUTS[layout])}".encode(), url=OWN)
    assert said(page) == HOSTS_WORDS


def test_the_lists_of_participants_place_those_whom_nobody_calls_on():
    text = (
        "Company Participants\nAda Voss - Milling\nConference Call Participants\nTom Berg - Tarn\n"
        "Presentation\nAda Voss\nWe will open a second mill.\nTom Berg\nWe doubt that."
    )
    assert said(as_html(text, title=TITLE)) == ["We will open a second mill."]


def test_another_firms_executives_do_not_speak_for_the_subject():
    text = call(*LAYOUTS["no firm"]) + " Orrin Mills is ahead."
    assert said(as_html(text, title="Weir Foods Q2 Earnings Call", url=ELSEWHERE, site="X")) == []
