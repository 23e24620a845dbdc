"""The client, through the real litellm, against a server on loopback."""

import json
import logging
import socket
import threading
import traceback
from dataclasses import replace

import pytest

from engines.hosted.prompts import PROMPTS
from engines.interface import EngineUnavailable, UnusableReply
from engines.metering import BudgetSpent
from sources.web import Outage
from tests.engines.hosted.cases import PROMISE, TERMS, passage, question
from tests.support.chat import PATH, answer, completion, reply_to
from tests.support.internet import Reply, json_reply

SPARE = "/spare" + PATH
WITH_FALLBACK = "openai/first@BASE/v1|openai/second@BASE/spare/v1"
GOOD = json.dumps(reply_to("searches", {"subject": {"name": "H"}, "claim": {"quote": PROMISE}}))


def ask(engine):
    return engine.plan_searches(question(), TERMS)


def sent(internet, path=PATH):
    return [json.loads(request.body) for request in internet.asked(path)]


def error(status, message="No.", code=None, **headers):
    return json_reply(
        {"error": {"message": message, "type": code, "code": code}}, status, **headers
    )


BAD_REPLIES = [
    (completion(""), "malformed"),
    (completion(None), "malformed"),
    (completion("Here are some ideas."), "malformed"),
    (completion('{"queries": [{"text": 5}]}'), "malformed"),
    (completion('{"queries": []}'), "malformed"),
    (completion(GOOD[:40], finish="length"), "cut_off"),
    (completion("", finish="content_filter"), "refused"),
    (completion(None, refusal="I can't help with that."), "refused"),
    (error(400, "Rejected by our safety system.", "content_policy_violation"), "refused"),
]


@pytest.mark.parametrize(("bad", "outcome"), BAD_REPLIES)
def test_a_bad_reply_is_tried_three_times_and_is_never_a_result(
    internet, engine, ledger, bad, outcome
):
    internet.serve(PATH, bad)
    with pytest.raises(UnusableReply, match="3 tries"):
        ask(engine)
    assert ledger.outcomes == [outcome] * 3
    assert len(internet.requests) == 3


def test_the_model_is_told_what_was_wrong(internet, engine, ledger):
    internet.serve(PATH, completion('{"queries": [{"text": "a", "round": 1}]}'), answer)
    assert ask(engine)
    said, correction = sent(internet)[1]["messages"][2:]
    assert said["role"] == "assistant"
    assert "queries.0.aim: Field required" in correction["content"]
    assert ledger.outcomes == ["malformed", "ok"]


def test_a_reply_that_was_cut_off_gets_more_room_even_if_it_parses(internet, engine, ledger):
    internet.serve(PATH, completion(GOOD, finish="length"), answer)
    assert ask(engine)
    rooms = [body["max_tokens"] for body in sent(internet)]
    assert rooms == [PROMPTS["searches"].room, 2 * PROMPTS["searches"].room]
    assert [at_most.output_tokens for _, at_most in ledger.begun] == rooms


@pytest.mark.parametrize("wrapping", ["Sure:\n```json\n%s\n```", "<think>{hm}</think>\n%s"])
def test_json_in_a_fence_or_after_thinking_is_accepted(internet, engine, wrapping):
    internet.serve(PATH, completion(wrapping % GOOD))
    assert len(ask(engine)) == 3


@pytest.mark.parametrize(("takes", "tries"), [("json_object", 2), (None, 3)])
def test_a_server_without_schemas_is_asked_more_plainly_from_then_on(
    internet, engine, takes, tries
):
    def picky(request):
        wanted = json.loads(request.body).get("response_format") or {}
        return answer(request) if wanted.get("type") == takes else error(400, "Not supported.")

    internet.serve(PATH, picky)
    assert ask(engine) == ask(engine)
    assert len(internet.requests) == tries + 1
    assert '"required": ["queries"]' in sent(internet)[-1]["messages"][0]["content"]


