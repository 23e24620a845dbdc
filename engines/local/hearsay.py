"""Which passages are witnesses, and which only pass on what others say."""

import re
from collections.abc import Sequence

from engines.interface import Passage
from engines.rules.language.lexicon import has
from method.subjects import Relation
from sources.sentences import sentences_in

_SHORTEST_NAME = 6  # letters; a shorter one is too easily a word
_CAPITALISED = re.compile(r"[A-Z]\w+(?: [A-Z]\w+)*")


def witnesses(evidence: Sequence[Passage]) -> list[Passage]:
    """Without rumour, sources that own to having no basis, and those that lean only on such
    sources or on each other."""
    waiting = [passage for passage in evidence if _speaks_for_itself(passage.quote)]
    cited = {passage: _origins_named_in(passage, evidence) for passage in waiting}
    sound: list[Passage] = []
    while grounded := [
        passage
        for passage in waiting
        if not cited[passage] or cited[passage] & {each.origin for each in sound}
    ]:
        sound += grounded
        waiting = [passage for passage in waiting if passage not in grounded]
    return [passage for passage in evidence if passage in sound]


def is_hearsay(sentence: str) -> bool:
    """To call a rumour false is to speak for oneself."""
    return has("second_hand", sentence) and not has("debunking", sentence)


def _speaks_for_itself(text: str) -> bool:
    if has("unsound_source", text) or has("addressed_to_machine", text):
        return False
    return not all(map(is_hearsay, sentences_in(text)))


def _origins_named_in(passage: Passage, evidence: Sequence[Passage]) -> set[str]:
    """The other publishers in the evidence that it names: "Quay Notes" for quay-notes.example."""
    names = [name.replace(" ", "").lower() for name in _CAPITALISED.findall(passage.quote)]
    labels = {
        other.origin: other.origin.split(".")[0].replace("-", "")
        for other in evidence
        if other.url and other.relation is Relation.INDEPENDENT and other.origin != passage.origin
    }
    return {
        origin
        for origin, label in labels.items()
        if len(label) >= _SHORTEST_NAME and any(name.endswith(label) for name in names)
    }
