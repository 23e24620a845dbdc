from dataclasses import replace

import pytest

from engines.interface import UnusableReply
from method.panel import vote
from tests.engines.hosted.cases import PROMISE, SUBJECT, TERMS, page, passage, question
from tests.support import chat


def test_another_of_the_panels_models_reads_the_page_again_in_one_call(internet, seat, ledger):
    chat.serve_model(internet)
    judges = ",".join(f"openai/{name}@BASE/v1" for name in "abc")
    engine = seat("openai/a@BASE/v1", RELIABILITY_JUDGES=judges)
    assert engine.read_again(page(PROMISE, *["We love boats."] * 70), SUBJECT) == [PROMISE]
    assert [(call.role, call.model) for call, _ in ledger.begun] == [("second reader", "openai/b")]


def test_one_call_rates_every_vote_and_flags_a_planted_number(engine, ledger):
    case = question(), TERMS, [passage()]
    votes = [vote(TERMS, account) for account in engine.judge(*case)]
    votes[1] = replace(votes[1], reasoning="[1] shows that 48,000 people used it by June 2021.")
    assert [each.flagged for each in engine.ground(*case, votes)] == [False, True, False]
    assert [call.prompt for call, _ in ledger.begun[3:]] == ["grounding"]


@pytest.mark.parametrize("ratings", [[], [{"n": n, "unsupported": 7} for n in (1, 2, 3)]])
def test_a_rating_that_is_missing_or_out_of_range_is_no_pass(engine, internet, ratings):
    case = question(), TERMS, [passage()]
    votes = [vote(TERMS, account) for account in engine.judge(*case)]
    internet.serve(chat.PATH, chat.completion({"ratings": ratings}))
    with pytest.raises(UnusableReply):
        engine.ground(*case, votes)
