import json
import random

import pytest

from engines import open_models
from engines.local import models

pytestmark = pytest.mark.slow  # torch and transformers take seconds to import

LONGEST = 40


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """So few buckets that a short text has near, shared and out-of-range distances."""
    import torch
    import transformers

    torch.manual_seed(3)
    config = transformers.DebertaV2Config(
        vocab_size=50,
        hidden_size=24,
        num_hidden_layers=3,
        num_attention_heads=2,
        intermediate_size=32,
        pooler_hidden_size=24,
        num_labels=3,
        initializer_range=0.4,
        max_position_embeddings=30,
        position_buckets=8,
        relative_attention=True,
        share_att_key=True,
        position_biased_input=False,
        norm_rel_ebd="layer_norm",
        pos_att_type=["p2c", "c2p"],
    )
    model = transformers.DebertaV2ForSequenceClassification(config).eval()
    folder = tmp_path_factory.mktemp("tiny")
    model.save_pretrained(folder)
    return model, folder, json.loads((folder / "config.json").read_text())


def test_texts_of_any_length_get_the_library_s_answers(tiny):
    import torch

    from engines.local.deberta import Deberta

    theirs, folder, config = tiny
    chance = random.Random(1)
    texts = [chance.choices(range(1, 50), k=size) for size in (1, LONGEST, 2, 7, 31, 7, 16)]
    with torch.inference_mode():
        ours = Deberta(folder, config, longest=LONGEST, device="cpu").logits(texts)
        expected = torch.cat([theirs(torch.tensor([text])).logits for text in texts])
    assert expected.std(dim=0).min() > 0.05
    assert torch.allclose(ours, expected, atol=1e-4)


def test_all_the_work_is_done_on_the_device_that_is_named(tiny):
    from engines.local.deberta import Deberta

    logits = Deberta(*tiny[1:], longest=LONGEST, device="meta").logits([[1, 2, 3], [4]])
    assert (logits.device.type, *logits.shape) == ("meta", 2, 3)


def test_a_gpu_is_chosen_when_there_is_one(monkeypatch):
    for present, device in ((True, "cuda"), (False, "cpu")):
        monkeypatch.setattr("torch.cuda.is_available", lambda present=present: present)
        assert models.device() == device


def test_another_kind_of_model_is_left_to_the_library(tiny):
    from engines.local.deberta import can_run

    assert can_run(tiny[2])
    for change in ({"model_type": "bert"}, {"conv_kernel_size": 3}, {"pos_att_type": ["c2p"]}):
        assert not can_run(tiny[2] | change)


@pytest.mark.models
def test_the_real_model_gives_the_library_s_answers_for_short_and_overlong_pairs(monkeypatch):
    import torch
    import transformers

    monkeypatch.setattr(models, "precision", lambda: torch.float32)
    ours = models.PairModel(open_models.INFERENCE, folder=None, cache=None)
    path = models.model_path(open_models.INFERENCE, None)
    theirs = transformers.pipeline("text-classification", str(path), dtype=torch.float32)
    told = "The ferry may have left Keld before the storm, some of its crew believe. "
    pairs = [(told, "The ferry left Keld."), (told * 20, "The ferry is at sea.")]
    for (text, pair), share in zip(pairs, ours.entailment(pairs), strict=True):
        rows = theirs({"text": text, "text_pair": pair}, top_k=3, truncation=True, max_length=192)
        expected = next(row["score"] for row in rows if row["label"] == "entailment")
        assert share == pytest.approx(expected, abs=2e-4)
