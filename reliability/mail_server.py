"""Django's settings for mail, from the environment."""

from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured

from reliability.environment import is_loopback, value

_PORTS = {"smtp": 587, "smtps": 465}


def mail_settings(home: Path, site_url: str) -> dict[str, Any]:
    sender = " ".join(value("RELIABILITY_MAIL_FROM").split())
    if sender and "@" not in sender:
        raise ImproperlyConfigured("RELIABILITY_MAIL_FROM must be an email address.")
    default = f"Reliability <no-reply@{urlsplit(site_url).hostname or 'localhost'}>"
    shared = {"DEFAULT_FROM_EMAIL": sender or default}
    if url := value("RELIABILITY_SMTP_URL"):
        return shared | _server(url)
    backend = "django.core.mail.backends.filebased.EmailBackend"
    return shared | {"EMAIL_BACKEND": backend, "EMAIL_FILE_PATH": home / "mail"}


def _server(url: str) -> dict[str, Any]:
    try:
        parts = urlsplit(url)
        host, port = parts.hostname or "", parts.port or _PORTS[parts.scheme]
    except (ValueError, KeyError):
        host = ""
    if not host or parts.scheme not in _PORTS or parts.path.strip("/") or parts.fragment:
        raise ImproperlyConfigured(
            "RELIABILITY_SMTP_URL must look like smtp://USER:PASSWORD@HOST:587, or smtps:// for "
            "port 465, with any special characters percent-encoded. Unset it to use files."
        )
    return {
        "EMAIL_HOST": host,
        "EMAIL_PORT": port,
        "EMAIL_HOST_USER": unquote(parts.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(parts.password or ""),
        "EMAIL_USE_SSL": parts.scheme == "smtps",
        "EMAIL_USE_TLS": parts.scheme == "smtp" and not is_loopback(host),
        "EMAIL_TIMEOUT": 20,
    }
