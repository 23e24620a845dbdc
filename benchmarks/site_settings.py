"""The real settings, with the routes of `site_urls`."""

from reliability.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.site_urls"
