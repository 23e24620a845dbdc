from datetime import date
from decimal import Decimal

import pytest

from method import periods
from method.timelines import Move, Terms, move_between

MAY, JUNE, YEAR = (periods.months(2031, *span) for span in ((5, 5), (6, 6), (1, 12)))
FEW, MANY = Decimal(30), Decimal(50)


@pytest.mark.parametrize(
    ("earlier", "later", "move"),
    [
        (Terms(MAY), Terms(MAY), Move.RESTATED),
        (Terms(MAY), Terms(JUNE), Move.PUT_OFF),
        (Terms(JUNE), Terms(MAY), Move.BROUGHT_FORWARD),
        (Terms(YEAR), Terms(MAY), Move.RESTATED),
        (Terms(MAY), Terms(YEAR), Move.RESTATED),
        (Terms(MAY), Terms(periods.day(date(2031, 6, 1))), Move.PUT_OFF),
        (Terms(YEAR), Terms(periods.months(2031, 7, 18)), Move.PUT_OFF),
        (Terms(MAY), Terms(), Move.RESTATED),
        (Terms(MAY, MANY), Terms(MAY, FEW), Move.WEAKENED),
        (Terms(MAY, FEW), Terms(MAY, MANY), Move.RESTATED),
        (Terms(MAY, MANY), Terms(JUNE, FEW), Move.WEAKENED),
        (Terms(MAY, FEW, is_ceiling=True), Terms(MAY, MANY, is_ceiling=True), Move.WEAKENED),
        (Terms(MAY, MANY, is_ceiling=True), Terms(MAY, FEW, is_ceiling=True), Move.RESTATED),
        (Terms(MAY), Terms(JUNE, is_early_stage=True), Move.WEAKENED),
        (Terms(MAY, is_early_stage=True), Terms(JUNE, is_early_stage=True), Move.PUT_OFF),
        (Terms(MAY, firm=True), Terms(MAY, firm=False), Move.WEAKENED),
        (Terms(MAY, firm=True), Terms(MAY, firm=None), Move.RESTATED),
        (Terms(MAY, firm=None), Terms(MAY, firm=False), Move.RESTATED),
        (Terms(MAY, firm=False), Terms(MAY, firm=True), Move.RESTATED),
        (Terms(MAY, firm=True), Terms(JUNE, firm=False), Move.PUT_OFF),
    ],
)
def test_the_move_follows_from_dates_amounts_and_hedges(earlier, later, move):
    assert move_between(earlier, later) is move
