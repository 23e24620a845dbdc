"""The three ways of deciding that a passage is about a claim's thing, and what it says happened.

They fail differently, which is what makes a panel of them worth having.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from engines.local.judging import hypotheses, opinions, signs
from engines.local.judging.accounts import Account, Assertion
from engines.local.judging.looks import Look
from engines.local.models import Pair, PairModel
from engines.rules.language.clauses import main_verb
from engines.rules.language.lexicon import has, table, words
from engines.rules.language.terms import stem, tokens
from engines.rules.reading.events import Event
from engines.rules.reading.frames import Frame
from method.subjects import Relation

_ENTAILS = 0.6


@dataclass(frozen=True)
class Finding:
    """What one reader takes a passage to show, how sure it is from 0 to 1, and on what grounds."""

    look: Look
    event: Event
    strength: float = 1
    grounds: str = ""


class Reader(Protocol):
    name: str

    def read(self, frame: Frame, looks: Sequence[Look]) -> list[Finding]: ...

    def consider(self, claim: Assertion, accounts: Sequence[Account]) -> signs.Opinion | None:
        """What the accounts show about a statement of fact, taken whole."""


class RuleReader:
    """Trusts a passage that has most of the claim's key terms, and reads its grammar."""

    name = "Rule judge"
    _COVERAGE = 0.6
    _COVERAGE_AGAINST = 0.7
    _COVERAGE_OF_A_MENTION = 0.75
    _MASS_OF_A_MENTION = 2
    _DIRECT = 0.4

    def read(self, frame: Frame, looks: Sequence[Look]) -> list[Finding]:
        findings = []
        for look in looks:
            if event := self._event(frame, look):
                found = frame.keys.found_in(look.passage.quote)
                terms = {stem(word): word for word in tokens(look.passage.quote)}
                shared = ", ".join(word for key, word in terms.items() if key in found)
                grounds = table("grounds")["rules"].format(terms=shared, event=event.value)
                findings.append(_finding(look, event, look.coverage, grounds))
        return findings

    def consider(self, claim: Assertion, accounts: Sequence[Account]) -> signs.Opinion | None:
        return signs.by_wording(claim, accounts)

    def _event(self, frame: Frame, look: Look) -> Event | None:
        if look.direct < self._DIRECT and not frame.keys.is_labelled_in(look.clause):
            return None
        if look.event and look.is_the_deed:
            needed = self._COVERAGE if look.event.happened else self._COVERAGE_AGAINST
            return look.event if look.coverage >= needed else None
        # To speak of a thing by its name, as a matter of course, is to say that it exists.
        names = frame.keys.names | frame.keys.labels
        singled_out = frame.keys.labels or (names and frame.keys.mass >= self._MASS_OF_A_MENTION)
        by_name = frame.brings_about and singled_out and names <= frame.keys.found_in(look.clause)
        plainly = (look.event is None or look.event.happened) and not has("doubtful", look.clause)
        plainly = plainly and main_verb(look.clause) not in words("ending_verbs")
        mentions = by_name and plainly and look.coverage >= self._COVERAGE_OF_A_MENTION
        return Event.IN_PLACE if mentions else None


class InferenceReader:
    """Asks an inference model what the sentence says, taken alone."""

    name = "Inference judge"

    def __init__(self, model: PairModel) -> None:
        self._model = model

    def read(self, frame: Frame, looks: Sequence[Look]) -> list[Finding]:
        premises = {look: hypotheses.sentence_alone(look) for look in looks}
        return _entailed(self._model, frame, premises, presence="there_is", grounds="inference")

    def consider(self, claim: Assertion, accounts: Sequence[Account]) -> signs.Opinion | None:
        return opinions.one_by_one(self._model, claim, accounts)


class MeaningReader:
    """Takes the passages that a reranker finds closest in meaning, and has a second model read
    each one under its title and heading."""

    name = "Meaning judge"
    _CLOSEST = 5
    _RELEVANCE = 0.1

    def __init__(self, reranker: PairModel, model: PairModel) -> None:
        self._reranker, self._model = reranker, model

    def read(self, frame: Frame, looks: Sequence[Look]) -> list[Finding]:
        scores = self._reranker.relevance([relevance_pair(frame, look) for look in looks])
        ranked = sorted(zip(scores, looks, strict=True), key=lambda pair: -pair[0])
        premises = {
            look: hypotheses.sentence_in_context(look)
            for score, look in ranked[: self._CLOSEST]
            if score >= self._RELEVANCE
        }
        return _entailed(self._model, frame, premises, presence="available", grounds="meaning")

    def consider(self, claim: Assertion, accounts: Sequence[Account]) -> signs.Opinion | None:
        return opinions.all_together(self._reranker, self._model, claim, accounts)


def relevance_pair(frame: Frame, look: Look) -> Pair:
    """The query names the subject, where its own pages say "we"."""
    is_own = look.passage.relation is Relation.OWN
    whose = f"{frame.question.subject.name}. " if is_own else ""
    return frame.query, f"{whose}{look.passage.title}: {look.passage.quote}"


def _entailed(
    model: PairModel, frame: Frame, premises: dict[Look, str], *, presence: str, grounds: str
) -> list[Finding]:
    """Ask about the deed, and where that fails, about the thing itself."""
    findings: dict[Look, Finding] = {}
    deeds = {look: hypotheses.deed_hypothesis(frame, look) for look in premises}
    presences = {look: hypotheses.thing_hypothesis(frame, look, presence) for look in premises}
    for questions in (deeds, presences):
        asked = {look: text for look, text in questions.items() if text and look not in findings}
        answers = model.entailment([(premises[look], text) for look, text in asked.items()])
        for (look, text), answer in zip(asked.items(), answers, strict=True):
            if answer >= _ENTAILS:
                said = table("grounds")[grounds].format(hypothesis=text, answer=min(answer, 0.99))
                event = look.event if questions is deeds or look.is_the_deed else None
                findings[look] = _finding(look, event or Event.IN_PLACE, answer, said)
    return list(findings.values())


def _finding(look: Look, event: Event, strength: float, grounds: str) -> Finding:
    lesser = event.happened and look.is_lesser
    return Finding(look, Event.LESSER if lesser else event, strength, grounds)
