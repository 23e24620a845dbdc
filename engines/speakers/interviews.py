"""Whose turn it is in an interview or a transcript."""

from collections import Counter

from engines.speakers.cast import OUTSIDER, SUBJECT, UNKNOWN, Cast, Turn, Voice
from engines.speakers.names import mask, rule
from sources.pages import Block, Role

_INTRODUCTION = 5  # blocks in which a page says that it is an interview, and with whom
_LONGEST_LABEL = 100
_LONGEST_QUESTION = 400
_SPOKEN = (Role.PARAGRAPH, Role.ITEM, Role.HEADING)


_QUESTION, _ANSWER = Voice("?", False), Voice("!")


def turns_of(cast: Cast) -> dict[Block, Turn]:
    """The blocks that are part of somebody's turn. A turn lasts until the next, or a heading."""
    blocks = [block for block in cast.page.blocks if block.role in _SPOKEN]
    opening = blocks[:_INTRODUCTION]
    is_interview = any(map(rule("interview").search, map(cast.text_of, opening)))
    labels = {block: label for block in blocks if (label := _label(cast, block, is_interview))}
    counts = Counter(label.voice for label in labels.values())
    if not is_interview and not _is_dialogue(counts):
        return {}
    guest = _interviewee(cast, opening) if is_interview or not cast.at_home else None
    answerer = guest or _host(cast, is_interview)
    turns: dict[Block, Turn] = {}
    voice: Voice | None = None
    for block in blocks:
        text = cast.text_of(block)
        if label := labels.get(block):
            turns[block] = Turn(answerer, label.start) if label.voice is _ANSWER else label
            # Where only the questions are labelled, what follows one is its answer.
            is_answered = label.voice is _QUESTION and set(counts) == {_QUESTION}
            voice = answerer if is_answered else turns[block].voice
        elif not labels and guest and text.endswith("?") and len(text) < _LONGEST_QUESTION:
            turns[block], voice = Turn(UNKNOWN), guest
        elif block.role is Role.HEADING:
            voice = None
        elif voice:
            turns[block] = Turn(voice)
    return turns


def _is_dialogue(counts: Counter[Voice]) -> bool:
    """People take turns. The labels of a change log or a glossary seldom do."""
    is_known = any(voice.is_ours is not None for voice in counts)
    return _QUESTION in counts or (is_known and len(counts) > 1 and max(counts.values()) > 1)


def _host(cast: Cast, is_interview: bool) -> Voice:
    """With no interviewee, the answers on the subject's own site are its FAQ."""
    return SUBJECT if cast.at_home and not is_interview else UNKNOWN


def _interviewee(cast: Cast, opening: list[Block]) -> Voice | None:
    for block in opening:
        for person in cast.people(block):
            if person.name != cast.author.name:
                return person
    return None


def _label(cast: Cast, block: Block, is_interview: bool) -> Turn | None:
    text = cast.text_of(block)
    if block.role is Role.HEADING and not block.start:
        return None  # the title
    if block.role is not Role.PARAGRAPH and not is_interview:
        return None  # release notes and glossaries label their items and headings too
    found = rule("turn").match(text)
    if found:
        label, start = found["letter"] or found["label"], found.end()
    elif is_interview and len(text) < _LONGEST_LABEL and text[-1] not in ".?!":
        label, start = text, len(text)  # a name on a line of its own
    else:
        return None
    if rule("question_label").fullmatch(label):
        return Turn(_QUESTION, start)
    if rule("answer_label").fullmatch(label):
        return Turn(_ANSWER, start)
    if found and label == mask(cast.page.site_name, cast.subject) and not cast.at_home:
        return Turn(OUTSIDER, start)
    name = rule("name").match(label)
    is_name = name and (name.end() == len(label) or rule("link").match(label, name.end()))
    if rule("verb").search(label) or not (is_name or rule("is_subject").fullmatch(label)):
        return None
    voice = cast.voice(label, block.start)
    # "Note:" and "Next Steps:" look like names, so a label must be of someone known, or recur.
    is_known = voice == SUBJECT or (voice.is_ours is not None and " " in voice.name)
    recurs = is_interview and cast.text.count(f"\n{label}") > 1
    ends_turn = found and not cast.at_home
    return Turn(voice, start) if is_known or recurs or ends_turn else None
