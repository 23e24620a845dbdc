"""A PDF's pages as runs of text, read in a child process under limits."""

import json
import re
import subprocess
import sys
import threading
from dataclasses import dataclass
from pathlib import Path

from sources.decoding import MOST_CHARACTERS, TOO_MUCH_TEXT
from sources.web import Outage, UnreadablePage

LIMITS = {
    "pages": 2000,
    "characters": MOST_CHARACTERS,
    "unpacked": 200 * 2**20,
    "memory": 768 * 2**20,
    "page_seconds": 20,
    "seconds": 180,
}
_REFUSALS = {
    "encrypted": "The PDF is encrypted. Save a copy without its password, and use that.",
    "broken": "The PDF is damaged or cut short.",
    "pages": f"The PDF has more than the limit of {LIMITS['pages']:,} pages.",
    "characters": TOO_MUCH_TEXT,
    "unpacked": f"The PDF unpacks to more than the limit of {LIMITS['unpacked'] >> 20} MiB.",
    "memory": f"The PDF is damaged, or needs more than {LIMITS['memory'] >> 20} MiB of memory.",
    "time": (
        f"The PDF takes longer to read than the limit of {LIMITS['page_seconds']} seconds a page, "
        f"or {LIMITS['seconds']} in all."
    ),
}
_LIGATURES = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st", "‐": "-"}
)
_UNMAPPED = re.compile("[\ufffd\ue000-\uf8ff\x0e-\x1f\x7f-\x9f]")
_children = threading.BoundedSemaphore(2)  # a worker's many threads would each start one


@dataclass
class Run:
    """Words on one line with no wide gap. Lengths are in points, and `y` runs downwards."""

    text: str
    left: float
    right: float
    y: float
    size: float
    bold: bool


@dataclass
class Sheet:
    number: int
    height: float
    runs: list[Run]


def read_sheets(raw: bytes) -> list[Sheet]:
    """Raises UnreadablePage, or Outage if the machine can't start a process just now."""
    pages = _ask_child(raw)
    sheets = [
        Sheet(number, page["height"], [Run(_letters(text), *rest) for text, *rest in page["runs"]])
        for number, page in enumerate(pages, 1)
    ]
    text = "".join(run.text for sheet in sheets for run in sheet.runs)
    # A scanner may stamp a line on each page, or the scans may come behind a typed cover.
    if sum(page["pictured"] for page in pages) > 0.8 * len(pages) and len(text) < 60 * len(pages):
        raise UnreadablePage(
            "The PDF is scanned: its pages are pictures, not text. Run OCR on it, and use that."
        )
    if len(_UNMAPPED.findall(text)) > len(text) / 5:
        raise UnreadablePage("The PDF's fonts don't say which letters they show. Run OCR on it.")
    return sheets


def _ask_child(raw: bytes) -> list[dict]:
    command = [sys.executable, "-P", str(Path(__file__).with_name("glyphs.py")), json.dumps(LIMITS)]
    try:
        with _children:
            child = subprocess.run(
                command, input=raw, capture_output=True, timeout=LIMITS["seconds"], check=False
            )
    except subprocess.TimeoutExpired:
        raise UnreadablePage(_REFUSALS["time"]) from None
    except OSError as error:
        raise Outage(f"The PDF reader could not be started: {error.strerror}.") from error
    if b"ImportError" in child.stderr or b"ModuleNotFoundError" in child.stderr:
        raise Outage("The PDF reader could not be started: pypdfium2 is not installed properly.")
    if child.returncode:
        raise UnreadablePage(_REFUSALS["time" if b"Timeout (" in child.stderr else "memory"])
    reply = json.loads(child.stdout)
    if "refusal" in reply:
        raise UnreadablePage(_REFUSALS[reply["refusal"]])
    return reply["pages"]


def _letters(text: str) -> str:
    """Not NFKC, which would turn 40¹ into 401."""
    return text.translate(_LIGATURES)
