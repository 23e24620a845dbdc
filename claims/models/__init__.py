from claims.models.append_only import AppendOnlyError
from claims.models.claim import Claim
from claims.models.document import Document
from claims.models.findings import Evidence, FixedTest, Verdict, Vote
from claims.models.following import Mention, Watch
from claims.models.ledger import Chain, LedgerEntry
from claims.models.reviews import Action, Erasure, Label, Review

__all__ = [
    "Action",
    "AppendOnlyError",
    "Chain",
    "Claim",
    "Document",
    "Erasure",
    "Evidence",
    "FixedTest",
    "Label",
    "LedgerEntry",
    "Mention",
    "Review",
    "Verdict",
    "Vote",
    "Watch",
]
