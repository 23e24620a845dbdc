"""The reader for each source."""

from collections.abc import Callable

from sources.official import action_tracker, climate_trace, layouts, net_zero_tracker, owid, sbti
from sources.official.contents import Contents, File
from sources.web import SourceError

_READERS: dict[str, Callable[[File], Contents]] = {
    "sbti": sbti.read,
    "net-zero-tracker": net_zero_tracker.read,
    "owid": owid.read,
    "climate-trace": climate_trace.read,
    "climate-action-tracker": action_tracker.read,
    "cdp": layouts.read_emissions,
    "indicators": layouts.read_indicators,
}


def read(source: str, file: File) -> Contents:
    """Raises SourceError, which names the column or the row."""
    contents = _READERS[source](file)
    if not contents.companies and not contents.indicators:
        raise SourceError(f"{file.name} has no rows with values to import.")
    return contents
