"""The real settings, with the routes of `benchmarks.site.urls`."""

from reliability.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.site.urls"
