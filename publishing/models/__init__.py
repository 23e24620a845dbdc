from publishing.models.listing import CurrentEdition, ListedClaim, ListedPassage
from publishing.models.tokens import ApiClient, TokenHolder

__all__ = ["ApiClient", "CurrentEdition", "ListedClaim", "ListedPassage", "TokenHolder"]
