"""Update notices that were added to a claim's own page after it. They are shown, and not graded."""

from collections.abc import Iterator, Sequence
from datetime import date

from claims.models import Claim, Mention
from claims.models.following import UPDATE

MOST_UPDATES = 5


def later_updates(claims: Sequence[Claim]) -> Iterator[Mention]:
    """For one document's claims. On an undated page, nothing shows which words came later."""
    from engines.rules.language.sentences import block_dates

    document = claims[0].document if claims else None
    if document is None or document.published is None:
        return
    dates = block_dates(document.as_page())
    notices = {block: day for block, day in dates.items() if day != document.published}
    for claim in claims:
        own = (
            day for block, day in notices.items() if block.start <= (claim.start or 0) < block.end
        )
        said_on = next(own, document.published) or date.max
        later = [block for block, day in notices.items() if (day or date.max) > said_on]
        for block in later[:MOST_UPDATES]:
            place = {"document": document, "start": block.start, "end": block.end}
            yield Mention(claim=claim, move=UPDATE, dated=notices[block], **place)
