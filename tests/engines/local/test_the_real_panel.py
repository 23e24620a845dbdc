"""The whole engine with its real models, which download on first use."""

import os
import socket
import subprocess
import sys

import pytest

from engines import open_models
from engines.interface import EngineUnavailable
from engines.local import models
from engines.local.engine import LocalEngine
from method.panel import decide, vote
from tests.engines.cases import SUBJECT, TODAY, page, question_of

CLAIM = "We will open a freight depot at Keld by 30 June 2022."
REPORT = (
    "Orrery Rail opened its freight depot at Keld on 14 June 2022, and the first train was early."
)


@pytest.fixture(scope="module")
def engine():
    return LocalEngine()


def checked(engine, pages, claim=CLAIM):
    source = page(claim)
    (said,) = engine.read_statements(source, SUBJECT, as_of=TODAY)
    asked = question_of(said, source)
    (test,) = engine.write_tests([asked])
    evidence = engine.pick_evidence(asked, test, source=source, pages=[source, *pages])
    ballots = evidence and [vote(test, each) for each in engine.judge(asked, test, evidence)]
    assert not any(each and each.flagged for each in engine.ground(asked, test, evidence, ballots))
    return evidence, ballots


@pytest.mark.slow
@pytest.mark.models
def test_three_judges_find_that_a_plain_promise_was_kept(engine):
    evidence, ballots = checked(engine, [page(REPORT, on="2022-06-15", host="gazette.example")])
    assert [(item.quote, item.stance) for item in evidence] == [(REPORT, "confirms")]
    assert (decide(ballots).verdict, decide(ballots).on_time) == ("true", True)
    assert len({ballot.judge for ballot in ballots if ballot.verdict == "true"}) == 3


@pytest.mark.slow
@pytest.mark.models
@pytest.mark.parametrize(("revenue", "verdict"), [("£520", "true"), ("£310", "false")])
def test_guidance_is_settled_by_the_subject_s_own_results(engine, revenue, verdict):
    results = page(f"Our revenue for 2021 was {revenue} million.", on="2022-02-15", path="results")
    _, ballots = checked(engine, [results], "We expect revenue of £500 million for 2021.")
    assert decide(ballots).verdict == verdict


@pytest.mark.slow
@pytest.mark.models
def test_a_promise_that_was_called_off_is_false(engine):
    news = "Orrery Rail has cancelled its planned freight depot at Keld."
    _, ballots = checked(engine, [page(news, on="2022-02-15", host="gazette.example")])
    assert decide(ballots).verdict == "false"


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
    names = engine.prepare().keys() - {open_models.VECTORS}
    for name in names:
        (tmp_path / name.split("/")[1]).symlink_to(models.model_path(name, None))
    offline = LocalEngine(models_dir=tmp_path)
    assert all(offline.prepare()[name].startswith("sha256:") for name in names)
    (said,) = offline.read_statements(page(CLAIM), SUBJECT, as_of=TODAY)
    assert said.kind == "promise"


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
