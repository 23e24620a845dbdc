"""A statement of fact taken whole, and what each passage says about it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from engines.interface import Passage, Question
from engines.local.judging.hearsay import is_hearsay
from engines.rules.language.dates import firm_dates, without_dates
from engines.rules.language.lexicon import has, pattern
from engines.rules.language.names import proper_names, subject_pattern
from engines.rules.language.numbers import Quantity, find_quantities, find_values
from engines.rules.language.terms import stem, stems, stems_of
from engines.rules.reading.restating import split_topic
from method.periods import Period
from sources.sentences import sentences_in

_WORDS_READ = 50  # of one answer or passage
_LABEL = re.compile(r"(?:[A-Z]\w+ |[Vv]ersion |\bv)(?P<label>\d+(?:\.\d+)*)(?![\w%]|[,.]\d)")
_MARK = 0.25  # what a yes, a no or a figure adds to a share of the claim's terms
_WORDS_DENIED = 8
_WORDS_OF_A_RETORT = 15  # so short an answer denies nothing but what it was asked
_PREFIX = 6  # letters by which "Nigerian" is "Nigeria"


@dataclass(frozen=True)
class Assertion:
    """`terms` say what it is about. Its figures and periods are compared apart from them, and
    so are its `labels`: numbers that are names, as a version's is."""

    question: Question
    text: str
    terms: frozenset[str]
    names: frozenset[str]
    labels: frozenset[str]
    figures: tuple[Quantity, ...]
    periods: tuple[Period, ...]

    def share_in(self, text: str) -> float:
        return len(self.terms & terms_of(text)) / len(self.terms) if self.terms else 0.0


@dataclass(frozen=True)
class Account:
    """What a passage says, in its sentences nearest to the claim.

    In an interview or a list of questions, `asked` is the question that they answer, and `reply`
    is whether the answer opens with yes or with no.
    """

    passage: Passage
    asked: str
    reply: bool | None
    told: str
    debunks: str  # the words with which it calls something untrue, if any
    denies: str  # and those with which it denies one of the claim's terms

    @property
    def whole(self) -> str:
        return f"{self.asked} {self.told}".strip()

    @property
    def rejects(self) -> bool:
        """Whether it answers no, or calls something untrue."""
        return self.reply is False or bool(self.debunks)

    @property
    def premise(self) -> str:
        """What a model reads. It would take a question that got no yes or no for a statement."""
        return self.told if _is_closed(self.asked) and self.reply is None else self.whole


@lru_cache(maxsize=256)
def assertion_of(question: Question) -> Assertion:
    text = " ".join(split_topic(question.restatement)[0].split())
    dates = firm_dates(text, question.said_on, ahead=False)
    figures = tuple(find_quantities(text))
    counted = {term for figure in figures for term in stems(figure.figure)}
    return Assertion(
        question,
        text,
        terms_of(text),
        names_in(text),
        labels_in(text) - counted,
        figures,
        tuple(mention.period for mention in dates if mention.period),
    )


@lru_cache(maxsize=4096)
def terms_of(text: str) -> frozenset[str]:
    vague = stems_of("general_words") | stems_of("framing_words")
    found = stems(without_dates(pattern("negation").sub("", text)))
    return frozenset(t[:_PREFIX] for t in found if t not in vague and t[0].isalpha() and t[1:])


def names_in(text: str) -> frozenset[str]:
    return terms_of(" ".join(proper_names(text)))


def labels_in(text: str) -> frozenset[str]:
    return frozenset(stem(found["label"]) for found in _LABEL.finditer(without_dates(text)))


def is_exchange(text: str) -> bool:
    return any(asked for asked, _ in _exchanges(text))


def accounts_of(claim: Assertion, evidence: Sequence[Passage]) -> list[Account]:
    """The most telling come first."""
    found: dict[str, Account] = {}
    for passage in evidence:
        for asked, answer in _exchanges(passage.quote):
            if account := _account(claim, passage, asked, answer):
                found.setdefault(account.whole, account)
    return sorted(found.values(), key=lambda account: -_worth(claim, account))


