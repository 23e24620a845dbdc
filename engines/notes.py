"""What the rules find in a page, kept beside it, so that an archive is gone through only once."""

import hashlib
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path

from method.subjects import Profile
from sources.beside import beside
from sources.fingerprints import code_version
from sources.pages import Page

_ROOT = Path(__file__).parent.parent
_LIBRARIES = ("lemminflect", "snowballstemmer", "wordllama", "rapidfuzz", "tldextract", "numpy")

_Question = Callable[[Page, Profile], bool]


def noted(page: Page, name: str, work_out: Callable[[Page], bytes]) -> bytes:
    return beside(page, name, lambda: work_out(page), by=_rules())


def noting(question: _Question) -> _Question:
    """The same question, answered once for each page and subject."""

    @wraps(question)
    def answer(page: Page, subject: Profile) -> bool:
        name = hashlib.sha256(repr((question.__name__, subject)).encode()).hexdigest()[:16]
        return any(noted(page, name, lambda page: bytes([question(page, subject)])))

    return answer


@cache
def _rules() -> str:
    """The page's own place in the cache already depends on the code that reads it."""
    return code_version(_ROOT, ["engines", "method"], _LIBRARIES)
