"""The two model judges' readings of a statement of fact.

Each has a high bar, and a low one for an answer whose own words point the same way.
"""

from collections.abc import Sequence

from engines.local.judging.accounts import Account, Assertion
from engines.local.judging.bearing import is_a_yes, may_count_against, may_count_for
from engines.local.judging.figures import held_as, with_recorded_figures
from engines.local.judging.signs import LEANING, LIKELY, PLAIN, Opinion, worded
from engines.local.models import PairModel
from method.answers import Verdict

_READ_ALONE = 2
_WORDS_TOGETHER = 90

_IMPLIES, _CONTRADICTS = 0.3, 0.95
_HINTS, _HINTS_AGAINST = 0.01, 0.02
_OUTWEIGHS, _OUTWEIGHS_ALONE = 3, 10  # times

_IMPLY_TOGETHER, _DENY_TOGETHER = 0.3, 0.5
_HINT_TOGETHER = 0.01
_HINT_AGAINST = 0.005
_UNSUPPORTED = 0.01
_OUTWEIGH_TOGETHER = 5


def one_by_one(model: PairModel, claim: Assertion, accounts: Sequence[Account]) -> Opinion | None:
    """Whether any of the most telling accounts, taken alone, implies or contradicts the claim."""
    may_hold, held = may_count_for(claim, accounts), held_as(claim, accounts)
    against = [account for account in accounts if may_count_against(claim, account, accounts)]
    read = [account for account in accounts[:_READ_ALONE] if may_hold or account in against]
    pairs = [(account.premise, with_recorded_figures(claim, accounts)) for account in read]
    scored = list(zip(model.entailment(pairs), model.contradiction(pairs), read, strict=True))
    if not scored:
        return None
    yes, but, best = max(scored, key=lambda each: each[0])
    only, no, worst = max(scored, key=lambda each: each[1] * (each[2] in against))
    implied, denied = worded("implied", yes=yes, no=but), worded("contradicted", yes=only, no=no)
    no *= worst in against
    if yes >= _IMPLIES:
        return Opinion(held, PLAIN, (best,), implied) if may_hold and no < _IMPLIES else None
    if no >= _CONTRADICTS:
        return Opinion(Verdict.FALSE, PLAIN, (worst,), denied)
    if _denies(worst) and no >= max(_HINTS_AGAINST, _OUTWEIGHS_ALONE * yes):
        return Opinion(Verdict.FALSE, LIKELY, (worst,), f"{denied} {worded('with_denial')}")
    if may_hold and _agrees(claim, accounts) and yes >= max(_HINTS, no):
        return Opinion(held, LIKELY, (best,), f"{implied} {worded('with_agreement')}")
    return None


def all_together(
    reranker: PairModel, model: PairModel, claim: Assertion, accounts: Sequence[Account]
) -> Opinion | None:
    """Whether the accounts closest in meaning, read as one text, imply the claim or its denial."""
    may_hold, held = may_count_for(claim, accounts), held_as(claim, accounts)
    against = [account for account in accounts if may_count_against(claim, account, accounts)]
    if not may_hold and not against:
        return None
    read = _closest(reranker, claim, accounts)
    premise = " ".join(account.premise for account in read)
    stated = with_recorded_figures(claim, accounts)
    (yes,) = model.entailment([(premise, stated)])
    implied = worded("implied_together", yes=yes)
    if yes >= _IMPLY_TOGETHER:
        return Opinion(held, LIKELY, read, implied) if may_hold else None
    if may_hold and _agrees(claim, read) and yes >= _HINT_TOGETHER:
        return Opinion(held, LIKELY, read, f"{implied} {worded('with_agreement')}")
    if not any(account in against for account in read):
        return None
    (no,) = model.entailment([(premise, worded("denial", claim=stated))])
    denied = worded("denied_together", yes=yes, no=no)
    if no >= max(_DENY_TOGETHER, _OUTWEIGHS * yes):
        return Opinion(Verdict.FALSE, PLAIN, read, denied)
    answered = any(account.asked for account in read)
    if answered and yes < _UNSUPPORTED and no > max(_HINT_AGAINST, _OUTWEIGH_TOGETHER * yes):
        return Opinion(Verdict.FALSE, LIKELY if any(map(_denies, read)) else LEANING, read, denied)
    return None


def _closest(
    reranker: PairModel, claim: Assertion, accounts: Sequence[Account]
) -> tuple[Account, ...]:
    scores = reranker.relevance([(claim.text, account.whole) for account in accounts])
    chosen: list[Account] = []
    room = _WORDS_TOGETHER
    for _, account in sorted(zip(scores, accounts, strict=True), key=lambda pair: -pair[0]):
        length = len(account.premise.split())
        if not chosen or length <= room:
            chosen.append(account)
            room -= length
    return tuple(chosen)


def _denies(account: Account) -> bool:
    return bool(account.asked) and (account.rejects or bool(account.denies))


def _agrees(claim: Assertion, accounts: Sequence[Account]) -> bool:
    """For a claim that may hold, so that its figures, if it has any, are on record."""
    return any(is_a_yes(claim, a) or (a.asked and claim.figures) for a in accounts)
