"""The settings for downloading official data."""

import re
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from reliability import environment

_ADDRESSES = {
    "sbti": "https://files.sciencebasedtargets.org/production/files/companies-excel.xlsx",
    "owid": "https://ourworldindata.org",
    "climate-trace": "https://api.climatetrace.org/v7",
    "climate-action-tracker": "https://climateactiontracker.org/data-portal/api",
}


def records_settings() -> dict[str, Any]:
    addresses = {
        source: environment.service_url(f"RELIABILITY_{source.upper().replace('-', '_')}_URL", url)
        for source, url in _ADDRESSES.items()
    }
    refresh = [word for word in environment.words("RELIABILITY_REFRESH") if word != "off"]
    if unknown := [source for source in refresh if not addresses.get(source)]:
        raise ImproperlyConfigured(
            f"RELIABILITY_REFRESH names {unknown[0]}, which has no address to download from. "
            f"Choose from: {', '.join(filter(addresses.get, addresses))}."
        )
    charts = environment.words("RELIABILITY_OWID_CHARTS")
    if not all(re.fullmatch(r"[a-z0-9_-]+", chart) for chart in charts):
        raise ImproperlyConfigured(
            "RELIABILITY_OWID_CHARTS takes the ends of charts' addresses, joined by commas, such "
            "as co-emissions-per-capita."
        )
    days = environment.days("RELIABILITY_REFRESH_DAYS", 7)
    return {"addresses": addresses, "refresh": refresh, "days": days, "charts": charts, "gap": 1}
