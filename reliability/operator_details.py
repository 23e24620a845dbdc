"""Who runs the site, from the environment, for the privacy and terms pages."""

import os
import re

from django.core.exceptions import ImproperlyConfigured

PREFIX = "RELIABILITY_OPERATOR_"


def operator_details() -> dict[str, str]:
    """A part that is not set is empty."""
    details = {}
    for part in ("name", "address", "email", "jurisdiction"):
        lines = os.environ.get(PREFIX + part.upper(), "").splitlines()
        details[part] = ", ".join(filter(None, (" ".join(x.split()).strip(",") for x in lines)))
    if details["email"] and not re.fullmatch(r"[^\s@<>,?&:]+@[^\s@<>,?&:]+", details["email"]):
        raise ImproperlyConfigured(f"{PREFIX}EMAIL must be one address, such as ops@example.org.")
    return details
