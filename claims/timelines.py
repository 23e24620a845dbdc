"""A promise's timeline, as it may be shown."""

from claims.models import Claim, Mention
from claims.models.document import BLOT
from method.timelines import Move


def timeline_of(claim: Claim) -> list[Mention]:
    """`claim` comes from `with_following`. One statement alone makes no timeline."""
    entries = [mention for mention in claim.mentions.all() if BLOT not in mention.quote]
    _forget_what_is_gone(entries)
    return entries if len(entries) > 1 and claim.quote else []


def _forget_what_is_gone(entries: list[Mention]) -> None:
    """No promise is called put off or weakened by comparison with words that were taken off.

    A date is compared with the last one given, so the doubt lasts until an entry gives another.
    """
    previous, in_doubt = None, False
    for entry in entries:
        in_doubt = in_doubt or entry.follows != previous
        if in_doubt and entry.move != Move.DELIVERED:
            entry.move = Move.RESTATED if previous else Move.MADE
        previous, in_doubt = entry.pk, in_doubt and entry.due is None
