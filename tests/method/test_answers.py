import pytest

from method.answers import GRADED, Side, Verdict


@pytest.mark.parametrize(
    ("code", "label", "worth", "side"),
    [
        ("true", "Resolved true", 1, Side.HELD),
        ("mostly_true", "Mostly true", 0.75, Side.HELD),
        ("mixed", "Mixed", 0.5, Side.MIXED),
        ("mostly_false", "Mostly false", 0.25, Side.FAILED),
        ("false", "Resolved false", 0, Side.FAILED),
        ("unresolvable", "Unresolvable", None, None),
    ],
)
def test_each_answer_has_its_label_value_and_side(code, label, worth, side):
    verdict = Verdict(code)
    assert (verdict.label, verdict.worth, verdict.side) == (label, worth, side)


def test_five_of_the_six_answers_are_graded_from_best_to_worst():
    assert len(Verdict) == 6
    assert [verdict.worth for verdict in GRADED] == [1, 0.75, 0.5, 0.25, 0]


def test_no_two_answers_are_explained_alike():
    assert len({verdict.meaning for verdict in Verdict}) == len(Verdict)
