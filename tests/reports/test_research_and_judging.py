from dataclasses import replace

import pytest

from method.panel import NO_EVIDENCE
from tests.support.archives import own, paper, sample_leaves
from tests.support.reports import publish

pytestmark = pytest.mark.usefixtures("stand_in")
SAID = own("a", "2019-01-05", "We will open the new weaving shed at site S1 by 2020.")


def found(word):
    return f"Inspectors {word} what the mill had said about S1 in its notes."


def test_judges_see_verified_evidence_only_under_its_stored_numbers(
    tmp_path, stand_in, monkeypatch
):
    seen, judge = [], stand_in.judge
    monkeypatch.setattr(stand_in, "judge", lambda *given: seen.extend(given[3]) or judge(*given))
    lines = (found("misquoted and refuted"), found("confirmed"), found("twice confirmed"))
    claim = publish(tmp_path, [SAID, paper("b", "2021-01-05", *lines)]).claims.get()
    stored = list(claim.test.evidence.all())
    assert [(e.number, e.verified) for e in stored] == [(1, True), (2, True), (3, False)]
    assert [passage.quote for passage in seen] == [e.quote for e in stored[:2]] == [*lines[1:]]
    assert all(e.document.text[e.start : e.end] == e.quote for e in stored[:2])
    assert (claim.verdict.answer, claim.verdict.votes.count()) == ("true", 3)


@pytest.mark.parametrize(
    "other",
    [
        paper("unverified", "2021-01-05", found("misquoted and refuted")),
        paper("too-late", "2024-07-01", found("refuted")),
        paper("copy", "2019-01-05", raw=SAID.as_bytes()),
    ],
    ids=lambda leaf: leaf.url,
)
def test_without_usable_evidence_no_judge_is_asked(tmp_path, stand_in, monkeypatch, other):
    monkeypatch.delattr(stand_in, "judge")
    claim = publish(tmp_path, [SAID, other]).claims.get()
    assert (claim.status, claim.verdict.answer) == ("checked", "unresolvable")
    assert claim.verdict.reason == NO_EVIDENCE.reason
    assert not claim.test.evidence.filter(verified=True).exists()


def test_a_vote_for_held_blocks_a_failed_verdict_and_calls_for_review(tmp_path):
    edition = publish(tmp_path, [SAID, paper("b", "2021-01-05", found("disputed"))])
    verdict = edition.claims.get().verdict
    assert (verdict.answer, verdict.disagreement) == ("unresolvable", True)
    assert verdict.needs_review


def test_only_promises_are_on_time_or_late(tmp_path):
    claims = publish(tmp_path, sample_leaves(1)).claims.filter(status="checked")
    timing = {claim.kind: claim.verdict.on_time for claim in claims}
    assert timing == {"promise": True, "factual": None, "prediction": None}


def test_every_search_gets_the_same_pages_and_the_source_as_read(tmp_path, stand_in, monkeypatch):
    calls = []
    monkeypatch.setattr(stand_in, "pick_evidence", lambda *_, **given: calls.append(given) or [])
    publish(tmp_path, sample_leaves(2))
    assert len(calls) == 5
    assert all(call["pages"] is calls[0]["pages"] for call in calls)
    assert all(call["source"] in call["pages"] for call in calls)


def test_scores_come_with_their_reasons_in_words(tmp_path):
    edition = publish(tmp_path, sample_leaves(8))
    assert edition.scores["promise"] == {
        "checked": 6,
        "score": 55,  # 100 × (2 + 3.5) ÷ (4 + 6)
        "low": 35,
        "high": 75,
        "confidence": "low",
        "own_word": 0,
        "reasons": "6 resolved promises from 6 documents published between 2012 and 2017; "
        "2 were unresolvable. None of the verdicts rests on the subject’s own word alone. "
        "The sample is 8 documents drawn from 8 candidates.",
        "silence": {"count": 2, "if_all_kept": 63, "if_none_kept": 46},
    }
    assert edition.scores["prediction"]["score"] is None
    assert edition.scores["prediction"]["reasons"].startswith("2 resolved predictions")
    assert edition.scores["overall"]["checked"] == 12
    assert edition.checkable_share == 21 / 29


def test_judges_get_each_passage_just_as_research_offered_it(stand_in, tmp_path, monkeypatch):
    offered, judged = [], []
    pick, judge = stand_in.pick_evidence, stand_in.judge

    def picking(*arguments, **named):
        offered.extend(passages := pick(*arguments, **named))
        return passages

    def judging(engine, question, test, evidence):
        judged.extend(evidence)
        return judge(engine, question, test, evidence)

    monkeypatch.setattr(stand_in, "pick_evidence", picking)
    monkeypatch.setattr(stand_in, "judge", judging)
    publish(tmp_path, sample_leaves(1))
    assert {replace(passage, score=None) for passage in judged} <= set(offered)
    assert {abs(passage.score) for passage in judged} == {0.15}
    assert {passage.match for passage in judged} == {0.75}
