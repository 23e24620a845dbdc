from engines.interface import EngineUnavailable
from sources.web import SourceError
from subjects.scope import OutOfScope


class ReportError(Exception):
    """The report can't be made as things stand. The message names the cause, for the user."""


# Trying again won't help until someone acts on the message.
PERMANENT = (ReportError, EngineUnavailable, SourceError, OutOfScope)
