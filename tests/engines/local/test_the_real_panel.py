"""The whole engine with its real models, which download on first use."""

import os
import socket
import subprocess
import sys

import pytest
from huggingface_hub.constants import HF_HUB_CACHE

from engines import open_models
from engines.interface import EngineUnavailable
from engines.local import models
from engines.local.engine import LocalEngine
from method.panel import decide
from tests.engines.cases import page, question

CLAIM = "We will open a freight depot at Keld by 30 June 2022."
REPORT = (
    "Orrery Rail opened its freight depot at Keld on 14 June 2022, and the first train was early."
)


@pytest.fixture(scope="module")
def engine():
    return LocalEngine()


def checked(engine, pages):
    asked, source = question(CLAIM), page(CLAIM)
    (test,) = engine.write_tests([asked])
    evidence = engine.pick_evidence(asked, test, source=source, pages=[source, *pages])
    return evidence, evidence and engine.judge(asked, test, evidence)


@pytest.mark.slow
@pytest.mark.models
def test_three_judges_reach_a_verdict_each_on_grounds_of_its_own(engine):
    evidence, ballots = checked(engine, [page(REPORT, on="2022-06-15", host="gazette.example")])
    assert [(item.quote, item.stance) for item in evidence] == [(REPORT, "confirms")]
    assert (decide(ballots).verdict, decide(ballots).on_time) == ("true", True)
    assert len({ballot.reasoning for ballot in ballots}) == 3


@pytest.mark.slow
@pytest.mark.models
def test_reprints_count_once_and_independent_sources_come_first(engine):
    own = page("Our Keld freight depot opened yesterday.", on="2022-06-15", path="opened")
    reprints = [page(REPORT, on="2022-06-16", host=f"paper{n}.example") for n in range(10)]
    evidence, _ = checked(engine, [own, *reprints])
    assert [item.relation for item in evidence] == ["independent", "own"]


@pytest.mark.slow
@pytest.mark.models
def test_a_copy_of_the_claim_s_page_is_no_evidence(engine):
    assert checked(engine, [page(CLAIM, on="2023-02-01", host="mirror.example")]) == ([], [])


@pytest.mark.slow
@pytest.mark.models
def test_a_like_thing_at_another_place_is_left_unresolved(engine):
    other = "Orrery Rail opened its freight depot at Marrick on 14 December 2022."
    evidence, ballots = checked(engine, [page(other, on="2022-12-15", host="gazette.example")])
    assert not evidence or decide(ballots).verdict == "unresolvable"


@pytest.mark.slow
@pytest.mark.models
def test_models_load_from_a_named_folder(engine, tmp_path):
    revisions = engine.prepare()
    for name in open_models.NAMES:
        cached = f"{HF_HUB_CACHE}/models--{name.replace('/', '--')}/snapshots/{revisions[name]}"
        (tmp_path / name.split("/")[1]).symlink_to(cached)
    reranker = models.PairModel(open_models.RERANKER, folder=tmp_path, cache=None)
    near, far = reranker.relevance([(CLAIM, REPORT), (CLAIM, "The soup was cold.")])
    assert near > far
    assert reranker.revision.startswith("sha256:")


def test_a_folder_without_the_models_says_what_belongs_there(tmp_path):
    with pytest.raises(EngineUnavailable, match=r"not in the models folder.*model\.safetensors"):
        LocalEngine(models_dir=tmp_path).prepare()


def test_a_hub_that_can_t_be_reached_stops_the_engine_with_the_remedy(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        hub = {"HF_ENDPOINT": f"http://127.0.0.1:{closed.getsockname()[1]}", "HF_HUB_OFFLINE": "1"}
        done = subprocess.run(
            [sys.executable, "-c", "from engines.local.engine import *; LocalEngine().prepare()"],
            env=os.environ | hub | {"HF_HUB_CACHE": str(tmp_path)},
            capture_output=True,
            text=True,
        )
    assert "could not be downloaded" in done.stderr
    assert "RELIABILITY_MODELS_DIR" in done.stderr
