"""Whisper on this machine."""

import threading
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from engines import tally
from engines.local.models import device, loading, model_path
from sources.speech.audio import RATE, Clip
from sources.speech.hearing import NO_SPEECH
from sources.speech.transcripts import Cue

_FILES = (
    "config.json",
    "generation_config.json",
    "model.safetensors",
    "preprocessor_config.json",
    "tokenizer.json",
    "tokenizer_config.json",
)
_TIME_STEP = 0.02  # seconds between one timestamp token and the next


class LocalListener:
    """It loads on the first sound that it is given, and hears one clip at a time."""

    longest_clip = 30

    def __init__(self, name: str, *, folder: Path | None) -> None:
        self._name, self._folder = name, folder
        self._lock = threading.Lock()

    def hear(self, clip: Clip) -> Sequence[Cue]:
        import torch

        with self._lock, torch.inference_mode(), tally.timed(self._name, calls=1, tokens=0):
            processor, model = self._loaded
            sound = processor(clip.samples / 2**15, sampling_rate=RATE, return_tensors="pt")
            encoded = model.get_encoder()(sound.input_features.to(model.device))
            config = model.generation_config
            opening = torch.tensor([[config.decoder_start_token_id]], device=model.device)
            first = model(encoder_outputs=encoded, decoder_input_ids=opening).logits[0, 0]
            if first.softmax(0)[config.no_timestamps_token_id - 1] > NO_SPEECH:
                return []
            # Left to itself, Whisper may translate, and a quote must be what was said.
            asked = {}
            if getattr(config, "is_multilingual", False):
                language = max(config.lang_to_id, key=lambda tag: first[config.lang_to_id[tag]])
                asked = {"language": language, "task": "transcribe"}
            written = model.generate(
                encoder_outputs=encoded,
                return_timestamps=True,
                force_unique_generate_call=True,
                **asked,
            )
        return _cues(written[0].tolist(), processor, config.no_timestamps_token_id + 1, clip)

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        import torch
        import transformers

        path = model_path(self._name, self._folder, _FILES)
        with loading(self._name, path):
            processor = transformers.WhisperProcessor.from_pretrained(path)
            model: Any = transformers.WhisperForConditionalGeneration.from_pretrained(
                path, dtype=torch.float32
            )
        return processor, model.to(device()).eval()


def _cues(tokens: list[int], processor: Any, zero: int, clip: Clip) -> list[Cue]:
    """Words stand between tokens that tell the time, which begin at `zero`."""
    cues, start, words = [], 0.0, list[int]()
    for token in [*tokens, zero + int(clip.seconds / _TIME_STEP)]:
        if token < zero:
            words.append(token)
            continue
        time = (token - zero) * _TIME_STEP
        if text := processor.decode(words, skip_special_tokens=True).strip():
            cues.append(Cue(start, time, text))
        start, words = time, []
    return cues
