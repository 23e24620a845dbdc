"""What programs may rely on, as the code has it now: for each part, the names that it holds."""

import io
import json
import os
import runpy
from collections import defaultdict
from itertools import count
from pathlib import Path
from unittest import mock

from django.core.management import call_command, get_commands, load_command_class
from django.core.management.base import BaseCommand
from django.test import Client

from publishing.api.urls import api
from reliability.logs import FIELDS
from tests.support.archives import DOMAIN, NAME, sample_leaves
from tests.support.processes import ROOT
from tests.support.reports import AS_OF
from tests.support.routes import routes

# The keys under these are data, such as the names of models, and not fields.
_KEYED_BY_DATA = {"model_revisions", "value", "salts", "seals"}


def surface(edition):
    """`edition` is of the sample, made by the stand-in engine, which must be the one in use."""
    found = defaultdict(set)
    for part, name in (*_commands(), *_settings(), *_routes(), *_api(), *_outputs(edition)):
        found[part].add(name)
    return found


def _commands():
    of_django = BaseCommand().create_parser("", "")._option_string_actions
    for name, app in get_commands().items():
        if not app.startswith(("django.", "simple_history")):
            yield "commands", name
            actions = load_command_class(app, name).create_parser("", name)._actions
            places = (f"argument-{place}" for place in count(1))
            for action in actions:
                for flag in set(action.option_strings or [next(places)]) - of_django.keys():
                    yield f"command {name}", flag
                    yield from ((f"command {name} {flag}", str(c)) for c in action.choices or ())


def _settings():
    """Those that are really read. Some are read only once a model is named."""
    asked = set()

    class Watched(dict):
        def get(self, name, default=None):
            asked.add(name)
            return super().get(name, default)

    model = "openai/any@http://127.0.0.1:9/v1"
    with mock.patch("os.environ", Watched(os.environ, RELIABILITY_MODEL=model)):
        runpy.run_path(str(ROOT / "reliability" / "settings.py"))
    return [("settings", name) for name in asked if name]


def _routes():
    every = [address for address, _ in routes() if not address.startswith("/admin/")]
    return [("routes", address) for address in [*every, "/admin/"]]


def _api():
    """By where each field stands in an answer, since the schemas' own names are private."""
    schema = api.get_openapi_schema()
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            part = f"api {method} {path.removeprefix('/api/v1/')}"
            queries = [each for each in operation.get("parameters", ()) if each["in"] == "query"]
            for query in queries:
                yield part, f"?{query['name']}"
                yield from _fields(schema, f"{part} ?{query['name']}", query["schema"])
            bodies = {"takes": operation.get("requestBody", {})} | operation["responses"]
            for role, body in bodies.items():
                for content in body.get("content", {}).values():
                    yield from _fields(schema, f"{part} {role}", content["schema"])


def _fields(schema, part, shape):
    if "$ref" in shape:
        shape = schema["components"]["schemas"][shape["$ref"].rpartition("/")[2]]
    for option in (*shape.get("anyOf", ()), *shape.get("allOf", ())):
        yield from _fields(schema, part, option)
    for inner in (shape.get("items"), shape.get("additionalProperties")):
        yield from _fields(schema, part, inner) if isinstance(inner, dict) else ()
    yield from ((part, f"={value}".replace(" ", "_")) for value in shape.get("enum", ()))
    for name, inner in shape.get("properties", {}).items():
        yield part, name
        yield from _fields(schema, f"{part} {name}", inner)


def _outputs(edition):
    report, site = edition.report, Client(HTTP_HOST="localhost")
    common = [f"--domain={DOMAIN}", f"--archive={report.archive_path}", f"--as-of={AS_OF}"]
    suite = Path(report.archive_path).with_name("suite.jsonl")
    row = {"claim": "We wove batch B1.", "label": "true", "evidence": "Inspectors confirmed B1."}
    suite.write_text(json.dumps(row), "utf-8")
    for command in (
        ["report", NAME, *common],
        ["analyse", sample_leaves()[0].url, f"--subject={NAME}", *common],
        ["evaluate", suite],
        ["replay", NAME],
        ["import_records", "sbti", ROOT / "records/demo/sbti.csv", "--date=2026-01-08"],
    ):
        call_command(*map(str, command), "--json", stdout=(printed := io.StringIO()))
        yield from _keys(f"json {command[0]}", json.loads(printed.getvalue()))
    own = f"/subjects/{report.subject.slug}/editions/{edition.number}/"
    for part, address in {
        "bundle": f"{own}bundle.json",
        "methodology": "/api/methodology/",
        "version": f"/api/methodology/versions/{report.method_version}",
        "changes": "/api/methodology/changes",
        "healthz": "/healthz",
        "readyz": "/readyz",
    }.items():
        yield from _keys(f"json {part}", site.get(address).json())
    heading = site.get(f"{own}claims.csv").content.decode("utf-8-sig").splitlines()[0]
    yield from (("csv", name) for name in heading.split(","))
    yield from (("log", name) for name in FIELDS)


def _keys(part, value):
    if isinstance(value, list):
        for item in value:
            yield from _keys(part, item)
    elif isinstance(value, dict):
        for name, inner in value.items():
            yield part, name
            yield from () if name in _KEYED_BY_DATA else _keys(f"{part} {name}", inner)
