from dataclasses import replace
from datetime import date

import pytest

from engines.hosted.findings import Finding, grade_finding
from engines.hosted.replies import Fault
from engines.hosted.times import due_date
from method.statements import Kind
from tests.engines.hosted.cases import passage, question


def graded(words, value):
    claim = question("We carried 1,200 cars in 2020.", Kind.FACTUAL, due=None)
    record = replace(passage(f"Es waren {words}."), language="de")
    figures = {"claimed_words": "1,200", "claimed": "1200", "bound": "exact"}
    figures |= {"recorded_words": words, "recorded": value}
    finding = Finding(outcome="measured", evidence=[1], when="2020", figures=figures)
    return grade_finding(finding, claim, [record]).grade.verdict


def test_a_figure_is_taken_as_its_own_language_writes_it():
    assert graded("1.200 Autos", "1200") == graded("1,2 Tsd. Autos", "1.2 thousand") == "true"
    assert graded("mehr als 500 Autos", "500") == "unresolvable"


@pytest.mark.parametrize(
    ("words", "value"), [("1.200 Autos", "1.200"), ("3,5 %", "3,5"), ("2 Billionen", "2 billion")]
)
def test_a_figure_read_the_english_way_is_refused(words, value):
    with pytest.raises(Fault, match="English way"):
        graded(words, value)


@pytest.mark.parametrize(
    ("words", "due"), [("bis Mitte 2024", date(2024, 8, 31)), ("début 2024", date(2024, 3, 31))]
)
def test_a_deadline_left_in_the_pages_language_is_read(words, due):
    assert due_date(words, date(2021, 2, 10), page_text=words) == due
