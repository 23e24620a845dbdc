"""SmolLM2 is far too weak for this work, which makes it a source of real mistakes."""

import pytest

from engines.interface import UnusableReply
from tests.engines.hosted.cases import PROMISE, SUBJECT, TEST, TODAY, page, question
from tests.support.chat_server import serve_real_model


@pytest.mark.models
def test_its_mistakes_are_contained(internet, seat, ledger):
    engine = seat(serve_real_model(internet, most_tokens=40), timeout=300)
    source = page(PROMISE, "We carried 90,000 people last year.")
    paper = page("The Gannet Quay terminal opened in May.", url="https://post.example/quay")
    steps = {
        source: lambda: engine.read_statements(source, SUBJECT, as_of=TODAY),
        paper: lambda: engine.pick_evidence(question(), TEST, source=source, pages=[paper]),
    }
    for document, step in steps.items():
        try:
            quotes = step()
        except UnusableReply:
            assert "ok" not in ledger.outcomes[-3:]
        else:
            assert ledger.outcomes[-1] == "ok"
            assert all(document.text.startswith(found.quote, found.start) for found in quotes)
    assert {"malformed", "cut_off"} & set(ledger.outcomes), "It made no mistake to contain."
    assert "failed" not in ledger.outcomes
    assert len(ledger.settled) == len(internet.requests) <= 3 * len(steps)
