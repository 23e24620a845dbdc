from datetime import date

import pytest

from engines.hosted.amounts import Amount, figure_of
from engines.hosted.replies import Fault
from engines.hosted.times import due_date
from tests.support.chat import amount


def read(words, value):
    return figure_of(Amount(**amount(words, value)), f"Es waren {words}.", "de")


def test_a_figure_is_taken_as_its_own_language_writes_it():
    assert read("1.200 Autos", "1200").low == read("1,2 Tsd. Autos", "1.2 thousand").low == 1200
    assert read("mehr als 500 Autos", "500").ends == "floor"


@pytest.mark.parametrize(
    ("words", "value"), [("1.200 Autos", "1.200"), ("3,5 %", "3,5"), ("2 Billionen", "2 billion")]
)
def test_a_figure_read_the_english_way_is_refused(words, value):
    with pytest.raises(Fault, match="English way"):
        read(words, value)


@pytest.mark.parametrize(
    ("words", "due"), [("bis Mitte 2024", date(2024, 8, 31)), ("début 2024", date(2024, 3, 31))]
)
def test_a_deadline_left_in_the_pages_language_is_read(words, due):
    assert due_date(words, date(2021, 2, 10), page_text=words) == due
