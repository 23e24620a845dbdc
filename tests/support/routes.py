"""Every route, from the URL configuration, so that a new one can't be overlooked."""

import re

from django.urls import URLResolver, get_resolver

VALUE = "*"


def routes(patterns=None, prefix="/"):
    """Each route's address, with VALUE wherever it takes one, and its view."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        part = re.sub(r"\(\?P<app_label>(\w+)[^)]*\)", r"\1", str(each.pattern))
        part = re.sub(r"\(\?P<[^)]*\)|<[^>]*>", VALUE, part).strip("^$")
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, prefix + part)
        else:
            yield prefix + part, each.callback
