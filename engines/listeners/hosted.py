"""Whisper at a provider, with each clip counted against the report's budget."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from time import monotonic
from typing import Any

from engines.hosted import transport
from engines.hosted.config import WHISPER, Config, Model
from engines.hosted.transport import Failure, Trouble
from engines.interface import EngineUnavailable
from engines.metering import Call, Meter, Outcome, Usage
from sources.speech.audio import Clip
from sources.speech.hearing import NO_SPEECH
from sources.speech.transcripts import Cue
from sources.web import Outage


@dataclass
class HostedListener:
    model: Model
    meter: Meter
    longest_clip: int = 300  # about 10 MB, where providers take 25

    def hear(self, clip: Clip) -> Sequence[Cue]:
        if missing := transport.missing_setting(self.model):
            raise EngineUnavailable(missing)
        price = transport.price_of_sound(self.model, clip.seconds)
        call = Call("listener", self.model.name, False, "transcript", 1, "")
        settle, began = self.meter.begin(call, at_most=price), monotonic()
        reply = transport.transcribe(self.model, clip.as_wav(), timeout=Config.timeout)
        if isinstance(reply, Failure):
            used = price if reply.trouble is Trouble.SLOW else Usage()
            settle(Outcome.FAILED, used, monotonic() - began)
            message = f"{self.model.name} {reply.trouble.value}."
            if reply.trouble.may_pass:
                raise Outage(message, retry_after=reply.retry_after)
            raise EngineUnavailable(f"{message} Check {WHISPER}, and its key.")
        cues = _cues(reply)
        settle(Outcome.MALFORMED if cues is None else Outcome.OK, price, monotonic() - began)
        if cues is None:
            raise EngineUnavailable(
                f"{self.model.name} did not say when each thing was said. "
                f"Name a Whisper model in {WHISPER}."
            )
        return cues


def _cues(reply: Mapping[str, Any]) -> list[Cue] | None:
    try:
        return [
            Cue(float(segment["start"]), float(segment["end"]), str(segment["text"] or ""))
            for segment in (reply["segments"] if reply.get("text") else ())
            if (segment.get("no_speech_prob") or 0) <= NO_SPEECH
        ]
    except (AttributeError, KeyError, TypeError, ValueError):
        return None
