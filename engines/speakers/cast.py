"""Who is who on one page: whether a name, a post or a pronoun stands for the subject."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from engines.speakers.names import FIRM, ONE_WORD, mask, mentions, rule
from engines.speakers.quotations import QUOTED, narrative
from method.quotes import Span
from method.subjects import Profile
from sources.pages import Block, Page, Role
from sources.sentences import sentence_spans

_REACH = 120  # characters on either side of a name in which its post is looked for
_MEMORY = 12  # sentences back that a pronoun can reach
_MOST_INTRODUCTIONS = 8


@dataclass(frozen=True)
class Voice:
    """`is_ours` is None when the page does not say whom the speaker speaks for."""

    name: str = ""
    is_ours: bool | None = None


@dataclass(frozen=True)
class Turn:
    voice: Voice
    start: int = 0  # where the words begin in the block, after any label


UNKNOWN, SUBJECT, OUTSIDER = Voice(), Voice(is_ours=True), Voice(is_ours=False)


class Cast:
    """`at_home` is whether "we" and "our" on this page mean the subject."""

    def __init__(self, page: Page, subject: Profile, *, at_home: bool) -> None:
        self.page, self.subject, self.at_home = page, subject, at_home
        self.text = mask(page.text, subject)
        self._starts = [block.start for block in page.blocks]
        self._people: dict[str, Voice] = {}
        self._first_people: dict[tuple[int, str], Voice | None] = {}
        self._narratives: dict[int, str] = {}

    def text_of(self, block: Block) -> str:
        return self.text[block.start : block.end]

    def voice(self, words: str, at: int) -> Voice:
        """Whom some masked words name, such as "she" or "Ann Lee, its chair", at a place."""
        words = rule("occasion").sub("", words).strip(" ,.:;–—-")
        if rule("is_subject").fullmatch(words):
            return SUBJECT
        if rule("is_pronoun").fullmatch(words):
            return self.last_person(at)
        if rule("is_topic").fullmatch(words):
            return Voice(is_ours=self.is_about_subject(at))
        names = list(rule("name").finditer(words))
        voices = [self._introduced(words, name, at) for name in names]
        if decided := [voice for voice in voices if voice.is_ours is not None]:
            return decided[0]
        if rule("outsider").search(words):
            return OUTSIDER
        if names and not words[: names[0].start()].strip():
            return self.person(names[0]["name"])
        if rule("is_house").fullmatch(words):
            return Voice(is_ours=self.at_home)
        return UNKNOWN

    def person(self, name: str) -> Voice:
        """Someone as the page introduces them, from a full name, a part of one or initials."""
        if name not in self._people:
            self._people[name] = self._look_up(name)
        return self._people[name]

    def people(self, block: Block) -> list[Voice]:
        """Those whom a block names together with a post or an employer."""
        text = self._narrative(block)
        names = (name for name in rule("name").finditer(text) if " " in name[0])
        voices = (self._introduced(text, name, block.start + name.start()) for name in names)
        return [voice for voice in voices if voice.is_ours is not None]

    def last_person(self, at: int, *, sentences: int = _MEMORY) -> Voice:
        """Whom "he" or "she" means: the first person in the latest sentence that has one."""
        for earlier in islice(self._sentences_before(at), sentences):
            if earlier not in self._first_people:
                self._first_people[earlier] = self._first_person(*earlier)
            if voice := self._first_people[earlier]:
                return voice
        return UNKNOWN

    def is_about_subject(self, at: int) -> bool:
        """Whether "its" and "the company" mean the subject: the latest organisation in view."""
        for _, sentence in islice(self._sentences_before(at), _MEMORY):
            ours = rule("subject").search(sentence)
            other = rule("other_organisation").search(sentence)
            if other and (not ours or other.start() < ours.start()):
                name = rule("name").search(other[0])
                if not (name and self.person(name["name"]).is_ours):
                    return False
            elif ours:
                return True
        return self.at_home or bool(mentions(self.subject).match(self.page.title))

    @cached_property
    def author(self) -> Voice:
        byline = mask(self.page.author, self.subject)
        name = rule("name").match(byline)
        if not name:
            return SUBJECT if rule("own_site").fullmatch(byline) else UNKNOWN
        is_ours = rule("ours_after").match(byline, name.end())
        return Voice(name["name"], True if is_ours else None)

    def _look_up(self, name: str) -> Voice:
        if name.isupper() and len(name) <= 3:
            wanted = r"[^\W\d]+ ".join(name) + r"[^\W\d]+"
        else:
            wanted = f"(?i:{re.escape(name)})"
        full = name
        for place in islice(re.finditer(rf"\b{wanted}\b", self.text), _MOST_INTRODUCTIONS):
            block = self._block_at(place.start())
            text, at = self._narrative(block), place.start() - block.start
            for found in rule("name").finditer(text, max(at - 40, 0), at + 80):
                if found.start() <= at < found.end():
                    voice = self._introduced(text, found, place.start())
                    if voice.is_ours is not None:
                        return voice
                    full = max(full, voice.name, key=len)
        is_author = name in (self.author.name, *self.author.name.split())
        if is_author and (self.at_home or self.author.is_ours):
            return Voice(self.author.name, True)
        # A subject who is a person goes by a surname after the first mention.
        is_surname = full == name and self.subject.name.split()[1:] == [name]
        return SUBJECT if is_surname else Voice(full)

    def _introduced(self, text: str, name: re.Match[str], at: int) -> Voice:
        """What the words on either side of a name say of it."""
        before = re.split(rf"[a-z]{{3}}[.!?] |{QUOTED}\.?", text[: name.start()][-_REACH:])[-1]
        before, after = before.lstrip(), text[name.end() : name.end() + _REACH]
        if rule("not_current").search(before):
            return Voice(name["name"], False)
        if rule("ours_after").match(after) or rule("ours_before").search(before):
            return Voice(name["name"], True)
        if rule("house_after").match(after) or rule("house_before").search(before):
            return Voice(name["name"], self.at_home)
        is_theirs = rule("theirs_after").match(after)
        if rule("topic_after").match(after) or (
            not is_theirs and rule("topic_before").search(before)
        ):
            # While this is being settled, a look-up of the same name must not start it again.
            self._people.setdefault(name["name"], Voice(name["name"]))
            voice = Voice(name["name"], self.is_about_subject(at))
            self._people[name["name"]] = voice
            return voice
        is_theirs = is_theirs or rule("theirs_before").search(before)
        return Voice(name["name"], False if is_theirs else None)

    def _first_person(self, start: int, sentence: str) -> Voice | None:
        people = {
            name.start(): voice
            for name in rule("name").finditer(sentence)
            if (voice := self._mentioned(sentence, name))
        }
        if outsider := rule("one_outsider").search(sentence):
            people[outsider.start()] = OUTSIDER
        if people:
            return people[min(people)]
        if not (post := rule("job").search(sentence)):
            return None
        if rule("our_post").search(sentence):
            return SUBJECT
        return self.voice(sentence[: post.end()].rpartition(",")[2], start)

    def _mentioned(self, sentence: str, name: re.Match[str]) -> Voice | None:
        """The person whom a name stands for, or None if it may be a place or a thing."""
        if sentence[name.end() : name.end() + 1] in ("'", "’"):
            return None
        before = sentence[: name.start()]
        if re.search(r"\b(?:in|at|on|from|to|near|of|the) $", before, re.IGNORECASE):
            return None
        voice = self.person(name["name"])
        return voice if voice.is_ours is not None or " " in voice.name + name[0] else None

    def _sentences_before(self, at: int) -> Iterator[tuple[int, str]]:
        """Latest first, starting with the part of the present sentence that is behind `at`."""
        for index in range(bisect_right(self._starts, at) - 1, -1, -1):
            block = self.page.blocks[index]
            if block.role in (Role.CODE, Role.BYLINE, Role.QUOTE):
                continue
            reach = max(min(at, block.end) - block.start - 20 * _REACH, 0)
            text = self._narrative(block)[reach : at - block.start]
            for span in reversed(sentence_spans(text)):
                yield block.start + reach + span.start, text[span.start : span.end]

    def _block_at(self, at: int) -> Block:
        return self.page.blocks[bisect_right(self._starts, at) - 1]

    def _narrative(self, block: Block) -> str:
        if block.start not in self._narratives:
            self._narratives[block.start] = narrative(self.text_of(block))
        return self._narratives[block.start]


def names_subject(masked: str) -> bool:
    return FIRM in masked or ONE_WORD in masked


def words_at(text: str, span: Span) -> str:
    return text[span.start : span.end]
