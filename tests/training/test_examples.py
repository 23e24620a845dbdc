import re
from functools import partial
from random import Random

import pytest

from engines.local.readers import CLOSE, PLANS, QUICK, STATEMENTS
from training import corpus, passes

_MARK = re.compile(r"[<>\[\]{}]")


def faults(examples, design):
    return [
        f"{each.label} | {each.text.sentence}"
        for each in examples
        if each.label not in design.labels
        or not each.text.sentence.strip()
        or _MARK.search(each.text.context + each.text.sentence)
        or any(mark not in design.marks or start == end for start, end, mark in each.marks)
    ]


def test_a_line_gives_its_label_its_context_and_the_places_of_its_marks():
    example = corpus.parse("@ promise | Outlook || <Sales> will be {+£4m} [in 2031].")
    assert (example.label, example.text.context) == ("promise", "Outlook")
    assert example.text.sentence == "Sales will be £4m in 2031."
    assert [example.words(m) for m in ("thing", "floor", "when")] == ["Sales", "£4m", "in 2031"]


def test_every_file_is_of_a_kind_that_is_read_and_says_that_it_is_fictional():
    for file in corpus.FOLDER.glob("*.txt"):
        assert file.name.startswith(
            ("statements-", "plans-", "readings-", "dossier-", "plain-", "facts-")
        )
        assert "fictional" in file.read_text("utf-8").partition("\n")[0].lower(), file.name


@pytest.mark.parametrize("kind", ["statements", "plans"])
def test_every_statement_has_a_known_label_and_only_whole_marks(kind):
    assert corpus.statements(kind)
    assert faults(corpus.statements(kind), STATEMENTS) == []


@pytest.mark.parametrize("kind", ["readings", "dossier", "plain", "facts"])
def test_every_claim_and_passage_has_a_known_label_and_only_whole_marks(kind):
    cases = corpus.cases(kind)
    assert cases
    assert all(len(case.passages) > 1 for case in cases)
    assert faults([case.claim for case in cases], STATEMENTS) == []
    assert faults([passage for case in cases for passage in case.passages], CLOSE) == []


def test_no_sentence_that_is_held_out_is_also_fitted_on():
    fitted, held = (
        {each.text.sentence for each in passes.statements(Random(0), held_out=held_out)}
        for held_out in (False, True)
    )
    assert len(fitted) > len(held) > 0
    assert fitted.isdisjoint(held)


@pytest.mark.parametrize("examples", [passes.readings, partial(passes.plain, searched=1)])
def test_a_pass_is_the_same_for_a_seed_and_its_marks_stay_in_their_sentences(examples):
    shown = examples(Random(1), held_out=True)
    assert shown == examples(Random(1), held_out=True)
    assert all(each.text.claim for each in shown)
    assert all(0 <= a < b <= len(each.text.sentence) for each in shown for a, b, _ in each.marks)


def test_the_shipped_weights_are_the_readers_own_and_come_to_under_20_mb():
    files = set(STATEMENTS.file.parent.iterdir())
    assert files == {design.file for design in (STATEMENTS, PLANS, QUICK, CLOSE)}
    assert sum(file.stat().st_size for file in files) < 20_000_000
