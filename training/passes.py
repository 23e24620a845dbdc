"""What a reader is shown in one pass: the examples, varied to be more like what a search finds."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import cache
from random import Random

import numpy as np

from engines.local.texts import claim_text
from engines.rules.language.dates import find_dates
from engines.rules.language.terms import stems
from engines.search.vectors import embed
from training import corpus
from training.corpus import Case, Example

_TODAY = date(2030, 1, 1)  # the examples are set in the years around it
_TALK = ("vague", "opinion")
_NAMES = (
    "Orvale",
    "Brennock Group",
    "the Tessel Project",
    "Kinlow Motors",
    "Adair & Finch",
    "Nuvo",
)
_WE = re.compile(r"\b(?:[Ww]e(?!['’])|([Oo]ur))\b")
_AS_PASSAGE = {"when": "when", "figure": "forecast", "floor": "forecast", "ceiling": "forecast"}


def statements(chance: Random, *, held_out: bool) -> list[Example]:
    claims = [case.claim for case in corpus.cases("readings")]
    return _some_in_context([*claims, *corpus.statements()], chance, held_out)


def plans(chance: Random, *, held_out: bool) -> list[Example]:
    """Sentences that speak of a time, as only those are read twice, and a few that do not."""
    claims = [case.claim for kind in ("readings", "plain") for case in corpus.cases(kind)]
    dated = [
        each
        for each in corpus.statements()
        if find_dates(each.text.sentence, _TODAY, ahead=True) or chance.random() < 0.25
    ]
    some = chance.sample(claims, len(claims) // 2)
    return _some_in_context([*some, *dated, *corpus.statements("plans")], chance, held_out)


def _some_in_context(examples: list[Example], chance: Random, held_out: bool) -> list[Example]:
    """Mostly claims were written with a context, so others borrow one: it must tell nothing."""
    contexts = [c.claim.text.context for c in corpus.cases("readings") if c.claim.text.context]
    return [
        _in_context(example, chance.choice(contexts)) if chance.random() < 0.15 else example
        for example in examples
        if example.is_held_out == held_out
    ]


def readings(chance: Random, *, held_out: bool) -> list[Example]:
    """Each claim with its own passages, and now and then a stray one."""
    cases = [case for case in corpus.cases("readings") if case.claim.is_held_out == held_out]
    examples: list[Example] = []
    for at, case in enumerate(cases):
        stray = _other(chance.choice(cases[at - chance.randrange(1, 20)].passages))
        # Two claims may well be about the same quantity, so a figure meets no stray.
        strays = [stray] if not case.figure and chance.random() < 0.5 else []
        examples += _paired(case, [*case.passages, *strays], chance)
    return examples


def searches(chance: Random, *, held_out: bool) -> list[Example]:
    """Each claim also meets the passages most like it that are about something else.

    Without these, a reader takes any news in the claim's words for news of the thing.
    """
    cases = [*corpus.cases("readings"), *corpus.cases("dossier")]
    said = corpus.statements()
    pool = [(case, passage) for case in cases for passage in case.passages]
    pool += [(Case("", each, []), each) for each in said]
    vectors = embed([passage.text.sentence for _, passage in pool])
    examples: list[Example] = []
    for case in (case for case in cases if case.claim.is_held_out == held_out):
        is_dossier = case.file.startswith("dossier")
        likeness = vectors @ embed([case.claim.text.sentence])[0]
        ranked = (pool[at] for at in np.argsort(-likeness))
        near = [p for _, p in zip(range(10), _about_others(case, ranked), strict=False)]
        own = [p for p in case.passages if is_dossier or chance.random() < 0.45]
        wrong = chance.sample(near, min(len(near), 4 if is_dossier else 3))
        again = [_restated(case)] if case.claim.label != "fact" and chance.random() < 0.25 else []
        examples += _paired(case, [*own, *wrong, *again], chance)
    return examples


def plain(chance: Random, *, held_out: bool, searched: float) -> list[Example]:
    """Passages that settle a claim in its own words, among a share of `searches`.

    After `searches` alone, a reader takes a passage with the claim's very words for a decoy.
    """
    cases = [case for case in corpus.cases("plain") if case.claim.is_held_out == held_out]
    return [
        *(each for case in cases for each in _paired(case, case.passages, chance)),
        *(each for each in searches(chance, held_out=held_out) if chance.random() < searched),
    ]


def facts(chance: Random, *, held_out: bool) -> list[Example]:
    """Plain statements of fact, among enough of the rest that it is not forgotten."""
    cases = [case for case in corpus.cases("facts") if case.claim.is_held_out == held_out]
    rest = plain(chance, held_out=held_out, searched=0.3)
    return [
        *(each for case in cases for each in _paired(case, case.passages, chance)),
        *chance.sample(rest, len(rest) // 8),
    ]


@cache
def _talk() -> list[str]:
    return [each.text.sentence for each in corpus.statements() if each.label in _TALK]


def _about_others(case: Case, ranked: Iterator[tuple[Case, Example]]) -> Iterator[Example]:
    """A dossier's claims are all about different things. Elsewhere, the names must show it."""
    thing = set(stems(case.claim.words("thing")))
    for source, passage in ranked:
        if case.file.startswith("dossier"):
            if source.file == case.file and source is not case and passage.label != "other":
                yield _other(passage)
        elif case.figure or not thing:
            return
        elif source is not case and not thing <= set(stems(passage.text.pair[0])):
            yield _other(passage)


def _other(passage: Example) -> Example:
    return replace(passage, label="other", marks=())


def _restated(case: Case) -> Example:
    """The claim said again is still only a plan."""
    claim = case.claim
    label = "figure" if case.figure else "other" if claim.label.endswith("*") else "ahead"
    marks = tuple((a, b, _AS_PASSAGE[mark]) for a, b, mark in claim.marks if mark in _AS_PASSAGE)
    return Example(label, claim.text, marks if label != "other" else ())


def _paired(case: Case, passages: Sequence[Example], chance: Random) -> Iterator[Example]:
    for passage in passages:
        if not case.figure and chance.random() < 0.25:
            before = chance.choice([each for each in case.passages if each is not passage])
            passage = _in_context(passage, before.text.sentence[-160:])
        elif chance.random() < 0.2:
            passage = _in_context(passage, chance.choice(_talk())[-120:])
        claim = case.claim
        if chance.random() < 0.3:  # that both name the subject shows nothing
            name = chance.choice(_NAMES)
            claim, passage = _named(claim, name), _named(passage, name)
        thing = case.claim.words("thing") if chance.random() < 0.85 else ""
        asked = claim_text(thing, claim.text.context, claim.text.sentence, case.figure)
        yield replace(passage, text=replace(passage.text, claim=asked))


def _named(example: Example, name: str) -> Example:
    if not (found := _WE.search(example.text.sentence)):
        return example
    put, sentence = name + "'s" * bool(found[1]), example.text.sentence
    shift = len(put) - len(found[0])
    marks = tuple(
        (a + shift * (a > found.start()), b + shift * (b > found.start()), mark)
        for a, b, mark in example.marks
    )
    sentence = sentence[: found.start()] + put + sentence[found.end() :]
    return Example(example.label, replace(example.text, sentence=sentence), marks)


def _in_context(example: Example, context: str) -> Example:
    return replace(example, text=replace(example.text, context=example.text.context or context))
