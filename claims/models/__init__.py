from claims.models.append_only import AppendOnlyError
from claims.models.claim import Claim
from claims.models.document import Document
from claims.models.findings import Erasure, Evidence, FixedTest, Verdict, Vote

__all__ = [
    "AppendOnlyError",
    "Claim",
    "Document",
    "Erasure",
    "Evidence",
    "FixedTest",
    "Verdict",
    "Vote",
]
