"""Reading settings from the environment. Each complaint says how to mend its cause."""

import os
import re
import secrets
import sys
import tempfile
from pathlib import Path
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

from engines.hosted.config import Config, Model, from_environment, whisper_from_environment
from sources.addresses import is_web_address

_ON, _OFF = ("on", "1", "true", "yes"), ("off", "0", "false", "no")
_MOST_DAYS = 36_500
_BROKERS = ("sqla+sqlite", "redis", "rediss", "amqp", "amqps")
_SQLITE_OPTIONS = {
    # Without IMMEDIATE, a transaction that reads and then writes fails instead of waiting.
    "transaction_mode": "IMMEDIATE",
    "timeout": 20,
    # Some builds of SQLite would leave erased text and expired analyses in the free pages.
    "init_command": "PRAGMA journal_mode=WAL;PRAGMA synchronous=NORMAL;PRAGMA secure_delete=ON",
}


def value(name: str) -> str:
    return os.environ.get(name, "").strip()


def words(name: str) -> list[str]:
    """Those that commas or spaces part, in lower case and each once."""
    return list(dict.fromkeys(value(name).lower().replace(",", " ").split()))


def home() -> Path:
    """The folder for the database, the broker, caches and the secret. It is made if need be."""
    folder = _folder("RELIABILITY_HOME") or _user_data() / "reliability"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Can't keep data in {folder}: {error.strerror}. "
            "Set RELIABILITY_HOME to a folder that you can write to."
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    if given := value("RELIABILITY_SECRET_KEY"):
        return given
    path = folder / "secret-key"
    try:
        # Two first runs at the same moment must end up with the same secret.
        with FileLock(folder / "secret-key.lock"):
            path.touch(mode=0o600)
            if not path.read_bytes().strip():
                path.write_text(secrets.token_urlsafe(50), encoding="ascii")
            return path.read_text(encoding="latin-1").strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Can't use {path}: {error.strerror}. Make it yours, or set RELIABILITY_SECRET_KEY."
        ) from error


def database(folder: Path) -> dict[str, Any]:
    sqlite = "django.db.backends.sqlite3"
    url = value("DATABASE_URL")
    if not url:
        return {
            "ENGINE": sqlite,
            "NAME": folder / "reliability.sqlite3",
            "OPTIONS": _SQLITE_OPTIONS,
        }
    try:
        config: dict[str, Any] = dict(dj_database_url.parse(url))
    except ValueError:
        config = {}
    if config.get("ENGINE") == sqlite and config["NAME"] != ":memory:":
        return config | {"OPTIONS": _SQLITE_OPTIONS}
    if config.get("ENGINE") == "django.db.backends.postgresql" and config["NAME"]:
        return config | {"OPTIONS": {"connect_timeout": 10, **config.get("OPTIONS", {})}}
    # The value is not repeated, because it may hold a password.
    raise ImproperlyConfigured(
        "DATABASE_URL must look like postgres://USER:PASSWORD@HOST:5432/NAME, with any special "
        "characters percent-encoded, or sqlite:////path/to/file. Unset it to use the default."
    )


def broker_url(folder: Path) -> str:
    url = value("CELERY_BROKER_URL")
    if not url:
        path = str(folder / "broker.sqlite3").replace("%", "%25").replace("?", "%3F")
        return f"sqla+sqlite:///{path}"
    if url.partition("://")[0] not in _BROKERS:
        raise ImproperlyConfigured(
            "CELERY_BROKER_URL must look like redis://HOST:6379/0 or amqp://USER:PASSWORD@HOST/. "
            "Unset it to use the default, which needs no server."
        )
    return url


def models_dir() -> Path | None:
    folder = _folder("RELIABILITY_MODELS_DIR")
    if folder and not folder.is_dir():
        raise ImproperlyConfigured(
            f"RELIABILITY_MODELS_DIR names {folder}, which is not a folder. "
            "Point it at the folder of models, or unset it to have them downloaded."
        )
    return folder


def public_hosts() -> list[str]:
    hosts = words("RELIABILITY_ALLOWED_HOSTS")
    for host in hosts:
        if not re.fullmatch(r"\*|[a-z0-9.-]+|\[[0-9a-f:]+\]", host):
            raise ImproperlyConfigured(
                f"RELIABILITY_ALLOWED_HOSTS holds {host!r}. Give host names with no scheme, port "
                "or path, joined by commas, such as reports.example.org,www.example.org."
            )
    return hosts


def site_url(hosts: list[str]) -> str:
    """Where the site is, for links in emails. Empty if only a request can tell."""
    named = [host for host in hosts if host[0] not in "*." and not is_loopback(host)]
    return service_url("RELIABILITY_SITE_URL") or (f"https://{named[0]}" if named else "")


def is_loopback(host: str) -> bool:
    return bool(re.fullmatch(r"(.*\.)?localhost|127(\.\d+){3}|\[?::1\]?", host))


def held_engines(hosts: list[str]) -> list[str]:
    """Those whose failed verdicts wait for a reviewer, on a site with these names."""
    choice = value("RELIABILITY_HOLD").lower()
    if choice in ("", "auto"):
        # A proxy may pass the world's requests on under a loopback name.
        is_public = whole_number("RELIABILITY_PROXIES", 0) or not all(map(is_loopback, hosts))
        return ["local"] if is_public else []
    if choice in _ON:
        return ["local", "hosted"]
    if choice in _OFF:
        return []
    raise ImproperlyConfigured("RELIABILITY_HOLD must be on, off or auto.")


