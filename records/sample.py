"""The demo's rows. Every company, country and figure in them is fictional."""

from datetime import date
from pathlib import Path

from records import importing
from sources.official.contents import File

_GIVEN = importing.Given(licence="CC0 1.0", dated=date(2026, 1, 8), fictional=True)


def import_sample() -> None:
    for path in sorted(Path(__file__).with_name("demo").glob("*.csv")):  # each named for its source
        file = File(path.read_bytes(), f"The demo's fictional {path.name}")
        importing.store(importing.read(path.stem, file, _GIVEN))
