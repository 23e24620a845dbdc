"""The rule judge's reading of a statement of fact: yes and no, denials, figures, shared words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from engines.local.judging.accounts import Account, Assertion, terms_of
from engines.local.judging.bearing import is_a_yes, may_count_against, may_count_for
from engines.local.judging.figures import agreeing_figures, held_as, other_figure
from engines.rules.language.lexicon import has, pattern, table
from engines.rules.language.terms import tokens
from method.answers import Verdict

PLAIN, LIKELY, LEANING = 0.95, 0.85, 0.75  # a vote's confidence
_ASKS_THE_CLAIM = 0.6
_ASKS_FOR_THE_FIGURE = 0.75
_SAME_MATTER = 0.3
_SAME_WORDS = 0.75
_NEAREST = 2


@dataclass(frozen=True)
class Opinion:
    """One judge's view of a whole statement. `reason` has `{cite}` for the accounts."""

    verdict: Verdict
    confidence: float
    accounts: tuple[Account, ...]
    reason: str


def worded(name: str, **fields: object) -> str:
    return table("account_reasons")[name].format(cite="{cite}", **fields)


def by_wording(claim: Assertion, accounts: Sequence[Account]) -> Opinion | None:
    """The plainest sign decides."""
    against = [account for account in accounts if may_count_against(claim, account, accounts)]
    signs = chain(
        _rejections(claim, against),
        _agreements(claim, accounts),
        _differences(claim, against, accounts),
        _restatements(claim, accounts),
    )
    return next(signs, None)


def _rejections(claim: Assertion, against: Sequence[Account]) -> Iterator[Opinion]:
    for account in against:
        if account.debunks:
            yield _sign(claim, Verdict.FALSE, PLAIN, account, "debunked", words=account.debunks)
    denies = has("negation", claim.text)
    for account in against:
        share, alike = claim.share_in(account.asked), denies == has("negation", account.asked)
        if account.reply is False and share and (alike or share < _ASKS_THE_CLAIM):
            sure = PLAIN if share >= _SAME_MATTER else LIKELY
            yield _sign(claim, Verdict.FALSE, sure, account, "answered_no")
        if account.reply and denies and not alike and share >= _ASKS_THE_CLAIM:
            yield _sign(claim, Verdict.FALSE, LIKELY, account, "answered_against")


def _agreements(claim: Assertion, accounts: Sequence[Account]) -> Iterator[Opinion]:
    held = held_as(claim, accounts)
    for same in agreeing_figures(claim, accounts) if may_count_for(claim, accounts) else ():
        figures = {"claimed": same.claimed.text, "recorded": same.recorded}
        yield _sign(claim, held, LIKELY, same.account, "same_figure", **figures)
    for account in accounts:
        if is_a_yes(claim, account):
            yield _sign(claim, held, LIKELY, account, "answered_yes")


def _differences(
    claim: Assertion, against: Sequence[Account], accounts: Sequence[Account]
) -> Iterator[Opinion]:
    denial = pattern("negation").search(claim.text)
    for account in against[:_NEAREST]:
        if account.denies and not denial:
            yield _sign(claim, Verdict.FALSE, LEANING, account, "negated", words=account.denies)
        other = other_figure(claim, account)
        if other and claim.share_in(account.asked) >= _ASKS_FOR_THE_FIGURE:
            figures = {"claimed": other.claimed.text, "recorded": other.recorded}
            yield _sign(claim, Verdict.FALSE, LEANING, account, "other_figure", **figures)
    if denial and against and not any(has("negation", account.told) for account in accounts):
        yield _sign(claim, Verdict.FALSE, LEANING, against[0], "affirmed", words=denial.group())


def _restatements(claim: Assertion, accounts: Sequence[Account]) -> Iterator[Opinion]:
    for account in accounts if may_count_for(claim, accounts) else ():
        alike = has("negation", claim.text) == has("negation", account.told)
        if alike and claim.share_in(account.premise) >= _SAME_WORDS:
            yield _sign(claim, held_as(claim, accounts), LEANING, account, "restated")


def _sign(
    claim: Assertion, verdict: Verdict, sure: float, account: Account, name: str, **said: str
) -> Opinion:
    shared = claim.terms & terms_of(account.whole)
    spelled = {min(terms): w for w in tokens(claim.text) if (terms := terms_of(w) & shared)}
    grounds = " " + worded("terms", terms=", ".join(spelled.values())) if spelled else ""
    return Opinion(verdict, sure, (account,), worded(name, **said) + grounds)
