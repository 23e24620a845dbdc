import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from method.version import method_version

RULES = '''\
"""A rule."""
import math
from datetime import date

LIMIT = 31


class Rule:
    weight: float = 0.5

    def late(self, days: int, *, unit="días") -> str:
        if (over := days - LIMIT) > 0:
            return f"{over:>{LIMIT}} {unit!r} late, " f"{math.pi:.2f}{date.min}"
        return "".join(word for word in ("on", "time") if word)
'''
FILES = {
    "rules.py": RULES,
    "words.toml": 'hedges = ["hope", "aim"]\nfloor = 0.3\n',
    "prompt.txt": "Read the page.\nQuote it.\n",
}


def version(name=None, old="", new=""):
    assert name is None or old in FILES[name]
    changed = {name: FILES[name].replace(old, new)} if name else {}
    return method_version("1.2.3", FILES | changed)


def test_a_version_is_the_release_and_eight_hex_digits():
    assert re.fullmatch(r"1\.2\.3\+[0-9a-f]{8}", version())


def test_the_digits_are_the_same_on_every_platform_and_python():
    assert version() == "1.2.3+6576a965"


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("rules.py", "LIMIT = 31", "LIMIT = 30"),
        ("rules.py", "LIMIT = 31", 'LIMIT = "31"'),
        ("rules.py", "> 0", ">= 0"),
        ("rules.py", "0.5", "0.6"),
        ("rules.py", ".2f", ".3f"),
        ("rules.py", "!r", ""),
        ("rules.py", " if word", ""),
        ("rules.py", "import math", "import cmath as math"),
        ("words.toml", '"aim"', '"plan"'),
        ("words.toml", "0.3", "0.4"),
        ("prompt.txt", "Quote", "Summarise"),
    ],
)
def test_changing_a_constant_a_rule_or_a_prompt_changes_the_version(name, old, new):
    assert version(name, old, new) != version()


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        *((name, "\n", "\r\n") for name in FILES),
        ("rules.py", '"""A rule."""', '\ufeff"""Other words."""'),
        ("rules.py", "    ", "\t"),
        ("rules.py", "LIMIT = 31", "LIMIT=(\n  31  # days\n)"),
        ("rules.py", '("on", "time")', "('on', 'time',)"),
        ("rules.py", '" f"', ""),
        ("rules.py", "days: int", "days: float"),
        (
            "rules.py",
            "import math\nfrom datetime import date",
            "from datetime import date\nimport math",
        ),
        ("words.toml", '["hope", "aim"]', "[\n  'hope',  # soft\n  'aim',\n]"),
    ],
)
def test_reformatting_and_windows_line_ends_do_not(name, old, new):
    assert version(name, old, new) == version()


def test_the_order_of_the_files_makes_no_difference():
    assert method_version("1.2.3", dict(reversed(FILES.items()))) == version()


@settings(derandomize=True)
@given(st.integers(0, 10**6))
def test_the_version_is_kept_only_by_the_same_constant(limit):
    assert (version("rules.py", "31", str(limit)) == version()) == (limit == 31)
