"""Getting a usable answer from a seat: metering, retries and the fallback."""

import json
import logging
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from functools import cache
from time import monotonic, sleep
from typing import Any, Generic, TypeVar

from engines.hosted import transport
from engines.hosted.config import Model, Seat
from engines.hosted.prompts import INVENTED, NOTES, Prompt, fenced
from engines.hosted.replies import Fault, Shape, parse
from engines.hosted.transport import Completion, Failure, Messages, Request, Trouble
from engines.interface import EngineUnavailable, UnusableReply
from engines.metering import BudgetSpent, Call, Meter, Outcome, Usage
from sources.web import Outage

_log = logging.getLogger(__name__)
_REPLIES = 3  # from one model to one task
_PAUSES = (1.0, 4.0)  # seconds before each new try at a model that is down
_LONGEST_PAUSE = 20  # a longer wait is the job queue's to make
_REST = 30  # seconds for which a model that was down is passed over for its fallback
_AT_ONCE = 8
_FORMATS = ("json_schema", "json_object", "")
_GRAVEST_FIRST = (BudgetSpent, EngineUnavailable, Outage, BaseException)

T = TypeVar("T")


@dataclass(frozen=True)
class Task(Generic[T]):
    """`read` turns a reply of the `shape` into a result, or raises Fault."""

    prompt: Prompt
    data: Mapping[str, object]
    shape: type[Shape]
    read: Callable[[Any], T]

    def result_of(self, text: str) -> T:
        reply = parse(text, self.shape)
        said, given = reply.model_dump_json(), fenced(self.data)
        if any(name in said and name.lower() not in given.lower() for name in INVENTED):
            raise Fault("It copies from the examples. Work only from the data.")
        return self.read(reply)


@dataclass(frozen=True)
class Answer(Generic[T]):
    value: T
    call: Call


@dataclass(frozen=True)
class Client:
    """Copies share what has been learnt of each model. A race to note that costs one request."""

    timeout: float
    meter: Meter | None = None
    formats: dict[Model, int] = field(default_factory=dict)  # the one that it last accepted
    resting: dict[Model, float] = field(default_factory=dict)  # until when

    def ask(self, seat: Seat, task: Task[T]) -> Answer[T]:
        if seat.fallback is None:
            return self.ask_model(seat, seat.model, task)
        outage: Outage | None = Outage(f"{seat.model.name} {Trouble.DOWN.value}.")
        if monotonic() >= self.resting.get(seat.model, 0):
            try:
                return self.ask_model(seat, seat.model, task, patient=False)
            except Outage as error:
                outage, self.resting[seat.model] = error, monotonic() + _REST
            except UnusableReply:
                outage = None
        try:
            return self.ask_model(seat, seat.fallback, task)
        except UnusableReply as error:
            if outage:  # the first model may yet come back and do better
                raise Outage(f"{outage} {error}", retry_after=outage.retry_after) from None
            raise

    def ask_model(
        self, seat: Seat, model: Model, task: Task[T], *, patient: bool = True
    ) -> Answer[T]:
        if missing := transport.missing_setting(model):
            raise EngineUnavailable(missing)
        prompt, is_fallback = task.prompt, model is not seat.model
        call = Call(
            seat.role, model.name, is_fallback, prompt.name, prompt.version, prompt.fingerprint
        )
        talk = _Conversation(model, task, prompt.room, self.formats.get(model, 0))
        talk.pauses = list(_PAUSES) if patient else []
        while True:
            outcome, reply, result = self._exchange(call, talk.request(self.timeout), task)
            if isinstance(reply, Failure):
                _log.warning("%s (%s) %s.", model.name, seat.role, reply.trouble.value)
                talk.failed(reply, has_answered=model in self.formats)
                continue
            self.formats[model] = talk.format
            if outcome is Outcome.OK:
                return Answer(result, call)
            _log.warning("%s (%s) gave a reply that was %s.", model.name, seat.role, outcome.value)
            talk.went_wrong(outcome, reply.text, fault=result or "")

    def _exchange(
        self, call: Call, request: Request, task: Task[T]
    ) -> tuple[Outcome, Completion | Failure, Any]:
        """One metered request. The last item is the result, or what made the reply malformed."""
        at_most = request.at_most  # this imports litellm, which is no part of the call's time
        settle = self.meter.begin(call, at_most=at_most) if self.meter else None
        outcome, usage, result, began = Outcome.FAILED, Usage(), None, monotonic()
        try:
            reply = transport.send(request)
            usage = reply.usage
            if isinstance(reply, Failure):
                outcome = Outcome.REFUSED if reply.trouble is Trouble.FILTERED else Outcome.FAILED
            elif (outcome := reply.outcome) is Outcome.OK:
                outcome = Outcome.MALFORMED
                try:
                    result, outcome = task.result_of(reply.text), Outcome.OK
                except Fault as fault:
                    return outcome, reply, str(fault)
            return outcome, reply, result
        finally:
            if settle:
                settle(outcome, usage, monotonic() - began)


