import time
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.rules.language.figures import find_figures


def only(text):
    (mention,) = find_figures(text)
    return mention.figure


@pytest.mark.parametrize(
    ("text", "low", "high", "unit"),
    [
        ("We ran 12,480 trains.", "12480", "12480", ""),
        ("We hired three hundred and twenty-two drivers.", "322", "322", ""),
        ("We served half a million meals.", "5e5", "5e5", ""),
        ("Sales were £40m.", "40e6", "40e6", "£"),
        ("Sales were US$1.2 billion.", "1.2e9", "1.2e9", "$"),
        ("Sales were EUR 3 million.", "3e6", "3e6", "€"),
        ("Sales were 5 million euros.", "5e6", "5e6", "€"),
        ("Earnings were 85 cents a share.", "0.85", "0.85", "$"),
        ("Earnings were $(0.12) a share.", "-0.12", "-0.12", "$"),
        ("Growth was 2¾ per cent.", "2.75", "2.75", "%"),
        ("Growth was 2-1/4 percent.", "2.25", "2.25", "%"),
        ("Growth was -0.4%.", "-0.4", "-0.4", "%"),
        ("Margins widened 50 basis points.", "0.5", "0.5", "points"),
        ("Sales will be $4.1 to $4.3 billion.", "4.1e9", "4.3e9", "$"),
        ("Growth will be 2–3%.", "2", "3", "%"),
        ("Growth will be between 2 and 3 per cent.", "2", "3", "%"),
        ("Sales will be $10 billion, plus or minus $500 million.", "9.5e9", "10.5e9", "$"),
        ("Sales will be $200 million +/- 5%.", "190e6", "210e6", "$"),
        ("Growth will be in the mid-single digits.", "4", "6", "%"),
        ("Sales will be flat.", "-1", "1", "%"),
        ("Sales fell by 4%.", "-4", "-4", "%"),
        ("We saw a 4% decline.", "-4", "-4", "%"),
        ("Sales will decline 2% to 4%.", "-4", "-2", "%"),
        ("Unemployment fell to 4%.", "4", "4", "%"),
        ("Unemployment will fall below 4%.", "4", "4", "%"),
    ],
)
def test_a_figure_has_two_ends_a_sign_and_a_unit(text, low, high, unit):
    figure = only(text)
    assert (figure.low, figure.high, figure.unit) == (Decimal(low), Decimal(high), unit)


@pytest.mark.parametrize(
    ("text", "words", "ends", "is_rough"),
    [
        ("It is about 40%.", "about 40%", "both", True),
        ("It is at least 40%.", "at least 40%", "floor", False),
        ("It is 40% or more.", "40% or more", "floor", False),
        ("It is no more than 40%.", "no more than 40%", "ceiling", False),
        ("We will cut it by at least 40%.", "at least 40%", "ceiling", False),
    ],
)
def test_the_words_around_a_figure_say_how_it_binds(text, words, ends, is_rough):
    figure = only(text)
    assert (figure.words, figure.ends, figure.is_rough) == (words, ends, is_rough)


@pytest.mark.parametrize(
    "text",
    [
        "Growth went from 2% to 3%.",
        "Sales rose $2 million to $40 million.",
        "It was 2% and 3% in turn.",
    ],
)
def test_a_move_from_one_figure_to_another_is_no_range(text):
    assert [each.figure.low == each.figure.high for each in find_figures(text)] == [True, True]


@pytest.mark.parametrize("text", ["It opened on 4 May 2021.", "See Q3.", "Get version 1.2.3."])
def test_dates_and_labels_are_no_figures(text):
    assert find_figures(text) == ()


_PIECES = (
    "0|1|7|12|2021|1,000|3.5|1/2|½|-|–|(|)|$|£|%|.|,| | | |to|and|between|from|about|million|bn|"
    "per cent|points|cents|fell by|+/-|plus or minus|high|low-|single digits|teens|flat|half a|one"
)


@settings(derandomize=True, deadline=None, max_examples=400)
@given(
    st.lists(st.sampled_from(_PIECES.split("|")) | st.characters(), max_size=12),
    st.sampled_from(["", " "]),
)
def test_any_text_gives_figures_that_lie_in_it_and_run_from_low_to_high(pieces, gap):
    text = gap.join(pieces)
    for found in find_figures(text):
        assert 0 <= found.start < found.end <= len(text)
        assert found.figure.words in text
        assert found.figure.low <= found.figure.high


@pytest.mark.parametrize("run", ["7", "7,", "7.", "7 ", "777,", "7-"])
def test_the_work_on_a_long_run_of_digits_grows_with_its_length(run):
    def spent(count):
        began = time.process_time()
        find_figures.__wrapped__(f"It was {run * count} in all.")
        return time.process_time() - began

    spent(1)  # the patterns are compiled on first use
    assert spent(4000) < 24 * spent(500) + 0.05  # a square would give 64
