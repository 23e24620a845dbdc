"""How claims and passages are put to the readers."""

from engines.interface import Passage, Question
from engines.local.readers import Text
from engines.rules.language.terms import stems
from engines.rules.reading.restating import split_topic
from engines.search.passages import SEPARATOR
from method.subjects import Relation
from method.terms import Terms

_CONTEXT_WORDS = 30
_TITLE_WORDS = 12


def claim_text(thing: str, context: str, sentence: str, figure: str) -> str:
    marked = sentence.replace(figure, f"{{{figure}}}", 1) if figure else sentence
    return f"{thing} : {context} § {marked}" if context else f"{thing} : {marked}"


def text_of(question: Question, terms: Terms, passage: Passage, thing: str) -> Text:
    sentence, topic = split_topic(question.restatement or question.quote)
    if len(question.quote) <= len(sentence):  # its own words, unless they hold other claims too
        sentence = question.quote
    claim = claim_text(
        thing, "" if terms.figure else topic, sentence, terms.figure.words if terms.figure else ""
    )
    return Text(passage.quote, _context(passage, terms), claim)


def _context(passage: Passage, terms: Terms) -> str:
    """A title is given only where it may say whose page it is, or name the thing."""
    parts = [part.split()[-_CONTEXT_WORDS:] for part in passage.context.split(SEPARATOR)]
    missing = set(stems(terms.thing)) - set(stems(passage.quote))
    if passage.relation is not Relation.OWN or missing & set(stems(passage.title)):
        parts.insert(0, passage.title.split()[:_TITLE_WORDS])
    return ": ".join(" ".join(part) for part in parts if part)
