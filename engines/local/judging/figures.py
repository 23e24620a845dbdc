"""A statement's figures beside those in the accounts of it, compared by the method's rule."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from engines.local.judging.accounts import Account, Assertion
from engines.rules.language.numbers import Quantity, find_quantities, find_values
from method import grading
from method.answers import Verdict
from method.grading import Bound

_FARTHEST = 2  # times the figure: any large number beats "more than 40", but few are its record


@dataclass(frozen=True)
class Comparison:
    claimed: Quantity
    recorded: str
    verdict: Verdict
    account: Account


def agreeing_figures(claim: Assertion, accounts: Sequence[Account]) -> list[Comparison]:
    """For each of the claim's figures that an account bears out, the nearest that does."""
    agreeing = []
    for figure in claim.figures:
        near = [
            (abs(value - figure.value), Comparison(figure, words, verdict, account))
            for account in accounts
            for value, words in find_values(account.told).items()
            if figure.value / _FARTHEST <= value <= figure.value * _FARTHEST
            and (verdict := _grade(figure, value)) is not Verdict.FALSE
        ]
        agreeing += [min(near, key=lambda pair: pair[0])[1]] if near else []
    return agreeing


def other_figure(claim: Assertion, account: Account) -> Comparison | None:
    """The account's only figure for what the claim counts, if it is far from the claim's."""
    for figure in claim.figures:
        alike = [q for q in find_quantities(account.told) if q.measures_same_as(figure)]
        if len(alike) != 1 or alike[0].bound in (Bound.AT_LEAST, Bound.AT_MOST):
            continue
        if _grade(figure, alike[0].value) is Verdict.FALSE:
            return Comparison(figure, alike[0].text, Verdict.FALSE, account)
    return None


def with_recorded_figures(claim: Assertion, accounts: Sequence[Account]) -> str:
    """The claim for a model to read, which would take 1,196,400 to contradict 1.2 million."""
    text = claim.text
    for found in reversed(agreeing_figures(claim, accounts)):
        figure = found.claimed
        if figure.value not in find_values(found.recorded):
            text = text[: figure.start] + found.recorded + text[figure.start + len(figure.figure) :]
    return text


def held_as(claim: Assertion, accounts: Sequence[Account]) -> Verdict:
    """A claim that holds is only mostly true if a figure is a little off."""
    verdicts = {found.verdict for found in agreeing_figures(claim, accounts)}
    return Verdict.MOSTLY_TRUE if Verdict.MOSTLY_TRUE in verdicts else Verdict.TRUE


def _grade(figure: Quantity, recorded: Decimal) -> Verdict:
    return grading.grade_number(claimed=figure.value, recorded=recorded, bound=figure.bound)
