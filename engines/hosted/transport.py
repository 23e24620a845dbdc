"""One request to one model. This is the only module that knows litellm."""

import logging
import os
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from functools import cache
from importlib import import_module
from typing import Any

from engines.hosted.config import PROVIDERS, Model
from engines.metering import Outcome, Usage

# Without these, importing litellm downloads a price list and loads any .env file that it finds.
_SWITCHES = {
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "LITELLM_OFFLINE_MODE": "true",
    "LITELLM_MODE": "PRODUCTION",
}
_NO_KEY = "none"  # given no key at all, litellm would send the provider's own
_FEWEST_BYTES_A_TOKEN, _USUAL_BYTES_A_TOKEN = 2, 4
_TOKENS_A_SECOND = 25  # of sound, so that a model with no known price still runs a budget down
_LONGEST_WAIT = 3600
_importing = threading.Lock()

Messages = Sequence[Mapping[str, str]]


class Trouble(Enum):
    KEY = "did not accept the key"
    CREDIT = "has no credit left"
    MODEL = "is not a model that the service knows"
    REJECTED = "rejected the request"
    TOO_LONG = "has too small a context window for the request"
    FILTERED = "refused to answer"
    BUSY = "is limiting our requests"
    SLOW = "did not answer in time"
    DOWN = "is down or can't be reached"

    @property
    def may_pass(self) -> bool:
        return self in (Trouble.BUSY, Trouble.SLOW, Trouble.DOWN)


@dataclass(frozen=True)
class Failure:
    """It stands in for litellm's exception, whose message can hold the key or the request."""

    trouble: Trouble
    usage: Usage
    retry_after: float | None = None


@dataclass(frozen=True)
class Completion:
    text: str
    outcome: Outcome
    usage: Usage


