"""The open models: where they come from, and asking them about pairs of sentences."""

import hashlib
import json
import sqlite3
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from engines import tally
from engines.interface import EngineUnavailable

_FILES = ("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json")
_BATCH = 16
LONGEST_PAIR = 192  # tokens. With another limit, the cached answers need another file
_SCORES = "scores.sqlite3"
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)

Pair = tuple[str, str]


class Model:
    """It is asked about pairs of texts. It loads on first use and remembers its answers."""

    def __init__(self, name: str, *, folder: Path | None, cache: Path | None) -> None:
        self.name = name
        self._folder = folder
        self._cache = cache
        self._lock = threading.Lock()

    @cached_property
    def path(self) -> Path:
        return model_path(self.name, self._folder)

    @cached_property
    def revision(self) -> str:
        """The hub's commit, or the hash of the weights where a folder does not say."""
        if self.path.parent.name == "snapshots":
            return self.path.name
        with (self.path / "model.safetensors").open("rb") as weights:
            return "sha256:" + hashlib.file_digest(weights, "sha256").hexdigest()

    @property
    def fingerprint(self) -> str:
        """What its answers depend on."""
        return self.revision

    def _answers(self, pairs: Sequence[Pair]) -> list[Any]:
        try:
            return self._cached_answers(pairs)
        except sqlite3.DatabaseError as error:
            if self._cache is None or error.sqlite_errorcode & 0xFF not in _DAMAGED:
                raise
        (self._cache / _SCORES).unlink(missing_ok=True)  # as a power cut may leave it
        return self._cached_answers(pairs)

    def _cached_answers(self, pairs: Sequence[Pair]) -> list[Any]:
        keys = [
            hashlib.sha256(json.dumps([self.fingerprint, *p]).encode()).hexdigest() for p in pairs
        ]
        tally.note(self.name)
        with self._lock, closing(self._open_cache()) as cache:
            known = {key: _recall(cache, key) for key in keys}
            new = sorted(
                {(key, pair) for key, pair in zip(keys, pairs, strict=True) if not known[key]},
                key=lambda item: (len(item[1][0]) + len(item[1][1]), item[0]),
            )
            for at in range(0, len(new), _BATCH):
                batch = dict(new[at : at + _BATCH])
                known |= zip(batch, self._run(list(batch.values())), strict=True)
                with cache:
                    rows = [(self.name, key, json.dumps(known[key])) for key in batch]
                    cache.executemany("INSERT OR REPLACE INTO scores VALUES (?, ?, ?)", rows)
        return [known[key] for key in keys]

    def _open_cache(self) -> sqlite3.Connection:
        """Answers by the hash of their question, so that the file holds no text."""
        if self._cache:
            self._cache.mkdir(parents=True, exist_ok=True)
        cache = sqlite3.connect(self._cache / _SCORES if self._cache else "", timeout=60)
        cache.execute("PRAGMA synchronous=OFF")
        cache.execute("CREATE TABLE IF NOT EXISTS scores (model, key PRIMARY KEY, row)")
        return cache

    def _run(self, pairs: list[Pair]) -> list[Any]:
        raise NotImplementedError


class PairModel(Model):
    """A classifier, as it was published."""

    _ARCHITECTURE = "AutoModelForSequenceClassification"

    def entailment(self, pairs: Sequence[Pair]) -> list[float]:
        """From 0 to 1: how likely the first text of each pair is to imply the second."""
        return self._shares("entailment", pairs)

    def contradiction(self, pairs: Sequence[Pair]) -> list[float]:
        """The same, for ruling the second out. Only the first inference model can say."""
        return self._shares("contradiction", pairs)

    def relevance(self, pairs: Sequence[Pair]) -> list[float]:
        """From 0 to 1, for pairs of a query and a passage."""
        return [row[0] for row in self._answers(pairs)]

    def _shares(self, label: str, pairs: Sequence[Pair]) -> list[float]:
        labels = self._config["label2id"]
        return [row[labels[label]] for row in self._answers(pairs)]

    def _run(self, pairs: list[Pair]) -> list[list[float]]:
        import torch

        from engines.local.deberta import Deberta

        tokenizer, model = self._loaded
        batch = tokenizer(
            *map(list, zip(*pairs, strict=True)),
            padding=True,
            truncation=True,
            max_length=LONGEST_PAIR,
            return_tensors="pt",
        )
        with torch.inference_mode(), tally.timed(self.name, len(pairs), _tokens(batch)):
            if isinstance(model, Deberta):
                rows = zip(batch["input_ids"], batch["attention_mask"].bool(), strict=True)
                logits = model.logits([ids[used].tolist() for ids, used in rows])
            else:
                logits = model(**batch.to(model.device)).logits
        shares = logits.sigmoid() if logits.shape[1] == 1 else logits.softmax(dim=1)
        return [[round(share, 4) for share in row] for row in shares.tolist()]

    @cached_property
    def _config(self) -> dict[str, Any]:
        return json.loads((self.path / "config.json").read_text("utf-8"))

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        import torch
        import transformers

        from engines.local.deberta import Deberta, can_run

        with loading(self.name, self.path):
            tokenizer = transformers.AutoTokenizer.from_pretrained(self.path)
            if can_run(self._config):
                model = Deberta(
                    self.path,
                    self._config,
                    longest=LONGEST_PAIR,
                    device=device(),
                    precision=precision(),
                )
            else:
                kind = getattr(transformers, self._ARCHITECTURE)
                model = kind.from_pretrained(self.path, dtype=torch.float32).to(device()).eval()
        return tokenizer, model


