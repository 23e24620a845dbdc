"""Which of a page's words are the subject's own. In doubt, they are not."""

from dataclasses import dataclass
from functools import lru_cache

from engines.notes import noting
from engines.speakers.authorship import is_guest_post, partners_blocks, relation_of
from engines.speakers.blockquotes import quote_voices
from engines.speakers.calls import call_turns
from engines.speakers.cast import Cast, Turn, Voice
from engines.speakers.interviews import turns_of
from engines.speakers.names import mentions, rule
from engines.speakers.prose import Prose, Spoken, without
from engines.speakers.quotations import quotations
from engines.speakers.rebuttals import rebutted
from engines.speakers.transcripts import is_sure_record, speaker_is_assumed, spoken_in
from method.quotes import Span
from method.subjects import Profile, Relation
from sources.pages import Block, Page, Role

__all__ = [
    "Speech",
    "holds_words",
    "is_others_turn",
    "is_sure_record",
    "relation_of",
    "speaker_is_assumed",
    "speech_of",
]


@dataclass(frozen=True)
class Speech:
    """A span of `Page.text` inside one block. `speaker` is "" for the organisation itself."""

    block: Block
    start: int
    end: int
    speaker: str


@noting
def holds_words(page: Page, subject: Profile) -> bool:
    return bool(speech_of(page, subject))


def speech_of(page: Page, subject: Profile) -> list[Speech]:
    """The subject's words, in the page's order."""
    if page.medium.is_spoken:
        return [
            Speech(block, block.start + span.start, block.start + span.end, speaker)
            for block, spoken in spoken_in(page, subject)
            for span, speaker in spoken
        ]
    return list(_speech_of(page, subject))


def is_others_turn(page: Page, block: Block, subject: Profile) -> bool:
    """Whether this is the subject's own call, and someone else has the floor."""
    if not rule("call").search(page.title) or relation_of(page, subject) is not Relation.OWN:
        return False
    return block not in _spoken_blocks(page, subject)


@lru_cache(maxsize=200)
def _spoken_blocks(page: Page, subject: Profile) -> frozenset[Block]:
    return frozenset(speech.block for speech in speech_of(page, subject))


@lru_cache(maxsize=8)  # a page is asked about twice running, and each entry keeps its whole page
def _speech_of(page: Page, subject: Profile) -> list[Speech]:
    is_own = relation_of(page, subject) is Relation.OWN
    if not is_own and not mentions(subject).search(page.text):
        return []
    cast = Cast(page, subject, at_home=is_own)
    if is_own and is_guest_post(cast):
        cast = Cast(page, subject, at_home=False)
    prose, turns, quotes = Prose(cast), call_turns(cast) or turns_of(cast), quote_voices(cast)
    myths, partners = rebutted(page), partners_blocks(cast)
    speech = []
    for block in page.blocks:
        if block.role in (Role.BYLINE, Role.CAPTION, Role.CODE) or block in partners:
            continue
        if block.role is Role.QUOTE:
            spoken = _in_quote(prose, block, quotes[block])
        else:
            spoken = _in_prose(prose, block, turns.get(block))
        speech += [
            Speech(block, block.start + part.start, block.start + part.end, speaker)
            for span, speaker in spoken
            for part in without(myths.get(block, []), span, page.text_of(block))
        ]
    return speech


def _in_prose(prose: Prose, block: Block, turn: Turn | None) -> list[Spoken]:
    if turn and turn.voice.is_ours:
        return prose.at_home(block, turn.start, turn.voice.name)
    if not prose.cast.at_home:
        return prose.abroad(block)
    return [] if turn else prose.at_home(block)


def _in_quote(prose: Prose, block: Block, voice: Voice) -> list[Spoken]:
    text = prose.cast.text_of(block)
    marked = quotations(text)
    if any(quotation.who for quotation in marked) and not block.attribution:
        return prose.abroad(block)  # it carries its own attribution, like a paragraph
    if not voice.is_ours:
        return []
    if len(marked) == 1 and marked[0].words.start <= 2 and marked[0].words.end >= len(text) - 3:
        return [(marked[0].words, voice.name)]
    return [(Span(0, len(text)), voice.name)]
