"""Making sure that a statistic which the subject states is among a page's checkable facts."""

from dataclasses import replace

from engines.countries.reading import read_statistic
from engines.interface import Statement
from engines.speakers import speech_of
from method.statements import Kind, Status
from method.subjects import Profile
from sources.pages import Page
from sources.sentences import sentence_spans

_OVERRULED = (Status.VAGUE, Status.OPINION, Status.INTERNAL_ONLY)


def with_statistics(said: list[Statement], page: Page, subject: Profile) -> list[Statement]:
    """An engine's statements, and any statistic that it passed over or took for uncheckable."""
    if any(statement.status is Status.SATIRE for statement in said):
        return said
    kept = [
        replace(each, kind=Kind.FACTUAL, status=Status.PENDING)
        if each.status in _OVERRULED and read_statistic(each.quote, said_on=page.published)
        else each
        for each in said
    ]
    added = []
    for speech in speech_of(page, subject):
        for span in sentence_spans(page.text[speech.start : speech.end]):
            start = speech.start + span.start
            quote = page.text[start : speech.start + span.end]
            if read_statistic(quote, said_on=page.published) and not any(
                each.quote in quote or quote in each.quote for each in said
            ):
                where = (start, page.text_of(speech.block), speech.block.headings)
                fact = Statement(quote, *where, quote, Kind.FACTUAL, Status.PENDING)
                added.append(replace(fact, speaker=speech.speaker))
    return sorted([*kept, *added], key=lambda each: each.start) if added else kept
