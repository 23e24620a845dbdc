import pytest

from engines import open_models
from engines.local import models
from engines.local.readers import encode, tokenizer_of

pytestmark = [pytest.mark.slow, pytest.mark.models]

TOLD = "The ferry may have left Keld before the storm, some of its crew believe. "
CHANGED = "encoder.layer.1.attention.self.query"


@pytest.mark.parametrize("name", [open_models.SENTENCES, open_models.RERANKER])
def test_texts_of_any_length_get_the_library_s_states_from_the_changed_weights(name):
    import torch
    import transformers

    from engines.local.encoders import encoder_of

    path = models.model_path(name, None)
    theirs = transformers.AutoModel.from_pretrained(path, dtype=torch.float32).eval()
    weight = theirs.get_parameter(f"{CHANGED}.weight").data
    change = torch.randn(weight.shape, generator=torch.Generator().manual_seed(1)) / 20
    weight += change
    ours = encoder_of(path, {CHANGED: change}, device="cpu", precision=torch.float32)
    texts = encode(tokenizer_of(path), [("Yes", ""), (TOLD * 20, "It left."), (TOLD, "It sank.")])
    with torch.inference_mode():
        expected = [
            theirs(torch.tensor([text.ids]), token_type_ids=torch.tensor([text.type_ids]))[0][0]
            for text in texts
        ]
        assert torch.allclose(ours(texts), torch.cat(expected), atol=1e-3)
    assert len(texts[1].ids) == models.LONGEST_PAIR
