"""The method's data as JSON, for rows, the ledger and the API. A number keeps its digits."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

_T = TypeVar("_T")
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def dump(value: object) -> Any:
    """A dataclass, or a tuple of them, in JSON's own values. None stays None."""
    if isinstance(value, tuple):
        return [dump(each) for each in value]
    return _adapter(type(value)).dump_python(value, mode="json")


def load(kind: type[_T], data: object) -> _T:
    loaded: _T = _adapter(kind).validate_python(data)
    return loaded


def as_text(data: object) -> str:
    """The same text from either database, whatever order it keeps keys in. Empty once erased."""
    if not data:
        return ""
    return json.dumps(data, ensure_ascii=False, sort_keys=True, separators=(",", ":"))
