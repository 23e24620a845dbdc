"""The codes by which registers know a company, with their check digits."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress

from django.core.exceptions import ValidationError


def clean_isin(typed: str) -> str:
    code = _compact(typed)
    if not re.fullmatch(r"[A-Z]{2}[A-Z0-9]{9}[0-9]", code):
        raise ValidationError("An ISIN is two letters, nine letters or digits, and a check digit.")
    doubled = (int(digit) * (1 + place % 2) for place, digit in enumerate(_digits(code)[::-1]))
    if sum(sum(divmod(number, 10)) for number in doubled) % 10:
        raise ValidationError("This ISIN's check digit is wrong. Look for a slip in typing.")
    return code


def clean_lei(typed: str) -> str:
    code = _compact(typed)
    if not re.fullmatch(r"[A-Z0-9]{18}[0-9]{2}", code):
        raise ValidationError("An LEI is 18 letters or digits, and two check digits.")
    if int(_digits(code)) % 97 != 1:
        raise ValidationError("This LEI's check digits are wrong. Look for a slip in typing.")
    return code


def first_valid(codes: Iterable[str], clean: Callable[[str], str]) -> str:
    for code in codes:
        with suppress(ValidationError):
            return clean(code)
    return ""


def _compact(typed: str) -> str:
    return re.sub(r"[\s-]", "", typed).upper()


def _digits(code: str) -> str:
    return "".join(str(int(char, 36)) for char in code)