def device() -> str:
    import torch

    return "cuda" if torch.cuda.is_available() else "cpu"


def precision() -> Any:
    """A processor with 16-bit instructions runs the encoders about three times as fast in them."""
    import torch

    return torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


def model_path(name: str, folder: Path | None, files: Sequence[str] = _FILES) -> Path:
    """Where the model's files are. With no folder, they are downloaded on first use."""
    return _in_folder(name, folder, files) if folder else _from_hub(name, files)


@contextmanager
def loading(name: str, path: Path) -> Iterator[None]:
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        yield
    except Exception as error:
        raise EngineUnavailable(
            f"The model {name} in {path} can't be loaded ({_first_line(error)}). "
            "Delete that folder and fetch the model again."
        ) from error


class Embedder(PairModel):
    """Its `relevance` is the cosine between the two texts, each read by itself."""

    _ARCHITECTURE = "AutoModel"

    def _run(self, pairs: list[Pair]) -> list[list[float]]:
        import torch

        tokenizer, model = self._loaded
        texts = [text for pair in pairs for text in pair]
        batch = tokenizer(
            texts, padding=True, truncation=True, max_length=LONGEST_PAIR, return_tensors="pt"
        ).to(model.device)
        with torch.inference_mode(), tally.timed(self.name, len(texts), _tokens(batch)):
            states = model(**batch).last_hidden_state
        sums = (states * batch["attention_mask"].unsqueeze(-1)).sum(dim=1)
        cosines = torch.cosine_similarity(sums[::2], sums[1::2])
        return [[round(cosine, 4)] for cosine in cosines.tolist()]


def _tokens(batch: Any) -> int:
    return int(batch["attention_mask"].sum())


def _recall(cache: sqlite3.Connection, key: str) -> list[Any]:
    found = cache.execute("SELECT row FROM scores WHERE key = ?", (key,)).fetchone()
    return json.loads(found[0]) if found else []


def _is_whole(path: Path, files: Sequence[str]) -> bool:
    return all((path / file).is_file() for file in files)


def _in_folder(name: str, folder: Path, files: Sequence[str]) -> Path:
    """The model under its full or short name, or laid out as in a copied Hugging Face cache."""
    cached = sorted(folder.glob(f"models--{name.replace('/', '--')}/snapshots/*"))
    for path in (folder / name, folder / name.split("/")[1], *cached):
        if _is_whole(path, files):
            return path
    raise EngineUnavailable(
        f"The model {name} is not in the models folder: {folder / name} must hold "
        f"{', '.join(files)}. Fetch it with: hf download {name} --local-dir {folder / name}"
    )


def _from_hub(name: str, files: Sequence[str]) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    config = try_to_load_from_cache(name, files[0])
    if isinstance(config, str) and _is_whole(Path(config).parent, files):
        return Path(config).parent
    print(f"Downloading the model {name} (first use only).", file=sys.stderr)
    try:
        paths = [Path(hf_hub_download(name, file)) for file in files]
    except Exception as error:
        raise EngineUnavailable(
            f"The model {name} could not be downloaded from huggingface.co "
            f"({_first_line(error)}). Connect and try again, or put the models in a folder "
            "and name it in RELIABILITY_MODELS_DIR."
        ) from error
    return paths[0].parent


def _first_line(error: Exception) -> str:
    return (str(error).strip().splitlines() or [type(error).__name__])[0].rstrip(".")
