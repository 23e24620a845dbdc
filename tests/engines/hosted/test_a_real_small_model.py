"""SmolLM2 is far too weak for this work, which makes it a source of real mistakes."""

import pytest

from engines.interface import UnusableReply
from tests.engines.hosted.cases import PROMISE, TERMS, page, question
from tests.support.chat_server import serve_real_model


@pytest.mark.models
@pytest.mark.slow
def test_its_mistakes_are_contained(internet, seat, ledger):
    engine = seat(serve_real_model(internet, most_tokens=12), timeout=300)
    paper = page("The Gannet Quay terminal opened in May.", url="https://post.example/quay")
    try:
        found = engine.pick_evidence(question(), TERMS, source=page(PROMISE), pages=[paper])
    except UnusableReply:
        assert len(ledger.outcomes) == 3
        assert "ok" not in ledger.outcomes
    else:
        assert ledger.outcomes[-1] == "ok"
        assert all(paper.text.startswith(passage.quote, passage.start) for passage in found)
    assert {"malformed", "cut_off"} & set(ledger.outcomes), "It made no mistake to contain."
    assert "failed" not in ledger.outcomes
    assert len(ledger.settled) == len(internet.requests)
