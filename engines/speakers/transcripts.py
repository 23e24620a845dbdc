"""Who speaks for the subject in a transcript. Where nobody is named, it is assumed to."""

from collections.abc import Iterator

from engines.speakers.authorship import relation_of
from engines.speakers.cast import OUTSIDER, UNKNOWN, Cast, Voice
from engines.speakers.names import mask, rule
from engines.speakers.prose import Prose, Spoken
from method.quotes import Span
from method.subjects import Profile, Relation
from sources.pages import Block, Medium, Page
from sources.sentences import sentence_spans
from sources.speech.words import RULES

_LONGEST_QUESTION = 800  # characters


def spoken_in(page: Page, subject: Profile) -> Iterator[tuple[Block, list[Spoken]]]:
    """A speaker who is only assumed has no name."""
    cast, voices = _voices(page, subject)
    is_assumed = _is_assumed(cast, voices)
    prose = Prose(Cast(page, subject, at_home=True) if is_assumed else cast)
    asked = list(_questions(page.text)) if is_assumed else []
    for block in page.blocks:
        voice = voices.get(block.attribution, UNKNOWN)
        if voice.is_ours:
            yield block, prose.at_home(block, speaker=voice.name or block.attribution)
        elif is_assumed:
            spans = (span for span, _ in prose.at_home(block))
            yield block, [(part, "") for span in spans for part in _outside(asked, span, block)]


def speaker_is_assumed(page: Page, subject: Profile) -> bool:
    return page.medium.is_spoken and _is_assumed(*_voices(page, subject))


def is_sure_record(page: Page, subject: Profile) -> bool:
    """A public finding must not rest on a misheard figure, or on a guess at who was speaking."""
    if page.medium is Medium.TRANSCRIPT:
        return False
    return subject.relation_of(page.host) is Relation.OWN or not speaker_is_assumed(page, subject)


def _is_assumed(cast: Cast, voices: dict[str, Voice]) -> bool:
    if any(voice.is_ours is not None for voice in voices.values()):
        return False
    is_alone = cast.at_home and len({block.attribution for block in cast.page.blocks}) == 1
    return is_alone or all(map(RULES["nameless"].fullmatch, voices))


def _voices(page: Page, subject: Profile) -> tuple[Cast, dict[str, Voice]]:
    """By label. A speaker's post is often given once, and a name or a surname after that."""
    cast = Cast(page, subject, at_home=relation_of(page, subject) is Relation.OWN)
    openings = {block.attribution: block for block in reversed(page.blocks) if block.attribution}
    voices = {label: _voice(cast, block) for label, block in openings.items()}
    known = {voice for voice in voices.values() if voice.is_ours is not None and voice.name}
    for label in [label for label, voice in voices.items() if voice.is_ours is None]:
        namesakes = [each for each in known if label.casefold() in _short_forms(each.name)]
        if len(namesakes) == 1:
            voices[label] = namesakes[0]
    return cast, voices


def _short_forms(name: str) -> list[str]:
    return [name.casefold(), *name.casefold().split()]


def _voice(cast: Cast, first: Block) -> Voice:
    label = mask(first.attribution, cast.subject)
    if RULES["asker"].search(label):
        name = rule("name").match(label)
        return Voice(name["name"], False) if name else OUTSIDER
    voice = UNKNOWN if RULES["nameless"].fullmatch(label) else cast.voice(label, first.start)
    if voice.is_ours is not None:
        return voice
    text = cast.text_of(first)
    for person in cast.people(first):
        before = text.partition(person.name)[0]
        if RULES["introducing_oneself"].search(before[-30:]):
            return person
    for called in RULES["calling_on"].finditer(cast.text):
        if voice.name and cast.text.startswith(voice.name, called.end()):
            return Voice(voice.name, False)
    return voice


def _questions(text: str) -> Iterator[Span]:
    """From where a caller is called on to the end of what they ask, as far as that can be told."""
    if not RULES["calling_on"].search(text):
        return
    for opening in sentence_spans(text):
        if RULES["calling_on"].search(text, opening.start, opening.end + 1):
            last = text.rfind("?", opening.start, opening.start + _LONGEST_QUESTION)
            yield Span(opening.start, max(last + 1, opening.end))


def _outside(asked: list[Span], span: Span, block: Block) -> Iterator[Span]:
    """The parts of a span within a block that are in none of the page's questions."""
    start = span.start
    for question in asked:
        first, last = question.start - block.start, question.end - block.start
        if first < span.end and last > start:
            if first > start:
                yield Span(start, first - 1)
            start = last + 1
    if start < span.end:
        yield Span(start, span.end)
