import random
from contextlib import suppress

import pytest

from engines.speakers import is_sure_record, speech_of
from method.subjects import Profile
from sources.files import read_document
from sources.pages import Medium, place_of
from sources.web import UnreadablePage
from tests.support.speech import srt, subtitled

ACME = Profile("Acme Looms", domains=("acme.example",))
CLEAN = srt("Our café sold 40 looms. We will", "open a mill\nin 2031.")
VTT = """WEBVTT

STYLE
::cue { color: red }

first
00:00.000 --> 00:04.000 align:start
[music] Our caf&eacute; sold <b>40</b> looms. We will

NOTE not spoken

00:04.000 --> 00:08.000
{\\an8}open a mill in 2031. (applause)
"""


def second_of(page, words):
    return place_of(page.text.index(words), page.medium, page.marks).seconds


def said(page):
    return [(page.text[each.start : each.end], each.speaker) for each in speech_of(page, ACME)]


@pytest.mark.parametrize(
    "raw",
    [
        CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode("cp1252"),
        CLEAN.replace("\n\n", "\n").encode("utf-16"),
        CLEAN.replace("\n", "\n\n").encode(),
        VTT.encode(),
    ],
)
def test_subtitles_read_the_same_however_they_were_saved(raw):
    page = read_document(raw, url="file:///talk")
    assert page.text == "Our café sold 40 looms. We will open a mill in 2031."
    assert (page.medium, second_of(page, "We"), second_of(page, "open")) == (Medium.SUBTITLES, 0, 4)


def test_rolling_captions_are_said_once_and_bare_ones_are_a_machines():
    page = subtitled("we will open", "we will open\na new mill", "a new mill\nin 2031")
    assert (page.text, page.medium) == ("We will open a new mill in 2031.", Medium.TRANSCRIPT)
    assert second_of(page, "in 2031") == 8


def test_times_stay_right_when_a_private_sentence_is_dropped():
    page = subtitled("Sales rose. My wife was", "diagnosed with cancer. We sold", "40 looms.")
    assert page.text == "Sales rose.\nWe sold 40 looms."
    assert (second_of(page, "We"), second_of(page, "40")) == (4, 8)


def test_a_paragraph_ends_where_the_topic_changes():
    mills = [f"The mill weaves woollen cloth on loom {n}." for n in "ABCD"]
    vans = [f"Electric vans deliver parcels along route {n}." for n in range(4)]
    mills = [each.replace(".", " daily.") for each in mills]
    assert subtitled(*mills, *vans).text == " ".join(mills) + "\n" + " ".join(vans)


def test_on_a_call_only_the_subjects_people_count():
    page = subtitled(
        "OPERATOR: We will begin at noon.",
        "Jane Roe, CFO, Acme Looms: We sold 40 looms.",
        "Tom Berg, Analyst, Big Bank: You will sell 90.",
        ">> ROE: We will sell 50.",
        ">> We doubt it.",
        "<v Ann Lee>We make vans.",
    )
    assert said(page) == [("We sold 40 looms.", "Jane Roe"), ("We will sell 50.", "Jane Roe")]


def test_a_speaker_may_be_introduced_in_words():
    page = subtitled(
        "<v Host>With me is Jane Roe, chief executive of Acme Looms.", "<v\xa0Jane Roe>We sold 40."
    )
    assert said(page) == [("We sold 40.", "Jane Roe")]


def test_with_no_names_the_speaker_is_assumed_but_not_for_a_callers_question():
    page = subtitled(
        "Note: we sold 40 looms.", "Our next question comes from Tom Berg.", "You lost 9. Why?"
    )
    assert said(page) == [("Note: we sold 40 looms.", "")]


def test_neither_a_guess_at_the_speaker_nor_a_machine_is_a_sure_record():
    own, other = "https://acme.example/a.srt", "https://paper.example/a.srt"
    assert is_sure_record(subtitled("We sold 40.", url=own), ACME)
    assert is_sure_record(subtitled("Jane Roe, CFO, Acme Looms: We sold 40.", url=other), ACME)
    assert not is_sure_record(subtitled("We sold 40.", url=other), ACME)
    assert not is_sure_record(subtitled("we sold 40", url=own), ACME)


def test_more_speakers_than_the_limit_are_refused():
    with pytest.raises(UnreadablePage, match="200 speakers"):
        subtitled(*(f"<v Guest {n}>Hello." for n in range(201)))


def test_mangled_subtitles_give_a_page_with_sound_marks_or_a_clear_error():
    chance, read = random.Random(7), 0
    bits = [
        *"\n\r<>[]():-.?♪ß\0",
        ">> ",
        "<v ",
        "<v A>",
        "<v  >",
        "ROE: ",
        "&#",
        "-->",
        " my wife ",
    ]
    for _ in range(400):
        text = chance.choice([CLEAN, VTT])
        for _ in range(chance.randint(1, 12)):
            at = chance.randrange(len(text) + 1)
            text = text[:at] + chance.choice(bits) + text[at + chance.choice([0, 0, 1, 9]) :]
        with suppress(UnreadablePage):
            page = read_document(text.encode(), url="file:///talk")
            assert list(page.marks) == sorted(page.marks)
            assert all(0 <= offset < len(page.text) for offset, _ in page.marks)
            assert all(each.start < each.end <= each.block.end for each in speech_of(page, ACME))
            read += page.medium.is_spoken
    assert read > 100