@dataclass
class _Conversation:
    """One task put to one model. Each setback changes the next request, or ends it by raising."""

    model: Model
    task: Task[Any]
    room: int
    format: int
    pauses: list[float] = field(default_factory=list)
    bad_replies: int = 0
    note: str = ""
    correction: Messages = ()

    def request(self, timeout: float) -> Request:
        system, schema = self.task.prompt.text, _schema(self.task.shape)
        wanted: dict[str, object] = {"type": _FORMATS[self.format]}
        if self.format == 0:
            wanted["json_schema"] = {"name": "reply", "strict": True, "schema": json.loads(schema)}
        else:
            system += "\n" + NOTES["schema"].format(schema=schema)
        messages = [
            {"role": "system", "content": system},
            {"role": "user", "content": f"{fenced(self.task.data)}\n\n{self.note}".strip()},
            *self.correction,
        ]
        return Request(self.model, messages, wanted if wanted["type"] else None, self.room, timeout)

    def went_wrong(self, outcome: Outcome, text: str = "", *, fault: str = "") -> None:
        self.bad_replies += 1
        if self.bad_replies == _REPLIES:
            how = f"{outcome.value.replace('_', ' ')}. {fault}".strip()
            raise UnusableReply(
                f"{self.model.name} gave no usable reply to the prompt “{self.task.prompt.name}” "
                f"in {_REPLIES} tries. The last was {how}"
            )
        self.note, self.correction = NOTES[outcome.value].format(fault=fault), ()
        if outcome is Outcome.CUT_OFF:
            self.room *= 2
        elif outcome is Outcome.MALFORMED and text.strip():
            said = {"role": "assistant", "content": text.encode(errors="replace").decode()}
            self.note, self.correction = "", (said, {"role": "user", "content": self.note})

    def failed(self, failure: Failure, *, has_answered: bool) -> None:
        trouble = failure.trouble
        message = f"{self.model.name} {trouble.value}."
        if trouble.may_pass:
            if not self.pauses or (failure.retry_after or 0) > _LONGEST_PAUSE:
                raise Outage(message, retry_after=failure.retry_after)
            sleep(max(self.pauses.pop(0), failure.retry_after or 0))
            if trouble is Trouble.SLOW:
                self.pauses.clear()
        elif trouble is Trouble.FILTERED:
            self.went_wrong(Outcome.REFUSED)
        elif trouble is Trouble.REJECTED and self.format + 1 < len(_FORMATS):
            self.format += 1
        elif trouble is Trouble.TOO_LONG or (trouble is Trouble.REJECTED and has_answered):
            raise UnusableReply(message)
        else:
            raise EngineUnavailable(f"{message} {_remedy(self.model, trouble)}")


def _remedy(model: Model, trouble: Trouble) -> str:
    if trouble is Trouble.CREDIT:
        return "Add credit to the account, or name another model."
    if trouble is Trouble.KEY:
        usual = "RELIABILITY_SERVER_KEY" if model.address else "the provider's credentials"
        return f"Check {model.key_variable or usual}, and that it gives access to this model."
    return "Check its name and address in RELIABILITY_MODEL or RELIABILITY_JUDGES."


@cache
def _schema(shape: type[Shape]) -> str:
    return json.dumps(shape.model_json_schema())


def together(jobs: Iterable[Callable[[], T]]) -> list[T]:
    """Run the jobs at once. If one fails, those under way finish, so that each call is settled."""
    with ThreadPoolExecutor(_AT_ONCE, thread_name_prefix="model") as pool:
        futures = [pool.submit(job) for job in jobs]
        try:
            wait(futures, return_when=FIRST_EXCEPTION)
        finally:
            pool.shutdown(cancel_futures=True)
    errors = [error for f in futures if not f.cancelled() and (error := f.exception())]
    for kind in _GRAVEST_FIRST:
        for error in errors:
            if isinstance(error, kind):
                raise error
    return [future.result() for future in futures]
