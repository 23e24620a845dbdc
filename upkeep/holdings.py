"""What the privacy page says, from the constants and settings that the software runs on."""

from datetime import timedelta
from typing import Any

from django.conf import settings

from engines.hosted.config import Model
from intake import limits
from reports import uploads
from sources.net import robots, storage
from upkeep import forgetting, source_health

# The services that are sent something, each with what.
RECIPIENTS = {
    "RELIABILITY_WIKIDATA_URL": ("Wikidata", "The names that visitors look up."),
    "RELIABILITY_WIKIPEDIA_URL": ("Wikipedia", "Subjects’ names, and searches made from claims."),
    "RELIABILITY_WAYBACK_URL": (
        "The Wayback Machine",
        "Subjects’ domains, and the addresses of pages that will not load, yours among them.",
    ),
    "RELIABILITY_CROSSREF_URL": ("Crossref", "The words of scientific claims."),
    "RELIABILITY_TSA_URL": ("A timestamp authority", "Hashes of the public record, and no text."),
}


def periods() -> dict[str, str]:
    lengths = {
        "addresses": limits.DAY,
        "requests": forgetting.REQUESTS,
        "emails": forgetting.EMAILS,
        "mail_files": forgetting.MAIL_FILES,
        "errors": forgetting.ERRORS,
        "analyses": timedelta(days=settings.RELIABILITY_ANALYSIS_DAYS),
        "command_analyses": timedelta(days=settings.RELIABILITY_COMMAND_ANALYSIS_DAYS),
        "uploads": timedelta(seconds=uploads.LONGEST_WAIT),
        "pages": timedelta(seconds=storage.PAGE_KEPT),
        "look_ups": timedelta(seconds=storage.LOOK_UP_KEPT),
        "robots": timedelta(seconds=robots.REMEMBERED),
        "robots_fresh": timedelta(seconds=robots.FRESH),
        "session": timedelta(seconds=settings.SESSION_COOKIE_AGE),
        "csrf": timedelta(seconds=settings.CSRF_COOKIE_AGE),
    }
    return {name: _in_days(length) for name, length in lengths.items()}


def recipients() -> list[tuple[str, str]]:
    found = [named for setting, named in RECIPIENTS.items() if getattr(settings, setting)]
    if search := source_health.web_search():
        found.append((search, "Subjects’ names, and searches made from claims."))
    if hosted := settings.RELIABILITY_HOSTED:
        names = {_provider(model) for seat in hosted.seats for model in seat.models}
        sent = "The text of documents, yours among them, with their claims and the evidence."
        found.append((f"Language models, through {', '.join(sorted(names))}", sent))
    if listener := settings.RELIABILITY_HOSTED_WHISPER:
        sent = "The sound of recordings that are given for analysis, with nothing left out."
        found.append((f"Transcription, through {_provider(listener)}", sent))
    if not mail_is_filed():
        found.append(("The operator’s mail server", "Your email address, and our emails to you."))
    return found


def mail_is_filed() -> bool:
    return hasattr(settings, "EMAIL_FILE_PATH")


def cookies() -> dict[str, Any]:
    return {"csrf": settings.CSRF_COOKIE_NAME, "session": settings.SESSION_COOKIE_NAME}


def _provider(model: Model) -> str:
    return "a server of the operator’s choice" if model.address else model.provider


def _in_days(length: timedelta) -> str:
    days = -(-length // timedelta(days=1))
    return f"{days:,} day{'' if days == 1 else 's'}"