@pytest.mark.parametrize(
    ("reply", "remedy"),
    [
        (error(401), "RELIABILITY_SERVER_KEY"),
        (error(403), "access to this model"),
        (error(404), "RELIABILITY_MODEL"),
        (error(402), "Add credit"),
        (error(429, "You are over your quota.", "insufficient_quota"), "Add credit"),
        (error(400, "Your credit balance is too low."), "Add credit"),
        (error(400, "You have reached your specified API usage limits."), "Add credit"),
    ],
)
def test_a_fault_in_the_set_up_is_neither_retried_nor_hidden_by_the_fallback(
    internet, seat, ledger, reply, remedy
):
    internet.serve(PATH, reply)
    with pytest.raises(EngineUnavailable, match=remedy):
        ask(seat(WITH_FALLBACK))
    assert (len(internet.requests), ledger.outcomes) == (1, ["failed"])


def test_rejecting_every_request_is_a_fault_in_the_set_up_and_rejecting_one_is_not(
    internet, engine
):
    internet.serve(PATH, error(400))
    with pytest.raises(EngineUnavailable, match="rejected"):
        ask(engine)
    internet.serve(PATH, answer, error(400))
    ask(engine)
    with pytest.raises(UnusableReply, match="rejected"):
        ask(engine)


def test_a_request_that_is_too_long_is_not_sent_again(internet, engine):
    internet.serve(PATH, error(400, "This model's maximum context length is 4096 tokens."))
    with pytest.raises(UnusableReply, match="context window"):
        ask(engine)
    assert len(internet.requests) == 1


@pytest.mark.parametrize(
    "reply", [error(429), error(500), error(503), Reply("<h1>Bad gateway</h1>", 502), Reply("")]
)
def test_a_model_that_is_down_is_tried_three_times_and_is_an_outage(
    internet, engine, ledger, reply
):
    internet.serve(PATH, reply)
    with pytest.raises(Outage):
        ask(engine)
    assert (len(internet.requests), ledger.outcomes) == (3, ["failed"] * 3)


@pytest.mark.parametrize(
    "body",
    [
        {},
        [],
        {"choices": []},
        {"choices": [{}]},
        {"choices": [{"message": None}]},
        {"choices": [{"message": {"content": {"queries": 1}}}]},
        {"choices": [{"message": {"content": "{}"}}], "usage": {"prompt_tokens": "many"}},
        {"error": {"message": "The upstream model failed.", "code": 502}},
    ],
)
def test_a_success_that_is_no_completion_is_a_failure_with_its_calls_settled(
    internet, engine, ledger, body
):
    internet.serve(PATH, json_reply(body))
    with pytest.raises((Outage, UnusableReply)):
        ask(engine)
    assert len(ledger.settled) == len(internet.requests) == 3


def test_a_short_wait_is_taken_and_a_long_one_is_handed_on(internet, engine, pauses):
    internet.serve(PATH, error(429, Retry_After=7), answer, error(429, Retry_After=120))
    assert ask(engine)
    with pytest.raises(Outage) as outage:
        ask(engine)
    assert (pauses, outage.value.retry_after) == ([7], 120)


def test_a_model_that_times_out_is_tried_once_more(internet, seat, ledger):
    internet.serve(PATH, replace(completion(GOOD), delay=2))
    with pytest.raises(Outage, match="in time"):
        ask(seat("openai/slow@BASE/v1", timeout=0.1))
    assert ledger.outcomes == ["failed"] * 2
    assert [usage for *_, usage in ledger.settled] == [at_most for _, at_most in ledger.begun]


def test_a_server_that_refuses_the_connection_is_passed_over_for_a_while(internet, seat, ledger):
    internet.serve(PATH, answer)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        port = deaf.getsockname()[1]
        engine = seat(f"openai/first@http://127.0.0.1:{port}/v1|openai/second@BASE/v1")
        assert ask(engine) == ask(engine)
    assert [(call.model, call.is_fallback, outcome) for call, outcome, _ in ledger.settled] == [
        ("openai/first", False, "failed"),
        ("openai/second", True, "ok"),
        ("openai/second", True, "ok"),
    ]


