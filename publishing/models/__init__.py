from publishing.models.listing import CurrentEdition, ListedClaim, ListedCorrection, ListedPassage
from publishing.models.tokens import ApiClient, TokenHolder

__all__ = [
    "ApiClient",
    "CurrentEdition",
    "ListedClaim",
    "ListedCorrection",
    "ListedPassage",
    "TokenHolder",
]
