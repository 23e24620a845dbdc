import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from method.quotes import LONGEST_QUOTE, Span, fold, locate

ALPHABET = "ab1.,% \n\u00a0\u00ad’'—-ﬁ"


@pytest.mark.parametrize(
    ("quote", "wording"),
    [
        ("We will open it.", "We will open it."),
        ("We will open it.", "We\u00a0will \r\n open\tit."),
        ('We\'ll call it "Tern".', "We’ll call it “Tern”."),
        ("It runs 2020-2024.", "It runs 2020–2024."),
        ("A new timetable.", "A new time\u00adtable."),
        ("The final offer.", "The ﬁnal oﬀer."),
    ],
)
def test_typography_is_forgiven_and_the_span_holds_the_pages_own_words(quote, wording):
    text = f"Before. {wording} After."
    span = locate(quote, text)
    assert text[span.start : span.end] == wording


@pytest.mark.parametrize(
    ("quote", "text"),
    [
        ("Output rose 40% last year.", "Output rose 90% last year."),
        ("we will open it.", "We will open it."),
        ("The cafe opens.", "The café opens."),
        ("We will open it.", "We will not open it."),
        ("We will … in May.", "We will open it in May."),
        ("40% of homes", "140% of homes"),
        ("5 million", "2.5 million"),
        ("We serve 12", "We serve 12,000"),
        ("able to deliver", "unable to deliver"),
        ("10²", "102"),
        ("", "Anything."),
        (" \n", "Any thing."),
    ],
)
def test_anything_else_fails_to_verify(quote, text):
    assert locate(quote, text) is None


def test_a_quote_may_be_as_long_as_the_limit_and_no_longer():
    longest = "x" * LONGEST_QUOTE
    assert locate(longest, longest) == Span(0, 700)
    assert locate(longest + "x", longest + "x") is None


def test_of_several_matches_the_nearest_is_taken():
    assert locate("Soon.", "Soon. Not yet. Soon.", near=13) == Span(15, 20)


@settings(derandomize=True)
@given(st.text(ALPHABET, max_size=30), st.data())
def test_what_is_found_reads_the_same_as_the_quote(text, data):
    start = data.draw(st.integers(0, len(text)))
    quote = text[start : data.draw(st.integers(start, len(text)))]
    span = locate(quote, text, near=data.draw(st.integers(0, len(text))))
    assert span is None or fold(text[span.start : span.end]) == fold(quote)


@settings(derandomize=True)
@given(st.text(ALPHABET, max_size=20).filter(fold))
def test_words_that_stand_in_the_text_are_always_found(words):
    assert locate(fold(words), f"Start {words} end") is not None
