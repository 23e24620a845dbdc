"""Whose turn it is on a results call: the firm's own people, the operator or an analyst."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from engines.speakers.cast import OUTSIDER, Cast, Turn, Voice
from engines.speakers.names import mentions, rule
from sources.pages import Block, Role

_OPENING = 5  # blocks in which a page says that it is a call
_LONGEST_LABEL = 250
_SPOKEN = (Role.PARAGRAPH, Role.ITEM, Role.HEADING, Role.ROW)
_OPERATOR, _ASKER, _ANSWERER = "operator", "asker", "answerer"


@dataclass
class _Label:
    """`key` is the same however a speaker's name is written. `post` is what follows the name."""

    key: str
    start: int  # where the words begin in the block
    name: str = ""
    post: str = ""
    side: str = ""  # "host" or "guest", where a list of participants or a "Q -" shows it


def call_turns(cast: Cast) -> dict[Block, Turn]:
    """Empty unless the page is the transcript of a call."""
    page = cast.page
    blocks = [block for block in page.blocks if block.role in _SPOKEN]
    opening = [page.title, *(page.text_of(block)[:300] for block in blocks[:_OPENING])]
    if not any(map(rule("call").search, opening)) and "\nOperator" not in page.text:
        return {}
    labels = _labels(cast, blocks)
    counts = Counter(label.key for label in labels.values())
    speaks = sum(len(page.text_of(block)) > label.start for block, label in labels.items())
    if len(counts) < 2 or not (_OPERATOR in counts or max(counts.values()) > 1 or speaks > 1):
        return {}
    if _OPERATOR not in counts and not any(map(rule("call").search, opening)):
        return {}
    voices = _voices(cast, labels, is_its_call=cast.at_home or _is_titled_for_subject(cast))
    turns: dict[Block, Turn] = {}
    voice: Voice | None = None
    for block in blocks:
        if label := labels.get(block):
            voice = voices[label.key]
            turns[block] = Turn(voice, label.start)
        elif block.role is Role.HEADING and not (voice and voice.is_ours):
            voice = None
        elif voice:
            turns[block] = Turn(voice)
    return turns


def _is_titled_for_subject(cast: Cast) -> bool:
    return bool(mentions(cast.subject).search(cast.page.title.partition(" | ")[0]))


def _labels(cast: Cast, blocks: list[Block]) -> dict[Block, _Label]:
    labels: dict[Block, _Label] = {}
    keys: dict[str, str] = {}  # by first name and by surname
    side, above = "", None
    for block in blocks:
        text = cast.page.text_of(block)
        if heading := rule("participants").fullmatch(text):
            side, above = heading.lastgroup or "", None
        elif above and above.name and not (above.post or side) and _is_post(text):
            above.post = text  # set on the line under the name
            labels[block], above = _Label(above.key, len(text)), None
        elif block.start and (label := _label(text, keys)) and _can_label(cast, block, label):
            is_alone = label.start == len(text)
            side = side if is_alone and label.key != _OPERATOR else ""
            label.side, labels[block], above = (
                label.side or side,
                label,
                label if is_alone else None,
            )
            if label.name:
                keys |= dict.fromkeys(label.name.casefold().split(), label.key)
        else:
            side, above = "", None
    return labels


def _can_label(cast: Cast, block: Block, label: _Label) -> bool:
    """Headings, items and rows can look like names, so they need a post or a repeat."""
    if block.role is Role.PARAGRAPH or not label.name or _is_post(label.post):
        return True
    return block.role is Role.HEADING and cast.page.text.count(f"\n{label.name}") > 1


def _label(text: str, keys: dict[str, str]) -> _Label | None:
    turn = rule("call_turn").match(text)
    words, start = (turn["label"], turn.end()) if turn else (text, len(text))
    if len(words) > _LONGEST_LABEL or not (found := rule("call_label").fullmatch(words)):
        return None
    if role := next((key for key in (_OPERATOR, _ANSWERER, _ASKER) if found[key]), None):
        return _Label(role, start)
    name, post = found["speaker"], (found["post"] or "").strip(" ,-–—|()")
    parts = name.casefold().split()
    if not _is_capitalised(post) or rule("opener").fullmatch(parts[0]):
        return None
    if len(parts) == 1:
        return _Label(keys[parts[0]], start) if turn and parts[0] in keys else None
    side = {"Q": "guest", "A": "host"}.get(found["letter"], "")
    return _Label(f"{parts[0]} {parts[-1]}", start, name, post, side)


def _is_capitalised(text: str) -> bool:
    """Whether it could be a post and a firm, and is no sentence."""
    words = re.findall(r"[^\W\d_]{2,}", rule("small_word").sub("", text))
    return sum(word.islower() and not rule("job").match(word) for word in words) <= 1


def _is_post(text: str) -> bool:
    if len(text) > _LONGEST_LABEL or ":" in text or not _is_capitalised(text):
        return False
    return bool(rule("job").search(text) or rule("analyst").search(text))


def _voices(cast: Cast, labels: dict[Block, _Label], *, is_its_call: bool) -> dict[str, Voice]:
    """Each speaker's side, by the first label that shows it, or else by when they speak."""
    voices = {_OPERATOR: OUTSIDER, _ASKER: OUTSIDER, _ANSWERER: Voice(is_ours=is_its_call)}
    for label in labels.values():
        if label.key not in voices and (is_ours := _shown(cast, label, is_its_call)) is not None:
            voices[label.key] = Voice(label.name, is_ours)
    called = _called_on(cast, labels)
    # Where nobody calls on the analysts, an unplaced speaker could be one.
    is_moderated = bool(called)
    for label in labels.values():
        if label.key not in voices:
            introduced = cast.person(label.name).is_ours
            is_host = label.key not in called and is_its_call and introduced is not False
            voices[label.key] = Voice(label.name, is_host and (is_moderated or bool(introduced)))
    return voices


def _shown(cast: Cast, label: _Label, is_its_call: bool) -> bool | None:
    if label.side == "guest" or rule("analyst").search(label.post):
        return False
    if mentions(cast.subject).search(label.post):
        return True
    if label.side == "host":
        return is_its_call
    parts = [part for part in rule("label_break").split(label.post) if part]
    if not parts:
        return None
    # A part that is no post, nor a division after one, is another firm.
    is_staff = rule("job").search(parts[0]) and all(map(rule("inside_a_firm").search, parts))
    return bool(is_staff) and is_its_call


def _called_on(cast: Cast, labels: dict[Block, _Label]) -> set[str]:
    """Those who speak straight after someone has called for a question."""
    called = set()
    for (earlier, host), (block, label) in pairwise(labels.items()):
        handover = cast.page.text[max(earlier.start, block.start - _LONGEST_LABEL) : block.start]
        found = rule("calls_on").search(handover)
        surname = label.key.partition(" ")[2]
        if found and (host.key == _OPERATOR or surname in handover[found.start() :].casefold()):
            called.add(label.key)
    return called
