"""Update notices that were added to a claim's own page after the claim."""

from datetime import date

from claims.models import Claim, Document
from claims.models.document import BLOT
from engines.rules.language.sentences import block_dates

_MOST_SHOWN = 5


def later_updates(claim: Claim) -> list[str]:
    """On an undated page, nothing shows which words came later."""
    published = claim.document.published
    if published is None or claim.start is None or not claim.quote:
        return []
    page = Document.objects.get(pk=claim.document_id).as_page()
    dates = block_dates(page)
    own = [block for block in dates if block.start <= claim.start < block.end]
    said_on = (dates[own[0]] if own else published) or date.max
    later = (page.text_of(block) for block, day in dates.items() if (day or date.max) > said_on)
    return [text for text in later if BLOT not in text][:_MOST_SHOWN]
