"""A stand-in for an OpenAI-compatible model. It answers by simple rules, from the prompt alone."""

import json
import re
from dataclasses import replace
from functools import partial

from engines.hosted.prompts import PROMPTS
from tests.support.internet import json_reply

PATH = "/v1/chat/completions"
_MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"
_DATE = re.compile(rf"\b(?:(?:\d\d? )?(?:{_MONTHS}) )?20\d\d\b|\b(?:next|this) (?:year|month)\b")
_AHEAD = re.compile(r"\b(?:will|(?:plan|hope|aim|expect|intend)s? to)\b")
_FIGURE = re.compile(r"(?<![\w.,])(?:\d{1,3}(?:,\d{3})+|\d+(?=%))(?![\w.,]\d)")
_CALLED_OFF = re.compile(r"\b(?:cancel|abandon|dropped|scrapped|called off|refuted)")


def serve_model(internet, *, delay=0):
    """Answer every prompt validly, after `delay` seconds. Returns a value for RELIABILITY_MODEL."""
    internet.serve(PATH, lambda request: replace(answer(request), delay=delay))
    return f"openai/stand-in@{internet.base}/v1"


def answer(request):
    name, data = asked(request)
    return completion(reply_to(name, data), read=len(request.body) // 4)


def asked(request):
    """The name of the request's prompt, and the data in its fence."""
    system, user, *_ = (message["content"] for message in json.loads(request.body)["messages"])
    name = next(name for name, prompt in PROMPTS.items() if system.startswith(prompt.text))
    return name, json.loads(user.removeprefix("<data>").partition("</data>")[0])


def completion(content, *, finish="stop", read=100, **message):
    """A reply in OpenAI's format. `content` is text, or else is written as JSON."""
    text = content if isinstance(content, str | None) else json.dumps(content)
    wrote = len(text or "") // 4
    said = {"role": "assistant", "content": text, **message}
    return json_reply(
        {
            "id": "chatcmpl-1",
            "object": "chat.completion",
            "created": 1,
            "model": "stand-in",
            "choices": [{"index": 0, "finish_reason": finish, "message": said}],
            "usage": {
                "prompt_tokens": read,
                "completion_tokens": wrote,
                "total_tokens": read + wrote,
            },
        }
    )


def reply_to(name, data):
    rules = {
        "statements": _statements,
        "tests": _tests,
        "searches": _searches,
        "evidence": _evidence,
        "judge": _judge,
        "second": _second_reading,
        "grounding": _grounding,
        "check": lambda data: {"ready": True},
    }
    return rules[name.partition("-")[0]](data)


def said(first, last=None, kind="promise", status="checkable", **more):
    """One entry of a reply to the prompt for statements."""
    empty = dict.fromkeys(("clause", "restatement", "hedge", "deadline_words", "deadline"), "")
    return {"first": first, "last": last or first, "kind": kind, "status": status} | empty | more


def amount(words, low=None, high=None, **more):
    """A figure in a reply. Its value is its words, unless one is given."""
    values = {"words": words, "low": low or words, "high": high or low or words}
    return values | {"unit": "%" * ("%" in words), "ends": "both", "about": False} | more


def written(claim=1, thing="the terminal opens", **more):
    """One entry of a reply to the prompt for tests."""
    empty = dict.fromkeys(("period", "basis", "baseline"), "") | {"names": [], "parts": []}
    shape = "figure" if more.get("figure") else "event"
    usual = {"shape": shape, "stage": "full", "timing": "by", "figure": None}
    return {"claim": claim, "thing": thing} | empty | usual | more


def reading(shows, when="", figure=None, *, passage=1, part=0):
    return {"passage": passage, "part": part, "shows": shows, "when": when, "figure": figure}


def account(*readings, **more):
    """A judge's reply."""
    told = f"The closest passage is [{readings[0]['passage']}]." if readings else "None settles it."
    return {"explanation": told, "readings": readings, "confidence": 0.8} | more


def _statements(data):
    found = []
    for block in data["blocks"]:
        for sentence in block["sentences"]:
            n, text = sentence.get("n"), sentence["text"]
            if n is None or block["role"] == "heading":
                continue
            if _AHEAD.search(text):
                dates = _DATE.findall(" ".join([*block.get("under", []), text]))
                when = dates[-1] if dates else ""
                kind = "promise" if re.search(r"\b(?:[Ww]e|[Oo]ur)\b", text) else "prediction"
                found.append(said(n, kind=kind, deadline_words=when, deadline=when))
            elif re.search(r"\d", text):
                found.append(said(n, kind="factual"))
            elif re.search(r"\b(?:believe|think)\b", text):
                found.append(said(n, kind="none", status="opinion"))
    return {"statements": found}


def _tests(data):
    tests = []
    for claim in data["claims"]:
        found = None if "due" in claim else _figure(claim["quote"])
        tests.append(written(claim["n"], claim["quote"], figure=found))
    return {"tests": tests}


def _searches(data):
    longest = sorted(sorted(_words(data["claim"]["quote"])), key=len)[-4:]
    topic = " ".join([data["subject"]["name"], *longest])
    angles = [("", "for", 1), ("delayed", "against", 1), ("annual report", "for", 2)]
    return {"queries": [{"text": f"{topic} {more}", "aim": a, "round": r} for more, a, r in angles]}


def _evidence(data):
    wanted = _words(data["claim"]["quote"])
    sentences = [sentence for excerpt in data["excerpts"] for sentence in excerpt["sentences"]]
    shared = {sentence["n"]: len(wanted & _words(sentence["text"])) for sentence in sentences}
    best = [n for n in sorted(shared, key=lambda n: -shared[n])[:3] if shared[n] >= 2]
    return {"passages": [{"first": n, "last": n, "stance": "partial"} for n in best]}


def _judge(data):
    claim = data["claim"]
    wanted = _words(claim["quote"])
    best = max(data["evidence"], key=lambda passage: len(wanted & _words(passage["quote"])))
    text, read = best["quote"], partial(reading, passage=best["n"])
    if _CALLED_OFF.search(text):
        return account(read("cancelled" if "due" in claim else "contradicted"))
    if "due" not in claim:
        claimed, recorded = data["terms"].get("figure"), _figure(text)
        if not (claimed and recorded):
            return account(read("in_place"))
        is_in_scale = abs(len(claimed["low"]) - len(recorded["low"].replace(",", ""))) < 2
        return account(read("figure", figure=recorded)) if is_in_scale else account()
    if _AHEAD.search(text):
        return account(read("not_yet"))
    return account(read("done", "today")) if "dated" in best else account()


def _figure(text):
    found = _FIGURE.search(text)
    return found and amount(found[0], unit="%" * text.startswith("%", found.end()))


def _second_reading(data):
    marked = (s["n"] for s in data["sentences"] if re.search(r"\d|\bwill\b", s["text"]))
    return {"claims": [{"first": n, "last": n} for n in marked]}


def _grounding(data):
    shown = json.dumps(data | {"explanations": []})
    return {
        "ratings": [
            {"n": each["n"], "unsupported": any(f not in shown for f in figures) * 0.9}
            for each in data["explanations"]
            for figures in [_FIGURE.findall(each["text"])]
        ]
    }


def _words(text):
    return set(re.findall(r"\b(?:[a-z]{5,}|[a-z]+\d+)\b", text.lower()))
