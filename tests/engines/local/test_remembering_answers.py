import pytest

from engines.local.models import PairModel

PAIRS = [("a ferry", "The ferry sailed."), ("a ferry", "The soup was cold.")]


class Counting(PairModel):
    revision = "fictional"
    asked = 0

    def _run(self, pairs):
        self.asked += len(pairs)
        return [[float("ferry" in passage)] for _, passage in pairs]


@pytest.fixture
def model(tmp_path):
    model = Counting("example/reranker", folder=None, cache=tmp_path)
    assert model.relevance(PAIRS) == [1, 0]
    return model


def test_a_pair_is_put_to_the_model_once(model):
    assert model.relevance(PAIRS[::-1]) == [0, 1]
    assert model.asked == 2


@pytest.mark.parametrize("kept", [0, 4096])
def test_a_damaged_cache_is_begun_again(model, tmp_path, kept):
    file = tmp_path / "scores.sqlite3"
    file.write_bytes(file.read_bytes()[:kept].ljust(file.stat().st_size, b"?"))
    assert model.relevance(PAIRS) == model.relevance(PAIRS) == [1, 0]
    assert model.asked == 4
