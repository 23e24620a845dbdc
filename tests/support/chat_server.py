"""A real, very small language model behind an OpenAI-compatible address on loopback."""

import json
import threading
from contextlib import contextmanager

from tests.support.chat import PATH, completion

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
_INSTRUCTIONS_READ = 200  # characters, from their end: reading all would double a test's time


def serve_real_model(internet, *, most_tokens=64):
    """Returns a value for RELIABILITY_MODEL. Like many servers, it ignores `response_format`."""
    internet.serve(PATH, _Model(most_tokens).answer)
    return f"openai/{MODEL}@{internet.base}/v1"


@contextmanager
def _one_core():
    """Threads that wait for each other are many times slower when other tests share the cores."""
    import torch

    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


class _Model:
    def __init__(self, most_tokens):
        from transformers import AutoModelForCausalLM, AutoTokenizer, DynamicCache

        self._tokenizer = AutoTokenizer.from_pretrained(MODEL)
        self._model = AutoModelForCausalLM.from_pretrained(MODEL, dtype="float32")
        self._most_tokens, self._lock = most_tokens, threading.Lock()
        self._cache, self._cached = DynamicCache(), []

    def answer(self, request):
        asked = json.loads(request.body)
        room = min(asked["max_tokens"], self._most_tokens)
        system = asked["messages"][0]
        system["content"] = system["content"][-_INSTRUCTIONS_READ:]
        with self._lock, _one_core():
            prompt = self._tokenizer.apply_chat_template(
                asked["messages"], add_generation_prompt=True, return_tensors="pt", return_dict=True
            )
            read = prompt["input_ids"][0].tolist()
            self._keep_what_is_shared_with(read)
            tokens = self._model.generate(
                **prompt, cache=self._cache, max_new_tokens=room, do_sample=False
            )[0].tolist()
            self._cached = tokens[:-1]
            text = self._tokenizer.decode(tokens[len(read) :], skip_special_tokens=True)
        finish = "stop" if tokens[-1] == self._tokenizer.eos_token_id else "length"
        return completion(text, finish=finish, read=len(read))

    def _keep_what_is_shared_with(self, tokens):
        """Reading a long prompt is most of the work, and a retry begins with the same one."""
        pairs = enumerate(zip(self._cached, tokens[:-1], strict=False))
        shared = next(
            (at for at, (a, b) in pairs if a != b), min(len(self._cached), len(tokens) - 1)
        )
        if stale := len(self._cached) - shared:
            self._cache.crop(-stale)