@pytest.mark.parametrize("bad", [error(503), error(429), completion("No.")])
def test_a_ballot_names_the_fallback_that_cast_it(internet, seat, bad):
    internet.serve(PATH, bad)
    internet.serve(SPARE, answer)
    accounts = seat(WITH_FALLBACK).judge(question(), TERMS, [passage()])
    assert len({account.judge for account in accounts}) == 3
    assert all("openai/second" in a.judge and "fallback" in a.judge for a in accounts)


@pytest.mark.parametrize(
    ("first", "second", "raised"),
    [
        (error(503), completion("No."), Outage),
        (completion("No."), error(503), Outage),
        (completion("No."), completion("No."), UnusableReply),
    ],
)
def test_when_both_models_fail_it_may_pass_if_either_was_down(
    internet, seat, first, second, raised
):
    internet.serve(PATH, first)
    internet.serve(SPARE, second)
    with pytest.raises(raised):
        ask(seat(WITH_FALLBACK))


def test_a_spent_budget_stops_a_retry_and_the_fallback(internet, seat, ledger):
    internet.serve(PATH, completion("No."))
    ledger.limit = 1
    with pytest.raises(BudgetSpent, match="The limit was reached"):
        ask(seat(WITH_FALLBACK))
    assert len(internet.requests) == len(ledger.settled) == 1


def test_one_judge_that_fails_fails_the_step_with_every_call_settled(internet, seat, ledger):
    internet.serve(PATH, answer)
    internet.serve(SPARE, error(500))
    judges = "openai/a@BASE/v1,openai/b@BASE/spare/v1,openai/c@BASE/v1"
    with pytest.raises(Outage, match="openai/b"):
        seat("", RELIABILITY_JUDGES=judges).judge(question(), TERMS, [passage()])
    assert len(ledger.begun) == len(ledger.settled) == len(internet.requests)


def test_the_judges_are_asked_at_once(internet, engine):
    everyone = threading.Barrier(3, timeout=10)
    internet.serve(PATH, lambda request: (everyone.wait(), answer(request))[1])
    assert len(engine.judge(question(), TERMS, [passage()])) == len(internet.requests) == 3


def test_a_call_is_metered_with_its_prompt_tokens_and_price(internet, seat, ledger):
    internet.serve(PATH, answer)
    for name in ("gpt-6.2-sol", "unlisted"):
        ask(seat(f"openai/{name}@BASE/v1"))
    (call, _, priced), (_, _, unpriced) = ledger.settled
    at_most = ledger.begun[0][1]
    assert (call.role, call.fingerprint) == ("reader", PROMPTS["searches"].fingerprint)
    assert 0 < priced.cost < at_most.cost
    assert 0 < priced.input_tokens < at_most.input_tokens
    assert unpriced.cost is None


def test_a_server_that_counts_no_tokens_still_uses_up_the_budget(internet, engine, ledger):
    body = json.loads(completion(GOOD).body)
    del body["usage"]
    internet.serve(PATH, json_reply(body))
    ask(engine)
    assert ledger.settled[0][2].input_tokens > 500


@pytest.mark.parametrize(
    "echo",
    [
        lambda request: error(401, f"{request.headers} {request.body}"),
        lambda request: error(500, f"{request.headers} {request.body}"),
        lambda request: completion({"queries": PROMISE}),
    ],
)
def test_no_message_or_log_holds_page_text_or_a_key(internet, seat, caplog, capfd, echo):
    caplog.set_level(logging.DEBUG)
    internet.serve(PATH, echo)
    key = "key-" + "of-the-server"
    with pytest.raises((EngineUnavailable, Outage, UnusableReply)) as raised:
        ask(seat("openai/echo@BASE/v1", RELIABILITY_SERVER_KEY=key))
    shown = "".join([*traceback.format_exception(raised.value), caplog.text, *capfd.readouterr()])
    assert "openai/echo" in caplog.text
    assert "Gannet" not in shown
    assert key not in shown


