from datetime import date

import pytest

from engines.origins import is_copy
from sources.pages import Page

BOILERPLATE = " ".join(
    f"Risk {'abcdefghij'[n % 10]}{'klmnopqrst'[n // 10]} remains." for n in range(99)
)


def page(path, title, first_figure=100, published=None, extra=""):
    figures = " ".join(
        f"Line {word} sold {first_figure + n} sacks." for n, word in enumerate("ABCDEF")
    )
    text = f"{title}\n{figures}\n{BOILERPLATE}{extra}"
    return Page(f"https://{path}", path, title, text, (), published=published)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Annual Report 2031", "Annual Report 2032"),
        ("Minutes of the board, 4 May 2031", "Minutes of the board, 4 June 2031"),
        ("Q1 2031 results", "Q2 2031 results"),
    ],
)
def test_the_next_in_a_series_is_no_copy_however_much_it_shares(one, other):
    assert not is_copy(page("mill.example/a", one), page("mill.example/b", other))


def test_new_figures_under_the_same_title_are_a_new_text():
    first = page("mill.example/a", "Trading update", 100, date(2031, 5, 4))
    assert not is_copy(first, page("mill.example/b", "Trading update", 200, date(2031, 6, 4)))


@pytest.mark.parametrize(
    "title", ["Q1 2031 results", "First quarter 2031 results", "Mill sells 600"]
)
def test_a_later_reprint_with_a_note_of_its_own_is_still_a_copy(title):
    first = page("mill.example/a", "Q1 2031 results", published=date(2031, 5, 4))
    note = " Reprinted on 9 August 2031 for our 4,000 readers in 12 towns."
    assert is_copy(page("paper.example/b", title, published=date(2031, 8, 9), extra=note), first)
