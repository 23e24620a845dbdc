"""The OpenAPI schema, laid out for the docs page."""

from typing import Any

from reports.output import Json

_LIMITS = {
    "minimum": "At least {:,}.",
    "maximum": "At most {:,}.",
    "maxLength": "At most {:,} characters.",
    "default": "Default: {}.",
}


def context(schema: Json) -> dict[str, object]:
    shapes = schema["components"]["schemas"]
    routes = [
        _route(path, method, operation, shapes)
        for path, methods in schema["paths"].items()
        for method, operation in methods.items()
    ]
    return {
        "page_title": "The API",
        "preview": schema["info"]["description"],
        "routes": routes,
        "shapes": [
            {
                "name": name,
                "description": shape.get("description", ""),
                "fields": [_field(key, each, shapes) for key, each in shape["properties"].items()],
            }
            for name, shape in sorted(shapes.items())
            if "properties" in shape and not name.endswith("Filters")
        ],
    }


def _route(path: str, method: str, operation: Json, shapes: Json) -> Json:
    given = operation.get("parameters", [])
    good, *others = sorted(operation["responses"], key=str)
    return {
        "id": operation["operationId"],
        "method": method.upper(),
        "path": path,
        "can_be_opened": method == "get" and "{" not in path,
        "description": operation.get("description", ""),
        "needs_token": "security" in operation,
        "fields": [_field(p["name"], p["schema"], shapes) for p in given if p["in"] == "query"],
        "body": _shape_in(operation.get("requestBody")),
        "status": good,
        "answer": _shape_in(operation["responses"][good]),
        "others": others,
    }


def _shape_in(message: Json | None) -> str:
    return _named(message["content"]["application/json"]["schema"]) if message else ""


def _named(schema: Json) -> str:
    return str(schema.get("$ref", "")).rpartition("/")[2]


def _field(name: str, schema: Json, shapes: Json) -> dict[str, Any]:
    options = schema.get("anyOf") or schema.get("allOf") or [schema]
    main = options[0]
    item = main.get("items", main)
    target = shapes.get(_named(item), item)
    limits = [w.format(schema[key]) for key, w in _LIMITS.items() if schema.get(key) is not None]
    return {
        "name": name,
        "is_list": "items" in main,
        "shape": _named(item) if "properties" in target else "",
        "choices": target.get("enum", []),
        "type": target.get("format") or target.get("type"),
        "nullable": {"type": "null"} in options,
        "description": " ".join([schema.get("description", ""), *limits]).strip(),
    }