@dataclass(frozen=True)
class Request:
    model: Model
    messages: Messages
    response_format: Mapping[str, object] | None
    room: int
    timeout: float

    @property
    def size(self) -> int:
        texts = (str(self.response_format), *(message["content"] for message in self.messages))
        return sum(len(text.encode(errors="replace")) for text in texts)

    @property
    def at_most(self) -> Usage:
        return _priced(self.model, self.size // _FEWEST_BYTES_A_TOKEN, _room(self))


def missing_setting(model: Model) -> str:
    """What to set before the model can be asked, or "". It makes no request."""
    if model.key_variable or model.address:
        missing = [model.key_variable] if model.key_variable and not model.key else []
    elif model.provider not in _litellm().provider_list:
        return f"litellm has no provider called {model.provider}. Correct the name {model.name}."
    else:
        # Its other findings are often wrong: a cloud machine has an identity and needs no variable.
        wanted = _litellm().validate_environment(model.name)["missing_keys"]
        missing = [name for name in wanted if name.endswith("_API_KEY")]
    return f"Set {' and '.join(missing)} to use {model.name}." if missing else ""


def send(request: Request) -> Completion | Failure:
    model, litellm = request.model, _litellm()
    # litellm adds the /v1 of Anthropic's addresses itself.
    address = model.address.removesuffix("/v1") if model.provider == "anthropic" else model.address
    try:
        response = litellm.completion(
            model=model.name,
            api_base=address or None,
            api_key=model.key or (_NO_KEY if address else None),
            messages=[dict(message) for message in request.messages],
            response_format=request.response_format,
            max_tokens=_room(request),
            timeout=request.timeout,
            num_retries=0,
            max_retries=0,
            drop_params=True,
        )
    except Exception as error:
        trouble = _trouble(error)
        # A provider may finish, and charge for, a reply that we stopped waiting for.
        usage = request.at_most if trouble is Trouble.SLOW else _priced(model, 0, 0)
        return Failure(trouble, usage, _retry_after(error))
    return _completion(request, response)


def transcribe(model: Model, wav: bytes, *, timeout: float) -> Mapping[str, Any] | Failure:
    try:
        response = _litellm().transcription(
            model=model.name,
            api_base=model.address or None,
            api_key=model.key or (_NO_KEY if model.address else None),
            file=("clip.wav", wav, "audio/wav"),
            response_format="verbose_json",
            timeout=timeout,
            max_retries=0,
        )
    except Exception as error:
        return Failure(_trouble(error), Usage(), _retry_after(error))
    return response.model_dump(warnings=False)


def price_of_sound(model: Model, seconds: float) -> Usage:
    rate = _listing(model).get("input_cost_per_second")
    return Usage(round(seconds * _TOKENS_A_SECOND), 0, None if rate is None else rate * seconds)


def _completion(request: Request, response: Any) -> Completion:
    text, outcome = "", Outcome.OK
    for choice in response.choices[:1]:
        text = choice.message.content or ""
        if getattr(choice.message, "refusal", None) or choice.finish_reason == "content_filter":
            outcome = Outcome.REFUSED
        elif choice.finish_reason == "length":
            outcome = Outcome.CUT_OFF
    counted = getattr(response, "usage", None)
    if counted and counted.prompt_tokens:
        usage = _priced(request.model, counted.prompt_tokens, counted.completion_tokens or 0)
        # litellm's own figure allows for cached input, and for a gateway that names its price.
        if cost := response._hidden_params.get("response_cost"):
            usage = Usage(usage.input_tokens, usage.output_tokens, cost)
    else:  # a server that counts nothing must still run a budget down
        sizes = (request.size, len(text))
        usage = _priced(request.model, *(size // _USUAL_BYTES_A_TOKEN for size in sizes))
    return Completion(text, outcome, usage)


def _trouble(error: Exception) -> Trouble:
    litellm = _litellm()
    if isinstance(error, litellm.Timeout):
        return Trouble.SLOW
    said = f"{error} {getattr(error, 'body', '')}".lower()
    signs = {name for name, words in PROVIDERS["errors"].items() if any(w in said for w in words)}
    status = getattr(error, "status_code", None)
    rules = (
        (Trouble.TOO_LONG, isinstance(error, litellm.ContextWindowExceededError)),
        (Trouble.TOO_LONG, status == 413 or "too_long" in signs),
        (Trouble.FILTERED, isinstance(error, litellm.ContentPolicyViolationError)),
        (Trouble.FILTERED, "filtered" in signs),
        (Trouble.CREDIT, status == 402 or "credit" in signs),
        (Trouble.KEY, status in (401, 403) or "key" in signs),
        (Trouble.MODEL, status == 404 or "model" in signs),
        (Trouble.BUSY, status == 429),
        (Trouble.REJECTED, status in (400, 422) or "format" in signs),
    )
    return next((trouble for trouble, applies in rules if applies), Trouble.DOWN)


def _retry_after(error: Exception) -> float | None:
    headers = getattr(error, "litellm_response_headers", None) or {}
    with suppress(ValueError):
        if (seconds := float(headers.get("retry-after", ""))) >= 0:
            return min(seconds, _LONGEST_WAIT)
    return None


def _listing(model: Model) -> Mapping[str, Any]:
    listed = _litellm().model_cost
    return listed.get(model.name) or listed.get(model.name.partition("/")[2]) or {}


def _room(request: Request) -> int:
    return min(request.room, _listing(request.model).get("max_output_tokens") or request.room)


def _priced(model: Model, read: int, written: int) -> Usage:
    listing = _listing(model)
    if "input_cost_per_token" not in listing:
        return Usage(read, written)
    cost = read * listing["input_cost_per_token"]
    return Usage(read, written, cost + written * listing.get("output_cost_per_token", 0))


def _litellm() -> Any:
    with _importing:
        return _import()


@cache
def _import() -> Any:
    os.environ.update(_SWITCHES)
    litellm: Any = import_module("litellm")
    # It is otherwise imported by the first request, and threads that race to do so can deadlock.
    import_module("openai.resources.chat")
    litellm.suppress_debug_info = True
    litellm.turn_off_message_logging = True
    # Both write whole requests and replies to their logs.
    logging.getLogger("LiteLLM").addFilter(lambda record: False)  # it outlasts any reconfiguring
    logging.getLogger("openai").setLevel(logging.WARNING)
    return litellm
