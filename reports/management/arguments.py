"""The options that `report` and `analyse` share, and the checks on what is typed into them."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Mapping
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.utils import timezone

from method.quotes import fold
from method.subjects import Profile
from subjects.names import clean_domain, clean_name

_FURTHEST_AHEAD_OF_UTC = timedelta(hours=14)


def add_common_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--domain",
        action="append",
        default=[],
        type=_cleaned_by(clean_domain),
        help="a domain that the subject owns; with it you vouch that the subject is in scope "
        "(repeatable)",
    )
    parser.add_argument(
        "--alias",
        action="append",
        default=[],
        type=name,
        help="another name of the subject (repeatable)",
    )
    parser.add_argument(
        "--archive",
        metavar="PATH",
        type=path,
        help="a WARC file, or a folder with an index.jsonl, that stands in for the web",
    )
    parser.add_argument(
        "--as-of",
        metavar="YYYY-MM-DD",
        type=past_day,
        help="judge as on this day, leaving out later pages (default: today, in UTC)",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def common_options(subject: str, options: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "subject": Profile(subject, tuple(options["alias"]), tuple(options["domain"])),
        "archive": options["archive"],
        "as_of": options["as_of"] or timezone.now().date(),
    }


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(typed: str) -> int:
        if not (re.fullmatch(r"[0-9]{1,20}", typed.strip()) and least <= int(typed) <= most):
            raise ArgumentTypeError(f"give a whole number from {least} to {most}.")
        return int(typed)

    return parse


def text(typed: str) -> str:
    if not fold(typed):
        raise ArgumentTypeError("it can't be blank.")
    if re.search("[\ud800-\udfff]", typed):
        raise ArgumentTypeError("it holds bytes that aren't text in this terminal's encoding.")
    return typed


def _cleaned_by(clean: Callable[[str], str]) -> Callable[[str], str]:
    def parse(typed: str) -> str:
        try:
            return clean(typed)
        except ValidationError as error:
            raise ArgumentTypeError(error.messages[0]) from error

    return parse


name = _cleaned_by(clean_name)


def chain_head(typed: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{64}", head := "".join(typed.split()).lower()):
        raise ArgumentTypeError("give all 64 digits and letters, as a report's page shows them.")
    return head


def path(typed: str) -> Path:
    # A shell leaves the tilde in --archive=~/pages alone.
    return Path(text(typed)).expanduser() if typed.startswith("~/") else Path(text(typed))


def past_day(typed: str) -> date:
    try:
        day = date.fromisoformat(typed.strip())
    except ValueError:
        raise ArgumentTypeError(
            f"{typed[:40]!r} is not a date. Give a real one, written like 2024-06-30."
        ) from None
    if day > (timezone.now() + _FURTHEST_AHEAD_OF_UTC).date():
        raise ArgumentTypeError(f"{day} is in the future, when nothing is on record yet.")
    return day
