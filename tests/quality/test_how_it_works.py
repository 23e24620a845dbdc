import re

import pytest
from django.template.loader import get_template

from method import grading, sampling, scores
from method.answers import Verdict
from method.statements import Status
from tests.support.published import words


@pytest.fixture
def page(client):
    return lambda: words(client.get("/how-it-works/"))


def test_every_answer_and_status_is_explained(page):
    text = page()
    assert all(f"{answer.label} {answer.meaning}" in text for answer in Verdict)
    assert all(status.meaning in text for status in Status)


@pytest.mark.parametrize(
    "passage",
    [
        "5 true claims out of 5 score 78",
        "(2 + 4) ÷ (4 + 6) = 60%",
        "60, likely between 40 and 79.",
        "Low confidence: 6 checked claims.",
        "Low 5 to 14 Any Medium 15 to 39 30 points High 40 or more 15 points",
        "Late, but by 31 July 2023 Mostly true From 1 August 2023 Resolved false",
        "Resolved false, Resolved false, Resolved true Unresolvable",
        "the keys are model-labelled",
    ],
)
def test_the_figures_are_the_methods(page, passage):
    assert passage in page()


def test_the_page_follows_a_change_to_the_rules(page, monkeypatch):
    monkeypatch.setattr(grading, "GRACE_DAYS", 10)
    monkeypatch.setattr(scores, "PRIOR_HELD", 6)
    monkeypatch.setitem(sampling.DEPTHS, "quick", 12)
    text = page()
    assert "10 days of grace" in text
    assert "From 11 July 2023" in text
    assert "(6 + 4) ÷ (8 + 6) = 71%" in text
    assert "reads 12, with 4 places" in text


@pytest.mark.parametrize("name", ["how_it_works", "steps", "verdicts", "scores"])
def test_no_number_is_typed_into_the_template(name):
    source = get_template(f"quality/{name}.html").template.source
    assert not re.search(r"\d", re.sub(r"{{.*?}}|{%.*?%}|<.*?>", "", source))


def test_the_current_version_is_given(page):
    assert re.search(r"version \d+\.\d+\.\d+\+[0-9a-f]{8}", page())


def test_the_days_of_follow_ups_and_the_figures_for_silence_are_the_methods_own(page):
    text = page()
    assert "again on days 32, 64, 128 and so on" in text
    assert "its score would be 64 if that was kept, and 55 if not" in text
