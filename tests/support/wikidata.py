"""A stand-in for Wikidata's API, in its wire format, with builders for invented items."""

from tests.support.internet import json_reply

API = "https://www.wikidata.org/w/api.php"
HUMAN, BUSINESS, PARTY, POLITICIAN, PUBLIC_OFFICE = "Q5", "Q4830453", "Q7278", "Q82955", "Q294414"
ENGINEER, FILM = "Q81096", "Q11424"
_WIKIS = ("en", "de", "fr", "es", "it", "nl", "sv", "pl")


def snak(value):
    """An item's id, an address, "+2020-00-00/9" (a time and its precision) or a share as a float.

    None is "no value", and `...` is "unknown value".
    """
    if value is None or value is ...:
        return {"snaktype": "novalue" if value is None else "somevalue"}
    if isinstance(value, float):
        data = {"type": "quantity", "value": {"amount": f"{value:+}", "unit": "1"}}
    elif value[0] in "+-":
        day, _, precision = value.partition("/")
        time = {"time": f"{day}T00:00:00Z", "precision": int(precision or 11)}
        data = {"type": "time", "value": time}
    elif value[0] == "Q":
        item = {"entity-type": "item", "numeric-id": int(value[1:]), "id": value}
        data = {"type": "wikibase-entityid", "value": item}
    else:
        data = {"type": "string", "value": value}
    return {"snaktype": "value", "datavalue": data}


def statement(value, rank="normal", **qualifiers):
    made = {"type": "statement", "rank": rank, "mainsnak": snak(value)}
    named = {name: [snak(each) | {"property": name}] for name, each in qualifiers.items()}
    return made | ({"qualifiers": named} if named else {})


def entity(id, name, *, description="", aliases=(), articles=0, language="en", **claims):
    """`claims` gives each property, such as P31, one value or statement, or a list of them."""

    def term(value):
        return {"language": language, "value": value}

    def statements(values):
        values = values if isinstance(values, list) else [values]
        return [each if isinstance(each, dict) else statement(each) for each in values]

    return {
        "type": "item",
        "id": id,
        "lastrevid": 1,
        "labels": {language: term(name)} if name else {},
        "descriptions": {"en": {"language": "en", "value": description}} if description else {},
        "aliases": {language: [term(alias) for alias in aliases]} if aliases else {},
        "claims": {name: statements(values) for name, values in claims.items()},
        "sitelinks": {
            f"{code}wiki": {"site": f"{code}wiki", "title": name, "badges": []}
            for code in _WIKIS[:articles]
        },
    }


def organisation(id, name, website=None, **more):
    """With a website, the rules cover it."""
    usual = {"description": "company", "articles": 1, "P31": BUSINESS}
    return entity(id, name, **usual | ({"P856": website} if website else {}) | more)


def person(id, name, website=None, **more):
    """With a website, the rules cover them."""
    usual = {"description": "engineer", "articles": 6, "P31": HUMAN, "P106": ENGINEER}
    return entity(id, name, **usual | ({"P856": website} if website else {}) | more)


def politician(id, name, website=None, **more):
    return person(id, name, website, **{"description": "politician", "P106": POLITICIAN} | more)


def serve_wikidata(internet, entities, *, merged=None):
    """`merged` maps an id to the one that it redirects to."""
    items = {each["id"]: each for each in entities}

    def answer(request):
        action = request.param("action")
        if request.param("format") != "json":
            return _error("badvalue")
        if action == "wbsearchentities" and request.param("search") and request.param("language"):
            return _search(request, items)
        if action == "wbgetentities":
            return _get(request, items, merged or {})
        return _error("badvalue")

    internet.serve(API, answer)


def _error(code):
    return json_reply({"error": {"code": code, "info": "See the API's help."}, "servedby": "mw"})


def _search(request, items):
    typed, hits = request.param("search"), []
    for item in items.values():
        names = [("label", term) for term in item["labels"].values()]
        names += [("alias", term) for terms in item["aliases"].values() for term in terms]
        for kind, term in names:
            if term["value"].casefold().startswith(typed.casefold()):
                match = {"type": kind, "language": term["language"], "text": term["value"]}
                hit = {"id": item["id"], "title": item["id"], "match": match}
                for part in ("label", "description"):
                    for each in item[f"{part}s"].values():
                        hit[part] = each["value"]
                hits.append(hit)
                break
    start = int(request.param("continue", 0))
    end = start + int(request.param("limit", 7))
    more = {"search-continue": end} if len(hits) > end else {}
    found = {"searchinfo": {"search": typed}, "search": hits[start:end]}
    return json_reply(found | more | {"success": 1})


def _get(request, items, merged):
    ids, found = request.param("ids").split("|"), {}
    if len(ids) > 50:
        return _error("toomanyvalues")
    if not all(each[:1] == "Q" and each[1:].isdigit() for each in ids):
        return _error("no-such-entity")
    parts = {"type", "id", "lastrevid", *request.param("props").split("|")}
    languages = request.param("languages").split("|")
    for asked in ids:
        if (item := items.get(merged.get(asked, asked))) is None:
            found[asked] = {"id": asked, "missing": ""}
            continue
        found[asked] = {part: value for part, value in item.items() if part in parts}
        for part in parts & {"labels", "descriptions", "aliases"}:
            found[asked][part] = {k: v for k, v in item[part].items() if k in languages}
        if asked in merged:
            found[asked]["redirects"] = {"from": asked, "to": item["id"]}
    return json_reply({"entities": found, "success": 1})
