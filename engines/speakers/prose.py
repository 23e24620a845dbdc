"""Whose words the quotations and reported speech in running text are."""

from collections.abc import Iterator
from dataclasses import dataclass

from engines.speakers.cast import UNKNOWN, Cast, Voice, words_at
from engines.speakers.names import rule
from engines.speakers.quotations import Quotation, after_preamble, narrative, quotations
from method.quotes import Span
from sources.pages import Block
from sources.sentences import sentence_spans

Spoken = tuple[Span, str]  # a place within a block, and who speaks there for the subject


def without(gaps: list[Span], span: Span, text: str) -> Iterator[Span]:
    """The parts of a span that lie in none of the gaps, less the white space around them."""
    start = span.start
    for gap in [*sorted(gaps, key=lambda gap: gap.start), Span(span.end, span.end)]:
        part = text[start : min(gap.start, span.end)]
        if part.strip():
            yield Span(start + len(part) - len(part.lstrip()), start + len(part.rstrip()))
        start = max(start, gap.end)


@dataclass
class Prose:
    """Reads blocks in order, since a quotation may carry on from the block before."""

    cast: Cast
    _speaking: Voice = UNKNOWN
    _until: int = -1  # where the block in which they were speaking ends

    def abroad(self, block: Block) -> list[Spoken]:
        """In someone else's text: what is quoted or reported from the subject."""
        voices = self._voices(block)
        spoken = [(each.words, voice.name) for each, voice in voices if voice.is_ours]
        for sentence in self._reports(block, [each.sentences for each, _ in voices]):
            voice = self._reported(block, sentence)
            if voice.is_ours:
                spoken.append((sentence, voice.name))
            self._note(block, sentence, voice)
        return sorted(spoken, key=lambda part: part[0].start)

    def at_home(self, block: Block, start: int = 0, speaker: str = "") -> list[Spoken]:
        """In the subject's own text, from `start`: all but what is quoted from others."""
        voices = self._voices(block)
        spoken = [(each.words, voice.name) for each, voice in voices if voice.is_ours]
        gaps = [each.sentences for each, _ in voices]
        gaps += [each for each in self._reports(block, gaps) if self._is_hearsay(block, each)]
        text = self.cast.text_of(block)
        spoken += [(part, speaker) for part in without(gaps, Span(start, len(text)), text)]
        return sorted(spoken, key=lambda part: part[0].start)

    def _voices(self, block: Block) -> list[tuple[Quotation, Voice]]:
        """The quotations that are somebody's speech, as against titles and terms."""
        voices: list[tuple[Quotation, Voice]] = []
        voice = self._speaking if self._until + 1 == block.start else UNKNOWN
        text = self.cast.text_of(block)
        for quotation in quotations(text):
            opens = not text[quotation.sentences.start : quotation.words.start].strip("\"'“‘«„ ")
            resumes = quotation.follows_on and bool(voices)
            if not (quotation.is_whole or resumes) or not (quotation.who or opens or resumes):
                if quotation.is_whole and self._is_testimony(text, quotation):
                    voices.append((quotation, UNKNOWN))
                continue
            if quotation.who:
                voice = self._voice(block, quotation.who)
            elif not quotation.follows_on:
                voice = self.cast.last_person(block.start + quotation.sentences.start, sentences=1)
            voices.append((quotation, voice))
            self._note(block, quotation.sentences, voice)
        return voices

    def _is_testimony(self, text: str, quotation: Quotation) -> bool:
        words = words_at(text, quotation.words)
        return bool(rule("first_person").search(words) or rule("first_plural").search(words))

    def _reports(self, block: Block, quoting: list[Span]) -> list[Span]:
        """The sentences without a quotation that may report what someone said."""
        text = self.cast.text_of(block)
        if not rule("speech_cue").search(text):
            return []
        starts = {span.start for span in quoting}
        return [
            sentence
            for sentence in sentence_spans(narrative(text))
            if sentence.start not in starts and rule("speech_cue").search(words_at(text, sentence))
        ]

    def _reported(self, block: Block, sentence: Span) -> Voice:
        text = self.cast.text_of(block)
        if text[sentence.end - 1] == "?":
            return UNKNOWN
        start = after_preamble(text, sentence)
        for name in ("source_first", "reported_last", "reported_first"):
            if found := rule(name).match(text, start, sentence.end):
                return self._voice(block, Span(*found.span("who" if found["who"] else "inverted")))
        return UNKNOWN

    def _is_hearsay(self, block: Block, sentence: Span) -> bool:
        text = self.cast.text_of(block)
        start = after_preamble(text, sentence)
        if rule("others_expect").match(text, start, sentence.end):
            return True
        found = rule("reported_last").match(text, start, sentence.end)
        if found and rule("first_plural").match(text, start):
            who = Span(*found.span("who" if found["who"] else "inverted"))
            if self._voice(block, who).is_ours is False:
                return True
        found = rule("unmarked_speech").match(text, start, sentence.end)
        found = found or rule("unmarked_after_comma").match(text, sentence.start, sentence.end)
        if found and not rule("nobody_else").search(found["who"]):
            # Its "we" is that speaker's, so one who can't be placed is not taken for the subject.
            return not self._voice(block, Span(*found.span("who"))).is_ours
        found = rule("hearsay").match(text, start, sentence.end)
        if not found or rule("first_plural").search(found["who"].removeprefix("Our ")):
            return False
        voice = self._voice(block, Span(*found.span("who")))
        return voice.is_ours is False or (voice.is_ours is None and " " in voice.name)

    def _voice(self, block: Block, who: Span) -> Voice:
        return self.cast.voice(words_at(self.cast.text_of(block), who), block.start + who.start)

    def _note(self, block: Block, sentence: Span, voice: Voice) -> None:
        if block.start + sentence.end == block.end:
            self._speaking, self._until = voice, block.end
