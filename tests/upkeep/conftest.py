from datetime import date

import pytest

from tests.support.clock import on_day


@pytest.fixture
def night(live, settings, monkeypatch):
    """Lets the timer and a worker do their work on a day of January 2030, with probes on."""
    settings.RELIABILITY_PROBES = True
    settings.RELIABILITY_WAYBACK_URL = settings.RELIABILITY_WIKIPEDIA_URL = ""
    settings.RELIABILITY_CROSSREF_URL = ""
    return lambda day: on_day(monkeypatch, date(2030, 1, day))
