"""Whose words a quote that is set off from the text is."""

from collections.abc import Sequence
from itertools import groupby

from engines.speakers.cast import OUTSIDER, SUBJECT, UNKNOWN, Cast, Voice, names_subject, words_at
from engines.speakers.names import mask, rule
from engines.speakers.quotations import who_introduces
from sources.pages import Block, Role
from sources.sentences import sentence_spans

_MARKS = tuple('"“‘«„')


def quote_voices(cast: Cast) -> dict[Block, Voice]:
    """The voice of each of the page's QUOTE blocks."""
    runs = [
        list(run)
        for _, run in groupby(
            cast.page.blocks, lambda block: (block.role is Role.QUOTE, block.attribution)
        )
    ]
    voices: dict[Block, Voice] = {}
    for at, run in enumerate(runs):
        if run[0].role is Role.QUOTE:
            before = runs[at - 1][-1] if at else None
            after = runs[at + 1][0] if at + 1 < len(runs) else None
            voices |= dict.fromkeys(run, _voice(cast, run, before, after))
    return voices


def _voice(cast: Cast, quote: Sequence[Block], before: Block | None, after: Block | None) -> Voice:
    if attribution := mask(quote[0].attribution, cast.subject):
        voice = cast.voice(attribution, quote[0].start)
        is_own_document = cast.at_home and rule("subject").match(attribution)
        return SUBJECT if voice == UNKNOWN and is_own_document else voice
    words = " ".join(map(cast.text_of, quote))
    if cast.at_home and rule("callout").match(words):
        return SUBJECT
    lead = ""
    if before and before.role in (Role.PARAGRAPH, Role.ITEM):
        text = cast.text_of(before)
        last = sentence_spans(text)[-1]
        lead = words_at(text, last)
        if not lead.endswith((".", "!", "?")) and (who := who_introduces(text, last)):
            voice = cast.voice(words_at(text, who), before.start + who.start)
            if voice != UNKNOWN:
                return UNKNOWN if _is_stale(lead, words) else voice
    if not cast.at_home or (after and rule("points_back").match(cast.text_of(after))):
        return UNKNOWN
    return _unsigned(cast, quote[0], words, lead)


def _unsigned(cast: Cast, first: Block, words: str, lead: str) -> Voice:
    """On its own site, the subject's call-out or somebody's testimonial."""
    if rule("self_quoting").search(lead) and not rule("outsider").search(lead):
        return UNKNOWN if _is_stale(lead, words) else SUBJECT
    is_introduced = bool(lead) and not lead.endswith((".", "!", "?"))
    person = cast.last_person(first.start - 1, sentences=1) if lead else UNKNOWN
    if person.is_ours and is_introduced:
        return person
    speaks_of_subject = names_subject(words) and rule("first_plural").search(words)
    is_foreign = (
        is_introduced
        or person.is_ours is False
        or words.startswith(_MARKS)
        or speaks_of_subject
        or rule("first_person").search(words)
        or rule("quotes_others").search(lead)
        or (lead and rule("other_organisation").search(lead))
        or any(map(rule("testimonials").search, first.headings))
    )
    return OUTSIDER if is_foreign else SUBJECT


def _is_stale(lead: str, words: str) -> bool:
    """A "next year" quoted from an older text would be worked out from the wrong date."""
    return bool(rule("earlier").search(lead) and rule("relative_time").search(words))
