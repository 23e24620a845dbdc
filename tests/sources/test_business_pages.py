from datetime import date

import pytest

from engines.rules.language.dates import find_dates
from engines.rules.language.sentences import every_sentence
from sources.plain import read_plain
from sources.sentences import sentences_in
from tests.sources.pages_for_tests import lines_of, page_with

VOW = "We will open a second mill by May 2033."


def plain(text):
    return read_plain(text.encode(), url="file:///note.txt")


@pytest.mark.parametrize(
    "body",
    [
        '<button aria-expanded="false" aria-controls="x">More</button><div id="x" hidden>{}</div>',
        '<div role="tabpanel" style="display: none" aria-hidden="true">{}</div>',
        '<div class="accordion-body hidden">{}</div>',
    ],
)
def test_text_that_a_reader_can_unfold_is_read(body):
    assert VOW in lines_of(body.format(f"<p>{VOW}</p>"))


def test_a_paragraph_that_only_screen_readers_skip_is_read_once():
    skipped = f'<p aria-hidden="true">{VOW}</p>'
    assert lines_of(skipped) == lines_of(f"<p>{VOW}</p>{skipped}") == [VOW]


def test_a_footnotes_spoken_label_does_not_hide_its_mark():
    link = '<a href="#fn2"><span class="sr-only">Footnote </span>2</a>'
    assert lines_of(f"<p>We ground 70{link} tonnes.</p>") == ["We ground 70 tonnes."]


def test_an_abbreviation_in_an_address_ends_no_sentence():
    text = "We move to Mill Blvd. North in May. The shop stays on Corn Sq. We like it."
    assert len(sentences_in(text)) == 3


@pytest.mark.parametrize(
    "line",
    [
        "TARNWICK, Calif., April 27, 2031",
        "TARNWICK, Calif., April 27, 2031 –",
        "Tarnwick, 27 April 2031.",
        "Tarnwick upon Weir, 27 April 2031",
        "TARNWICK, April 27, 2031 /Newswire/ --",
        "TARNWICK, Calif.--(MILL WIRE)--Apr. 27, 2031-- Orrin Mills has news.",
        "For immediate release: 27 April 2031",
        "27 April 2031",
    ],
)
def test_a_dateline_dates_the_page(line):
    assert page_with(top=f"<p>{line}</p>").published == date(2031, 4, 27)
    assert plain(f"News from the mill\n\n{line}\n\n{VOW}").published == date(2031, 4, 27)


@pytest.mark.parametrize(
    ("cover", "earliest"),
    [
        ("Annual Report 2031", date(2031, 12, 31)),
        ("Annual Report 2031\n\nFor the year ended 31 March 2031", date(2031, 3, 31)),
        ("Fiscal 2031 Annual Report", None),
        ("Plan for 2031", None),
    ],
)
def test_an_undated_report_is_no_earlier_than_the_end_of_its_year(cover, earliest):
    page = plain(f"{cover}\n\n{VOW}")
    assert (page.published, page.earliest) == (None, earliest)
    assert page.is_out_by(date(2031, 3, 1)) is (earliest is None)


@pytest.mark.parametrize("words", ["this year", "next year", "by December", "in Q4"])
def test_a_yearly_report_promises_nothing_for_the_year_that_is_over(words):
    sentence = every_sentence(plain(f"Annual Report 2031\n\nWe will open a mill {words}."))[-1]
    (mention,) = find_dates(sentence.text, sentence.dated, ahead=True)
    assert mention.period.last == date(2032, 12, 31)