@pytest.mark.parametrize("provider", ["openai", "anthropic", "gemini"])
def test_a_providers_key_is_not_sent_to_a_custom_address(internet, seat, monkeypatch, provider):
    for name in (f"{provider.upper()}_API_KEY", "ANTHROPIC_AUTH_TOKEN", "GOOGLE_API_KEY"):
        monkeypatch.setenv(name, "the-providers-own")
    internet.serve("/*", error(401))
    with pytest.raises(EngineUnavailable):
        ask(seat(f"{provider}/some-model@BASE/v1"))
    assert internet.requests
    assert "the-providers-own" not in repr(internet.requests)


def anthropic(text, stop):
    usage = {"input_tokens": 900, "output_tokens": 50}
    content = [{"type": "text", "text": text}] if text else []
    message = {"id": "msg_1", "type": "message", "role": "assistant", "model": "claude-opus-5-5"}
    return json_reply(message | {"content": content, "stop_reason": stop, "usage": usage})


def gemini(text, stop):
    usage = {"promptTokenCount": 900, "candidatesTokenCount": 50, "totalTokenCount": 950}
    content = {"content": {"role": "model", "parts": [{"text": text}]}} if text else {}
    return json_reply({"candidates": [content | {"finishReason": stop}], "usageMetadata": usage})


@pytest.mark.parametrize(
    ("model", "path", "header", "replies"),
    [
        (
            "anthropic/claude-opus-5-5",
            "/v1/messages",
            "x-api-key",
            [anthropic("{", "max_tokens"), anthropic("", "refusal"), anthropic(GOOD, "end_turn")],
        ),
        (
            "gemini/gemini-4-carbon",
            "/v1/models/gemini-4-carbon:generateContent",
            "x-goog-api-key",
            [gemini("{", "MAX_TOKENS"), gemini("", "SAFETY"), gemini(GOOD, "STOP")],
        ),
    ],
)
def test_other_providers_are_spoken_to_in_their_own_formats(
    internet, seat, ledger, model, path, header, replies
):
    internet.serve(path, error(529), *replies)
    assert len(ask(seat(f"{model}@BASE/v1#THEIR_KEY", THEIR_KEY="given"))) == 3
    assert ledger.outcomes == ["failed", "cut_off", "refused", "ok"]
    usage = ledger.settled[-1][2]
    assert (usage.input_tokens, usage.output_tokens, usage.cost > 0) == (900, 50, True)
    assert internet.requests[-1].headers[header] == "given"
    assert '"required":["queries"]' in internet.requests[-1].body.decode().replace(" ", "")


def test_preparing_names_each_missing_key_and_calls_nothing(internet, seat, monkeypatch):
    monkeypatch.delenv("GROQ_API_KEY", raising=False)
    judges = "openai/a@BASE/v1#BOX_KEY,groq/b,nobody/c"
    with pytest.raises(EngineUnavailable) as raised:
        seat("openai/a@BASE/v1|anthropic/big", RELIABILITY_JUDGES=judges).prepare()
    for remedy in ("ANTHROPIC_API_KEY", "BOX_KEY", "GROQ_API_KEY", "no provider called nobody"):
        assert remedy in str(raised.value)
    assert not internet.requests


def test_preparing_gives_the_models_and_the_prompts(internet, engine):
    prepared = engine.prepare()
    assert prepared["judge 3"] == "openai/stand-in"
    assert prepared[f"tests v{PROMPTS['tests'].version}"] == PROMPTS["tests"].fingerprint
    assert not internet.requests


def test_the_check_asks_each_distinct_model_once(internet, seat):
    internet.serve(PATH, answer)
    internet.serve(SPARE, error(401))
    rows = seat(WITH_FALLBACK).check()
    assert len(internet.requests) == 2
    assert rows[0] == ("reader", "openai/first", "")
    assert rows[-1][:2] == ("judge 3 fallback", "openai/second")
    assert "did not accept the key" in rows[-1][2]
