import re

import pytest
from django.template import Context, Template

from method.answers import Verdict


def drawn(answer):
    return Template("{% load verdicts %}{% verdict answer %}").render(Context({"answer": answer}))


@pytest.mark.parametrize(
    ("answer", "ends_at"),
    [("true", (12, 2)), ("mostly_true", (2, 12)), ("mixed", (12, 22)), ("mostly_false", (22, 12))],
)
def test_the_circle_is_filled_clockwise_from_the_top_by_the_answers_value(answer, ends_at):
    end = re.search(r'd="M12 12V2A.* 0 0 1 (\S+) (\S+)Z"', drawn(answer)).groups()
    assert tuple(map(float, end)) == ends_at


def test_unresolvable_cannot_pass_for_false():
    assert "<path" not in drawn("false")
    assert "dashed" not in drawn("false")
    assert "dashed" in drawn("unresolvable")


@pytest.mark.parametrize("answer", Verdict)
def test_the_label_is_always_beside_the_circle(answer):
    assert f"<span>{answer.label}</span>" in drawn(answer.value)
