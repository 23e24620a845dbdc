"""Telling a statement about a country's emissions from a company's claim about its own."""

import re
from functools import cache

from babel import Locale

from engines.countries.reading import read_statistic
from method.subjects import Profile
from records.company_names import company_key
from subjects.names import name_key

_LANGUAGES = ("en", "fr", "de")
_OPENING = r"(?:\w+ \d{4},? )?(?:(?:the|la|le|les|die|der) |l)?"


def is_about_a_country(sentence: str, subject: Profile) -> bool:
    """It is a statistic about one, or opens with its name and not just with the subject's."""
    if read_statistic(sentence):
        return True
    if not (found := _opening().match(name_key(sentence))):
        return False
    country = company_key(found["country"])
    own = (company_key(name) for name in subject.names)
    return not any(key != country and key.startswith(country) for key in own)


@cache
def _opening() -> re.Pattern[str]:
    names = {name_key(name) for code in _LANGUAGES for name in Locale(code).territories.values()}
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(rf"{_OPENING}(?P<country>{longest_first})s?\b")