def is_on(name: str) -> bool:
    if (choice := value(name).lower()) not in ("", *_ON, *_OFF):
        raise ImproperlyConfigured(f"{name} must be on or off.")
    return choice in _ON


def logs_json() -> bool:
    if (choice := value("RELIABILITY_LOG").lower()) not in ("", "plain", "json"):
        raise ImproperlyConfigured("RELIABILITY_LOG must be plain or json.")
    return choice == "json"


def file(name: str) -> Path | None:
    path = _folder(name)
    if path and not path.is_file():
        raise ImproperlyConfigured(f"{name} names {path}, which is not a file.")
    return path


def hosted_engine() -> Config | None:
    try:
        return from_environment(os.environ)
    except ValueError as error:
        raise ImproperlyConfigured(error) from None


def whisper() -> str:
    name = value("RELIABILITY_WHISPER") or "openai/whisper-small"
    if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", name):
        raise ImproperlyConfigured(
            "RELIABILITY_WHISPER must be a Whisper model's name on Hugging Face, "
            "such as openai/whisper-large-v3-turbo."
        )
    return name


def hosted_whisper() -> Model | None:
    try:
        return whisper_from_environment(os.environ)
    except ValueError as error:
        raise ImproperlyConfigured(error) from None


def contact() -> str:
    text = " ".join(value("RELIABILITY_CONTACT").split())
    if text and not (re.fullmatch(r"[ -'*-~]{1,200}", text) and re.search(r"@|https?://", text)):
        raise ImproperlyConfigured(
            "RELIABILITY_CONTACT must be your own web address, email address or both, in ASCII "
            "and with no brackets, such as: https://reports.example.org; ops@example.org"
        )
    return text


def service_url(name: str, default: str = "") -> str:
    """A service's base address, or "" if it is switched off."""
    url = value(name).rstrip("/") or default
    if url.lower() in ("", "off"):
        return ""
    if not is_web_address(url) or re.search(r"[?#@]", url):
        example = default or "http://127.0.0.1:8888"
        raise ImproperlyConfigured(
            f"{name} must be an address such as {example}, with no password or query; or 'off'."
        )
    return url


def web_search() -> dict[str, str]:
    """The search service's name, with its key and address where they are set. Empty if none."""
    services = {
        "tavily": {"key": _key("TAVILY_API_KEY"), "base": service_url("TAVILY_URL")},
        "brave": {"key": _key("BRAVE_API_KEY"), "base": service_url("BRAVE_URL")},
        "searxng": {"base": service_url("SEARXNG_URL")},
    }
    ready = [name for name, given in services.items() if given.get("key", given["base"])]
    chosen = value("RELIABILITY_SEARCH").lower() or next(iter(ready), "off")
    if chosen == "off":
        return {}
    if chosen not in ready:
        raise ImproperlyConfigured(
            "RELIABILITY_SEARCH must be tavily (with TAVILY_API_KEY), brave (with BRAVE_API_KEY), "
            "searxng (with SEARXNG_URL) or off. Unset it to use whichever is set up."
        )
    return {"name": chosen} | {part: text for part, text in services[chosen].items() if text}


def private_hosts() -> list[str]:
    hosts = words("RELIABILITY_PRIVATE_HOSTS")
    for host in hosts:
        if not re.fullmatch(r"([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?", host):
            raise ImproperlyConfigured(
                f"RELIABILITY_PRIVATE_HOSTS holds {host!r}. Give host names, with or without a "
                "port, joined by commas, such as mirror.internal,10.0.0.7:8080."
            )
    return hosts


def whole_number(name: str, default: int) -> int:
    text = value(name) or str(default)
    if not re.fullmatch(r"[0-9]{1,12}|[0-9]{1,3}([,_ ][0-9]{3}){1,3}", text):
        raise ImproperlyConfigured(f"{name} must be a whole number, such as {default}.")
    return int(re.sub(r"\D", "", text))


def days(name: str, default: int) -> int:
    if not 1 <= (number := whole_number(name, default)) <= _MOST_DAYS:
        raise ImproperlyConfigured(f"{name} must be a number of days from 1 to {_MOST_DAYS:,}.")
    return number


def dollars(name: str, default: float) -> float:
    text = value(name).removeprefix("$") or str(default)
    if not re.fullmatch(r"[0-9]{1,6}(\.[0-9]+)?", text):
        raise ImproperlyConfigured(f"{name} must be a number of US dollars, such as 12.50.")
    return float(text)


def _key(name: str) -> str:
    if not re.fullmatch(r"[!-~]*", key := value(name)):
        raise ImproperlyConfigured(f"{name} holds a space or a character that no key has.")
    return key


def _folder(name: str) -> Path | None:
    # Unlike Path.expanduser, this leaves an unknown ~user alone instead of raising.
    path = os.path.expanduser(value(name))  # noqa: PTH111
    return Path(path).absolute() if path else None


def _user_data() -> Path:
    if sys.platform == "win32":
        return _folder("LOCALAPPDATA") or Path.home() / "AppData" / "Local"
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Application Support"
    return _folder("XDG_DATA_HOME") or Path.home() / ".local" / "share"
