import pytest

from engines.local.readers import STATEMENTS, Design, Reader, Text
from training.corpus import parse

pytestmark = [pytest.mark.slow, pytest.mark.models]

EXAMPLES = [parse("promise | We will open <a depot> [in May]."), parse("opinion | Trains are fun.")]


def test_a_reader_that_is_fitted_on_two_examples_gives_them_back(tmp_path, monkeypatch):
    from training.fitting import Recipe, Round, fit

    shipped = STATEMENTS.file.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(Design, "file", tmp_path / "tiny.safetensors")
        only = Round(lambda chance, held_out: EXAMPLES * (1 if held_out else 240), 1, 2e-2)
        fit(Recipe(STATEMENTS, [only], rank=2, first_layer=11))
        texts = [Text(each.text.sentence) for each in EXAMPLES]
        promise, opinion = Reader(STATEMENTS, folder=None, cache=None).read(texts)
    assert min(promise.share("promise"), opinion.share("opinion")) > 0.5
    assert promise.mark(*EXAMPLES[0].marks[0]) > 0.5
    assert STATEMENTS.file.read_bytes() == shipped
