"""Release 0.1.0 stored no constants, so what it made is checked by these. They never change."""

import json
from pathlib import Path

from method.constants import Constants

FIRST_RELEASE = Constants(
    json.loads(Path(__file__).with_name("constants-0.1.0.json").read_text("utf-8"))
)
