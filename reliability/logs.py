"""Where the log goes, and in what form. The settings import this, so it needs nothing of Django."""

import json
import logging
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

FIELDS = ("job", "stage", "report", "attempt", "seconds", "status_code")


class JsonFormatter(logging.Formatter):
    """One object a line. Only fields that are named here are copied, so no request slips in."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
            **{name: vars(record)[name] for name in FIELDS if name in vars(record)},
        }
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line, default=str)


def logging_settings(home: Path, *, as_json: bool) -> dict[str, Any]:
    # A failed step gives the user one line. Its traceback is for whoever mends it.
    steps: dict[str, Any] = {"handlers": ["file"], "propagate": False}
    if as_json:
        steps |= {"handlers": ["file", "stderr"], "level": "INFO"}
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {
            "plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"},
            "json": {"()": JsonFormatter},
        },
        "handlers": {
            "stderr": {
                "class": "logging.StreamHandler",
                "formatter": "json" if as_json else "plain",
            },
            "file": {
                "class": "logging.FileHandler",
                "formatter": "plain",
                "level": "WARNING",
                "filename": home / "steps.log",
                "encoding": "utf-8",
                "delay": True,
            },
        },
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "loggers": {
            "django": {"handlers": [], "level": "ERROR"},
            # Scanners ask by bare address all day. Each is refused, and is no fault of ours.
            "django.security.DisallowedHost": {"level": "CRITICAL"},
            "waitress.queue": {"level": "ERROR"},
            "reports": steps,
        },
    }
