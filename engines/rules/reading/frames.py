"""What a judge must look for in one claim: the thing, its stage and its number."""

import re
from dataclasses import dataclass

from engines.interface import Question
from engines.rules.language import verbs
from engines.rules.language.keys import Keys
from engines.rules.language.lexicon import has, pattern, words
from engines.rules.language.names import proper_names, subject_pattern
from engines.rules.language.numbers import Quantity
from engines.rules.language.terms import stem, stems
from method.periods import Period
from method.statements import Kind

_LONGEST_LABEL = 8


@dataclass(frozen=True)
class Frame:
    """One thing that a claim asserts, with its dates left out.

    A deed is `doer` + `verb` + `rest`; another fact, or a timetable entry, has only `rest`.
    `ours` says that the doer is the subject itself.
    """

    question: Question
    doer: str
    verb: str
    rest: str
    ours: bool
    keys: Keys
    topic: str = ""
    quantity: Quantity | None = None
    period: Period | None = None  # that a fact is about
    is_refraining: bool = False  # a promise not to do, or to go on doing

    @property
    def looks_ahead(self) -> bool:
        return self.question.kind is not Kind.FACTUAL

    @property
    def ends_something(self) -> bool:
        named = {verbs.base(word) for word in (self.verb, *self.rest.split()[:4])}
        return bool(named & words("ending_verbs")) or has("ending", f"{self.verb} {self.rest}")

    @property
    def tells_of_a_plan(self) -> bool:
        """Whether the claim is that a plan was announced, which the announcement itself shows."""
        return not self.looks_ahead and self.verb == "announce" and has("told_of_plan", self.rest)

    @property
    def is_named(self) -> bool:
        """Whether the thing has a name or number of its own. A capital that only opens the
        sentence is no name, and initials mostly stand for a kind of thing."""
        text = subject_pattern(self.question.subject).sub("it", self.question.quote)
        spelled = proper_names(text[:1].lower() + text[1:])
        names = {stem(name) for name in spelled if not name.removesuffix("s").isupper()}
        return bool(self.keys.labels or names & set(self.keys.weights))

    @property
    def brings_about(self) -> str:
        """The thing that would be there afterwards, if the deed is of that sort."""
        first = self.rest.split(" ", 1)[0]
        if self.ends_something or self.tells_of_a_plan:
            return ""
        if self.verb == "be":
            arrives = verbs.base(first) in words("delivery_verbs") or has("in_place", f"is {first}")
            return self.doer if arrives and not self.ours else ""
        if self.verb in words("delivery_verbs") and self.ours:
            return pattern("act_of").sub("", self.rest)
        if self.verb in words("containing_verbs") or (self.verb == "have" and not self.looks_ahead):
            return self.rest
        return self.rest if self.looks_ahead and not self.verb else ""

    @property
    def takes_away(self) -> str:
        """The thing that would be gone afterwards, if the deed is of that sort."""
        if not self.ends_something:
            return ""
        return (
            self.doer if self.verb == "be" else pattern("ceasing").sub("", self.rest) or self.doer
        )

    @property
    def is_definite(self) -> bool:
        """Whether there is enough to look for. A label must be short, and must name something."""
        spelled = sum(w for key, w in self.keys.weights.items() if not re.search(r"\d", key))
        if self.verb or not self.looks_ahead:
            return self.keys.mass >= 1 or self.quantity is not None
        first = self.rest.split(" ", 1)[0].lower()
        opens_well = first not in words("stop_words") or first in words("before_nouns") - {"and"}
        return opens_well and spelled >= 1 and len(self.keys.order) <= _LONGEST_LABEL

    @property
    def head(self) -> set[str]:
        """The keys of the first noun phrase: "a guide", in "a guide to the new timetable"."""
        thing = self.rest if self.ours or not self.doer else self.doer
        phrase = pattern("phrase_break").split(pattern("act_of").sub("", thing))[0]
        return {key for key in stems(phrase) if not self.keys.is_detail(key)}

    @property
    def stages(self) -> set[str]:
        """The early stages that the claim itself is about, as in a promise of a beta."""
        return {key for key in self.keys.weights if has("lesser_stage", key)}

    @property
    def query(self) -> str:
        return f"{self.said()} {self.topic}".strip()

    def said(self, who: str = "") -> str:
        """The claim as a thing that has happened."""
        if not self.verb:
            return self.rest if not self.looks_ahead else f"{self.rest} has been achieved"
        if self.verb == "be":
            passive = verbs.is_past(self.rest.split(" ", 1)[0])
            return self._with_doer(who, "was" if passive else "is")
        return self._with_doer(who, verbs.past(self.verb))

    def denied(self, who: str = "") -> str:
        if not self.verb:
            return (
                f"{self.rest} has not happened"
                if self.looks_ahead
                else f"It is not true that {self.rest}"
            )
        return self._with_doer(who, "is not" if self.verb == "be" else f"did not {self.verb}")

    def planned(self, who: str = "") -> str:
        return self._with_doer(who, f"will {self.verb}") if self.verb else f"{self.rest} is planned"

    def _with_doer(self, who: str, verb: str) -> str:
        return f"{who if self.ours and who else self.doer} {verb} {self.rest}".strip()
