"""The narrow questions that the inference models are asked about a passage.

Asked about a whole claim, such a model takes any other date or figure for a contradiction, and
a repeated promise for a delivery. So it is asked only whether this is the same thing.
"""

import re
from dataclasses import replace

from engines.local.judging.looks import Look, surroundings
from engines.rules.language import verbs
from engines.rules.language.dates import without_dates
from engines.rules.language.lexicon import has, pattern, table, words
from engines.rules.language.names import subject_pattern
from engines.rules.language.terms import stem, stems
from engines.rules.reading.events import Event
from engines.rules.reading.frames import Frame

_CLOSE_ENOUGH_TO_TRIM = 0.65
_ALL_BUT_PASSING_WORDS = 0.8
_STANDS_ALONE = 0.6
_FEWEST_WORDS = 2


def sentence_alone(look: Look) -> str:
    """With the sentence before it only where it makes no sense without."""
    before = look.passage.context.split(" › ")[-1]
    if look.naming != look.clause:
        return sentence_in_context(look)
    leans = look.direct < _STANDS_ALONE and before.endswith(".")
    return f"{without_dates(before)} {_readable(look)}" if leans else _readable(look)


def sentence_in_context(look: Look) -> str:
    above = (look.passage.title, look.passage.context)
    lines = [without_dates(line).rstrip(".:") + "." for line in above if line]
    return " ".join([*lines, _readable(look)])


def deed_hypothesis(frame: Frame, look: Look) -> str | None:
    """The claim in the passage's own tense, with its name for the subject and its figure."""
    if look.event is None and frame.verb not in ("", "be") and not _has_its_verb(frame, look):
        return None
    if frame.quantity and look.amount:
        rest = frame.rest.replace(frame.quantity.figure, look.amount.figure, 1)
        crossed = frame.verb in words("rising_verbs") and rest.startswith(look.amount.figure)
        frame = replace(frame, verb="reach" if crossed else frame.verb, rest=rest)
    frame, quote = _trimmed(frame, look), look.passage.quote
    named = subject_pattern(frame.question.subject).search(quote)
    doer = pattern("undertaker").search(quote)
    forms = table("hypotheses")
    who = named or doer
    name = forms["we"] if has("first_person", quote) else who.group() if who else forms["someone"]
    if look.event is Event.AHEAD and frame.looks_ahead:
        text = frame.planned(name)
    elif look.event in (None, Event.AHEAD) or look.event.happened:
        text = frame.said(name)
    else:
        text = frame.denied(name)
    if frame.ours and not frame.verb:
        text = subject_pattern(frame.question.subject).sub(name, text, count=1)
    return (re.sub(r"\bits\b", "our", text) if name == forms["we"] else text) + "."


def thing_hypothesis(frame: Frame, look: Look, presence: str) -> str | None:
    """Later pages seldom use a promise's verb. They just say how the thing itself stands."""
    frame = _trimmed(frame, look)
    thing = frame.brings_about
    if frame.takes_away and look.event and look.event.happened and look.is_the_deed:
        thing, presence = frame.takes_away, f"not_{presence}"
    elif look.event in (Event.CANCELLED, Event.PUT_OFF):
        presence = look.event.name.lower()
    elif frame.quantity or (look.event and not look.event.happened):
        return None
    elif look.is_lesser and look.is_the_deed:
        # A trial never implies the whole thing, so the question is whether it was a trial of it.
        thing, presence = pattern("phrase_break").split(thing)[0], "lesser"
    if not thing:
        return None
    text = table("hypotheses")[presence].format(thing=re.sub(r"\bits\b", "the", thing))
    return text[0].upper() + text[1:]


def _has_its_verb(frame: Frame, look: Look) -> bool:
    """Models read a deed into almost any mention, so the passage must at least name it."""
    return stem(frame.verb) in stems(look.clause)


def _readable(look: Look) -> str:
    """A table's row makes sense only beside its column names."""
    text = look.passage.quote
    cells, columns = text.split(" | "), look.passage.context.split(" › ")[-1].split(" | ")
    if len(cells) > 1 and len(columns) >= len(cells):
        text = ", ".join(f"{column} {cell}" for column, cell in zip(columns, cells, strict=False))
        text = f"{look.passage.title}: {text}"
    if has("heralding", text) and not text.endswith("."):
        text = table("hypotheses")["headline"].format(headline=text[0].lower() + text[1:])
    return without_dates(text)


def _describes(word: str) -> bool:
    return "-" in word or verbs.is_describing(word)


def _trimmed(frame: Frame, look: Look) -> Frame:
    """The claim without the adjectives and closing phrase that the passage has no word of.

    A model refuses a whole claim for one unmentioned detail. Names, numbers and stages stay.
    """
    if look.coverage < _CLOSE_ENOUGH_TO_TRIM:
        return frame
    present = set(stems(surroundings(look.passage)))
    in_title_only = frame.keys.labels & (set(stems(look.passage.title)) - set(stems(look.clause)))

    def is_detail(text: str) -> bool:
        keys = set(stems(text))
        unnamed = keys & frame.head and not frame.head & present
        marked = unnamed or keys & (frame.keys.names | frame.keys.labels) or has("defining", text)
        return not marked and not keys & present

    def is_late_detail(text: str) -> bool:
        keys = set(stems(subject_pattern(frame.question.subject).sub("", text)))
        if keys & in_title_only and all(map(frame.keys.is_detail, keys - in_title_only)):
            return True  # code has matched the version, and the sentence need not repeat it
        return not keys <= present and all(frame.keys.is_detail(key) for key in keys - present)

    def trim(text: str) -> str:
        while (tail := pattern("closing_phrase").search(text)) and (
            is_detail(tail.group()) or is_late_detail(tail.group())
        ):
            if len(stems(text[: tail.start()])) < _FEWEST_WORDS:
                break
            text = text[: tail.start()]
        passing = look.coverage >= _ALL_BUT_PASSING_WORDS
        spoken = text.split()
        kept = " ".join(
            word
            for word, following in zip(spoken, [*spoken[1:], ""], strict=False)
            # Without its noun, "a map of the line" would be no English.
            if following in words("linking_words")
            or not (stems(word) and (passing or _describes(word)) and is_detail(word))
        )
        return kept if stems(kept) else text

    doer = frame.doer if frame.ours else trim(frame.doer)
    return replace(frame, doer=doer, rest=trim(frame.rest))
