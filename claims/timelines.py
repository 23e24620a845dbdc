"""A promise's timeline, as it may be shown."""

from claims.models import Claim, Mention
from claims.models.document import BLOT


def timeline_of(claim: Claim) -> list[Mention]:
    """`claim` comes from `with_following`. One statement alone makes no timeline."""
    entries = [mention for mention in claim.mentions.all() if BLOT not in mention.quote]
    return entries if len(entries) > 1 and claim.quote else []
