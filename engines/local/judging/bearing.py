"""What code must agree to before an account counts for a statement of fact, or against it.

A model calls any passage about another year, version, place or part a contradiction.
"""

from collections.abc import Sequence
from datetime import timedelta

from engines.interface import Passage
from engines.local.judging.accounts import (
    Account,
    Assertion,
    accounts_of,
    labels_in,
    names_in,
    terms_of,
)
from engines.local.judging.figures import agreeing_figures
from engines.local.judging.looks import surroundings
from engines.rules.language.dates import firm_dates
from engines.rules.language.lexicon import has
from engines.rules.language.names import mentions_subject
from engines.rules.language.terms import stems
from method.grading import GRACE_DAYS
from method.periods import Period
from method.subjects import Relation

_ON_TOPIC = 0.2
_ANSWER_AGAINST = 0.2
_PROSE_ON_TOPIC = 0.5
_PROSE_AGAINST = 0.7
_FEWEST_TERMS = 2
_MOST_ACCOUNTS = 12
_A_YEAR = timedelta(days=366)


def bearing_on(claim: Assertion, evidence: Sequence[Passage]) -> list[Account]:
    """The independent accounts of the claim's matter and time. One of them must plainly be on its
    topic, and answers to other questions may then speak of it in fewer of its words."""
    outside = [passage for passage in evidence if passage.relation is Relation.INDEPENDENT]
    accounts = [
        account
        for account in accounts_of(claim, outside)
        if _is_of_its_matter(claim, account) and _is_of_its_time(claim, account)
    ][:_MOST_ACCOUNTS]
    return accounts if any(_is_on_topic(claim, account) for account in accounts) else []


def may_count_for(claim: Assertion, accounts: Sequence[Account]) -> bool:
    """Each of its figures must be on record, unless a source is asked and says yes."""
    agreed = len(agreeing_figures(claim, accounts)) == len(claim.figures)
    return agreed or any(is_a_yes(claim, account) for account in accounts)


def may_count_against(claim: Assertion, account: Account, accounts: Sequence[Account]) -> bool:
    """A question says what its answer is about. Other prose has to show that by itself."""
    if not account.rejects and agreeing_figures(claim, accounts):
        return False
    # Models lose their way in a double negative, and two denials most often agree.
    if has("negation", claim.text) and has("negation", account.told) and not account.rejects:
        return False
    if not _speaks_for_that_day(claim, account) or _is_beside_the_point(claim, account, accounts):
        return False
    if account.asked:
        near = account.debunks or claim.share_in(account.whole) >= _ANSWER_AGAINST
        return bool(near) and not _is_of_a_namesake(claim, account, accounts)
    named = claim.names <= terms_of(surroundings(account.passage))
    if not named or claim.share_in(account.told) < _PROSE_AGAINST:
        return False
    # Figures in prose are compared where their period and scope are: in `fact_points`.
    return account.rejects or not claim.figures


def is_a_yes(claim: Assertion, account: Account) -> bool:
    alike = has("negation", claim.text) == has("negation", account.asked)
    return bool(account.reply) and alike and claim.share_in(account.asked) >= _PROSE_ON_TOPIC


def _is_of_its_matter(claim: Assertion, account: Account) -> bool:
    around = surroundings(account.passage)
    if not account.asked:
        if not account.rejects and any(
            has(mark, account.told) and not has(mark, claim.text)
            for mark in ("not_a_record", "lesser_stage")
        ):
            return False
        subject = claim.question.subject
        whose = mentions_subject(around, subject) or not mentions_subject(claim.text, subject)
        labelled = claim.labels <= set(stems(around))
        return whose and labelled and claim.share_in(account.told) >= _PROSE_ON_TOPIC
    another = labels_in(account.asked) and claim.labels and claim.labels.isdisjoint(stems(around))
    return not another and bool(claim.share_in(account.whole) or account.debunks)


def _is_on_topic(claim: Assertion, account: Account) -> bool:
    shared, share = claim.terms & terms_of(account.whole), claim.share_in(account.whole)
    return len(shared) >= _FEWEST_TERMS and share >= _ON_TOPIC


def _is_beside_the_point(claim: Assertion, account: Account, accounts: Sequence[Account]) -> bool:
    """A question that is nearer to the claim than this one got a yes."""
    near = claim.share_in(account.asked)
    outranked = any(is_a_yes(claim, a) and claim.share_in(a.asked) > near for a in accounts)
    return outranked and not account.debunks


def _is_of_a_namesake(claim: Assertion, account: Account, accounts: Sequence[Account]) -> bool:
    """The question is the claim with one name changed, and no source has the claim's own."""
    missing = claim.terms - terms_of(" ".join(each.whole for each in accounts))
    return bool(missing and missing <= claim.names and names_in(account.asked) - claim.terms)


def _periods(account: Account) -> list[Period]:
    dates = firm_dates(account.whole, account.passage.dated, ahead=False)
    return [mention.period for mention in dates if mention.period]


def _is_of_its_time(claim: Assertion, account: Account) -> bool:
    named, dated, said_on = _periods(account), account.passage.dated, claim.question.said_on
    if claim.periods and named:
        return any(one.overlaps(other) for one in claim.periods for other in named)
    if dated is None:
        return True
    if claim.periods:
        return any(p.first <= dated and dated - p.last <= _A_YEAR for p in claim.periods)
    if said_on is None:
        return False
    return abs(dated - said_on) <= _A_YEAR or (has("of_all_time", claim.text) and dated < said_on)


def _speaks_for_that_day(claim: Assertion, account: Account) -> bool:
    """That things were otherwise before, or changed afterwards, contradicts nothing."""
    dated, said_on = account.passage.dated, claim.question.said_on
    if claim.periods:
        return bool(account.asked or _periods(account))
    if dated is None or said_on is None:
        return bool(account.asked) or account.rejects or not _periods(account)
    if has("of_all_time", claim.text):
        return dated < said_on
    return 0 <= (dated - said_on).days <= GRACE_DAYS
