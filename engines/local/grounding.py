"""Checking the local judges' reasons. They are filled-in templates, so the inference model is
asked only about what they report of the evidence."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from string import Formatter

from engines.grounding import Shown
from engines.interface import Criteria, Passage, Question
from engines.local.models import PairModel
from engines.rules.language.dates import spell
from engines.rules.language.lexicon import is_english, table
from method.answers import Verdict
from method.panel import Ballot
from method.signals import Grounding

_CITATION = re.compile(r"\[(\d+)\]")
_CITATIONS = r"\[\d+\](?:(?:,| or| and) \[\d+\])*"
_GRADED_FIELDS = {"when", "seen", "due", "late", "recorded", "claimed", "words", "terms", "part"}
_NOT_REASONS = {"denial", "restatement", "due"}


@dataclass(frozen=True)
class _Reading:
    """`particulars` are the names and numbers, without the models' own names and answers.
    `reported` is each thing that it says of the evidence, with the passages cited for that."""

    particulars: str
    reported: list[tuple[str, list[int]]]


def ground(
    question: Question,
    test: Criteria,
    evidence: Sequence[Passage],
    votes: Sequence[Ballot],
    english: PairModel,
    multilingual: PairModel,
) -> list[Grounding | None]:
    """A reasoning is as unsupported as its weakest part, and an abstention is not rated.
    Judges who report the same thing share one pair."""
    shown = Shown(question, test, evidence)

    @cache
    def rated(reported: str, *cited: int) -> float:
        passages = [evidence[n - 1] for n in cited if 1 <= n <= len(evidence)] or evidence
        languages = [question.language, *(passage.language for passage in passages)]
        model = english if all(map(is_english, languages)) else multilingual
        return 1 - model.entailment([(" ".join(map(_premise, passages)), reported)])[0]

    def grounding(reasoning: str) -> Grounding:
        read = _read(reasoning, question.restatement)
        rating = max((rated(part, *cited) for part, cited in read.reported), default=0.0)
        return shown.grounding(read.particulars, rating)

    return [None if v.verdict is Verdict.UNRESOLVABLE else grounding(v.reasoning) for v in votes]


def _premise(passage: Passage) -> str:
    return f"{passage.quote} ({spell(passage.dated)})" if passage.dated else passage.quote


def _read(reasoning: str, claim: str) -> _Reading:
    """Whatever fits no template is taken to report something."""
    particulars, reported, rest = [], [], reasoning
    for name, template in _templates():
        for found in template.finditer(rest):
            fields = found.groupdict()
            particulars += [f"with {fields[key]};" for key in fields if key in _GRADED_FIELDS]
            if says := table("reported").get(name):
                reported.append((says.format(claim=claim, **fields), _cited(found.group())))
        rest = template.sub("", rest)
    if rest := " ".join(rest.split()):
        particulars.insert(0, rest)
        reported.append((_CITATION.sub("The source", rest), _cited(rest)))
    # A part such as "Its figure meets the target" speaks of the passages that the others cite.
    every = sorted({number for _, cited in reported for number in cited})
    return _Reading(" ".join(particulars), [(part, cited or every) for part, cited in reported])


def _cited(text: str) -> list[int]:
    return sorted(set(map(int, _CITATION.findall(text))))


@cache
def _templates() -> list[tuple[str, re.Pattern[str]]]:
    tables = (table(name) for name in ("reasons", "account_reasons", "grounds", "across"))
    named = [(name, text) for each in tables for name, text in each.items()]
    named.sort(key=lambda each: -len(re.sub(r"\{.*?\}", "", each[1])))
    return [(name, _pattern(text)) for name, text in named if name not in _NOT_REASONS]


def _pattern(template: str) -> re.Pattern[str]:
    source = ""
    for literal, field, _, _ in Formatter().parse(template.removesuffix(" {reason}")):
        source += re.escape(literal)
        if field in ("cite", "held", "failed"):
            source += _CITATIONS
        elif field:
            # A field never runs on into another reason, which begins with its citation.
            source += rf"(?P<{field}>(?:(?!\. \[\d)[\s\S])*?)"
    return re.compile(source + r"(?= |$)")
