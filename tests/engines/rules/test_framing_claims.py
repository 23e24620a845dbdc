"""What the test and the judges take a claim to be about."""

import pytest
from engines.local.judging.hypotheses import deed_hypothesis, thing_hypothesis
from engines.local.judging.looks import look_at
from engines.rules.reading.framing import frames_of

from tests.engines.cases import passage, question


@pytest.mark.parametrize(
    ("text", "deed"),
    [
        ("Over the winter we also built the Keld Shed.", "built the Keld Shed"),
        ("Sheds: we built the Keld Shed.", "built the Keld Shed"),
        ("We built the Keld Shed and we are glad of it.", "built the Keld Shed"),
        ("After 18 months of work we built the Keld Shed.", "built the Keld Shed"),
        ("Last week we kicked off the Keld Forum.", "launched the Keld Forum"),
        ("In version 2.1 we added seat maps.", "added seat maps in version 2.1"),
        ("We are proud to announce a new version of Tixel, 2.1.", "announced Tixel 2.1"),
        ("The signals team installed the Keld Gantry.", "installed the Keld Gantry"),
    ],
)
def test_a_deed_is_found_among_the_words_around_it(text, deed):
    (frame,) = frames_of(question(text))
    assert (frame.said(), frame.quantity) == (f"Orrery Rail {deed}", None)


def test_a_year_before_a_plural_is_no_amount():
    (frame,) = frames_of(question("Our 2020 accounts show 8,000 bicycles."))
    assert frame.quantity.value == 8000


def test_a_comma_in_a_number_does_not_end_an_aside():
    (frame,) = frames_of(question("We run 40 trains, which carry 8,000 bicycles."))
    assert frame.quantity.text == "40 trains"


def test_the_due_date_belongs_to_the_step_that_it_follows():
    asked = question("The Keld Flyer will be tested, after which it is launched on 4 October.")
    assert frames_of(asked)[0].said() == "The Keld Flyer was launched"


def test_a_date_from_a_heading_is_for_the_first_clause():
    asked = question("<h2>By 2023</h2><ul><li>Solar roof at Keld, but no batteries</li></ul>")
    assert frames_of(asked)[0].rest == "Solar roof at Keld"


def test_a_model_is_not_asked_about_a_phrase_without_its_noun():
    (frame,) = frames_of(question("We opened a stretch of the Keld Valley Greenway."))
    look = look_at(frame, passage("Orrery opened the Keld Valley Greenway.", "2021-03-11"))
    assert deed_hypothesis(frame, look) == "Orrery opened a stretch of the Keld Valley Greenway."


def test_a_model_is_not_asked_about_an_adjective_that_the_passage_leaves_out():
    (frame,) = frames_of(question("We opened the low-level Keld Valley Halt."))
    look = look_at(frame, passage("Orrery opened the Keld Valley Halt.", "2021-03-11"))
    assert deed_hypothesis(frame, look) == "Orrery opened the Keld Valley Halt."


def test_a_trial_is_asked_about_as_a_trial():
    (frame,) = frames_of(question("We will run battery trains on all lines by June 2022."))
    look = look_at(frame, passage("Orrery began a trial of battery trains.", "2022-05-09"))
    assert thing_hypothesis(frame, look, "there_is") == "There was a test of battery trains."
