import random
import re
from dataclasses import replace
from decimal import Decimal

import pytest

from method.answers import GRADED, Verdict
from method.criteria import criteria
from method.outcomes import grade
from method.terms import Stage
from tests.method.cases import EVENT, EVERY, FACT, PARTS, STATE, TARGET, drawn, measure, read


@pytest.mark.parametrize("terms", EVERY)
def test_each_graded_answer_has_a_criterion_of_its_own(terms):
    written = criteria(terms)
    assert tuple(written) == GRADED
    assert len(set(written.values())) == len(GRADED)
    assert terms.thing in written[Verdict.TRUE]


@pytest.mark.parametrize(
    ("terms", "answer", "words"),
    [
        (EVENT, "true", "by 30 June 2021. A trial is not enough."),
        (replace(EVENT, stage=Stage.TRIAL), "true", "The trial stage is enough."),
        (EVENT, "mostly_true", "after 30 June 2021, and by 31 July 2021"),
        (EVENT, "false", "put off past 31 July 2021"),
        (STATE, "false", "more than 31 days before 30 June 2021"),
        (FACT, "true", "in 2019"),
        (PARTS, "mixed", "“the quay” and “the ramp”"),
        (TARGET, "true", "by 30 June 2021 is 980 or more"),
        (TARGET, "false", "put off past 31 July 2021"),
        (measure("<2E9"), "true", "in 2021 is 2.04 billion or less"),
        (measure("2%"), "mostly_true", "within 0.2 of a point"),
        (
            replace(TARGET, basis="adjusted", baseline="2019"),
            "true",
            "adjusted, measured from 2019",
        ),
    ],
)
def test_the_criteria_spell_out_the_terms(terms, answer, words):
    assert words in criteria(terms)[Verdict(answer)]


@pytest.mark.parametrize("terms", EVERY)
def test_an_answer_that_the_criteria_rule_out_is_never_given(terms):
    ruled_out = {answer for answer, text in criteria(terms).items() if "can’t be given" in text}
    assert not ruled_out & {grade(terms, readings).verdict for readings in drawn(terms)}


@pytest.mark.parametrize("rough", ["", "~"])
def test_the_bands_in_the_criteria_are_those_that_are_graded(rough):
    dice = random.Random(15)
    for _ in range(200):
        low = Decimal(dice.randint(101, 999)).scaleb(dice.randint(-4, 2)) * dice.choice((1, -1))
        terms = measure(f"{rough}{low}..{low + abs(low) * dice.choice((0, 0, Decimal('0.5')))}")
        for answer in (Verdict.TRUE, Verdict.MOSTLY_TRUE):
            band = re.search(r"from (\S+) to (\S*\d)", criteria(terms)[answer]).groups()
            for end, inwards in zip(band, (1, -1), strict=True):
                edge = Decimal(end.replace(",", ""))
                step = inwards * abs(edge) / 150  # more than the edge was rounded by
                inside, outside = (
                    grade(terms, read(f"figure 2022-02-01 2021 {value}")).verdict
                    for value in (edge + step, edge - step)
                )
                assert inside.worth >= answer.worth > outside.worth, (terms.figure, end)
