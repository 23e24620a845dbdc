"""What an archive holds for one address, whatever its format."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Capture:
    """`load` gives the bytes, or raises UnreadablePage. `moved_to` is where a redirect leads."""

    load: Callable[[], bytes]
    charset: str | None = None
    moved_to: str = ""
    is_asset: bool = False  # an image, script or the like: no document at all
