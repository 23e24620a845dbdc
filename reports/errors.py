"""The failures that the pipeline tells apart."""

from engines.interface import EngineUnavailable
from sources.web import Outage, SourceError
from subjects.scope import OutOfScope


class ReportError(Exception):
    """The report can't be made as things stand. The message names the cause, for the user."""


class PagesDown(Outage):
    """The searches worked, but too many of the pages that they led to would not load."""


# Trying again won't help until someone acts on the message.
PERMANENT = (ReportError, EngineUnavailable, SourceError, OutOfScope)