def _worth(claim: Assertion, account: Account) -> float:
    marks = (account.reply is not None) + 2 * bool(account.debunks)
    marks += bool(claim.figures and find_values(account.told))
    return claim.share_in(account.whole) + _MARK * marks


def _exchanges(text: str) -> Iterator[tuple[str, str]]:
    """Each question with its answer. Other text answers no question."""
    for part in filter(str.strip, pattern("asking_label").split(text)):
        asked, *answer = pattern("answering_label").split(part, maxsplit=1)
        first = sentences_in(part)[0]
        if answer and (part != text or asked.rstrip().endswith("?")):
            yield " ".join(asked.split()).rstrip("?. ") + "?", answer[0].strip()
        elif first.endswith("?"):
            yield first, part.strip().removeprefix(first).strip()
        else:
            yield "", part


def _account(claim: Assertion, passage: Passage, asked: str, answer: str) -> Account | None:
    """None if the passage has nothing to say but hearsay, or that it found no record."""
    said = sentences_in(re.sub(r"\s*\n\s*(?=[a-z])", " ", answer))
    kept = [sentence for sentence in said if _is_testimony(claim, sentence)]
    reply = _reply(answer) if _is_closed(asked) else None
    # A "no" that gives only the lack of a record as its reason is that lack and no more.
    if not kept or (kept != said and not any(map(terms_of, kept[1:])) and reply is False):
        return None
    told = _nearest(claim, kept, keep_first=bool(asked))
    return Account(passage, asked, reply, told, _debunking(claim, told), _denial(claim, told))


def _debunking(claim: Assertion, text: str) -> str:
    """A warning against "false documents" calls nothing in the claim false."""
    for found in pattern("debunking").finditer(text):
        following = re.match(r" (\w+)", text[found.end() :])
        thing = terms_of(following[1]) if following and has("describing_as_fake", found[0]) else ()
        if claim.terms.issuperset(thing) and not has("debunking", claim.text):
            return found[0]
    return ""


def _denial(claim: Assertion, text: str) -> str:
    for found in pattern("negation").finditer(text):
        denied = re.split(r"[,;.] ", text[found.end() :])[0].split()[:_WORDS_DENIED]
        if claim.terms & terms_of(" ".join(denied)) or len(text.split()) <= _WORDS_OF_A_RETORT:
            return found[0]
    return ""


def _is_testimony(claim: Assertion, sentence: str) -> bool:
    if is_hearsay(sentence) or has("no_record", sentence) or sentence.endswith("?"):
        return False
    # To pass on the subject's word shows only that it was said.
    marked = subject_pattern(claim.question.subject).sub("SUBJECT", sentence)
    return not has("subjects_word", marked) or has("saying", claim.text)


def _is_closed(asked: str) -> bool:
    return has("closed_question", asked) and not pattern("open_question").match(asked)


def _reply(answer: str) -> bool | None:
    return True if has("says_yes", answer) else False if has("says_no", answer) else None


def _nearest(claim: Assertion, sentences: list[str], *, keep_first: bool) -> str:
    """As many of the sentences nearest to the claim as there is room for, in their own order."""

    def worth(at: int) -> float:
        sentence = sentences[at]
        counts = bool(claim.figures and find_quantities(sentence))
        marked = counts or has("debunking", sentence)
        return claim.share_in(sentence) + _MARK * marked + (keep_first and at == 0)

    chosen, room = [], _WORDS_READ
    for at in sorted(range(len(sentences)), key=lambda at: -worth(at)):
        length = len(sentences[at].split())
        if length <= room or room > _WORDS_READ / 2:
            chosen.append(at)
            room -= length
    return " ".join(" ".join(sentences[at].split()) for at in sorted(chosen))
