"""The method's version: a release, and a fingerprint of everything that can change a result."""

import ast
import hashlib
import json
import tomllib
from collections.abc import Mapping
from functools import cache

DIGITS = 8


def method_version(release: str, files: Mapping[str, str]) -> str:
    """`files` maps each rule file's name, written with forward slashes, to its text.

    The fingerprint follows what a file means. Layout, comments, docstrings, type annotations,
    the order of imports and line ends make no difference, and nor does the Python version.
    """
    digests = {name: digest_of_file(name, text) for name, text in files.items()}
    return f"{release}+{_digest(digests)[:DIGITS]}"


@cache  # parsing is slow, and versions with other models have every rule file in common
def digest_of_file(name: str, text: str) -> str:
    return _digest(_meaning(name, text))


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True, default=repr).encode()).hexdigest()


def _meaning(name: str, text: str) -> object:
    text = text.removeprefix("\N{BYTE ORDER MARK}").replace("\r\n", "\n")
    if name.endswith(".py"):
        return _module(ast.parse(text))
    if name.endswith(".toml"):
        return tomllib.loads(text)
    # A prompt goes to a model as it stands, spaces and all.
    return text if name.endswith(".md") else text.split()


def _module(tree: ast.Module) -> object:
    imports = sorted(
        f"{getattr(node, 'module', '')}:{alias.name}:{alias.asname}"
        for node in tree.body
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    )
    rest = [node for node in tree.body if not isinstance(node, ast.Import | ast.ImportFrom)]
    return [imports, _plain(rest)]


def _plain(node: object) -> object:
    """A syntax tree as plain data. Empty fields are left out: each Python adds some."""
    if isinstance(node, list):
        return [_plain(item) for item in node if not _is_docstring(item)]
    if isinstance(node, ast.JoinedStr):
        # Some Pythons put empty text between the parts of an f-string.
        return [_plain(part) for part in node.values if getattr(part, "value", None) != ""]
    if isinstance(node, ast.Constant):
        return ascii(node.value)
    if not isinstance(node, ast.AST):
        return node
    fields = {
        name: _plain(value)
        for name, value in ast.iter_fields(node)
        if name not in ("annotation", "returns", "type_comment")
    }
    return [type(node).__name__, {k: v for k, v in fields.items() if v is not None and v != []}]


def _is_docstring(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
