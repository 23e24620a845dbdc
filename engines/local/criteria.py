"""Writing a claim's fixed test, from the claim alone."""

from collections.abc import Sequence
from decimal import Decimal

from engines.interface import Criteria, Question
from engines.rules.claims import claim_of
from engines.rules.language.dates import spell, spell_period
from engines.rules.language.foreign import dates_in
from engines.rules.language.lexicon import is_english, pattern, table
from engines.rules.language.numbers import Quantity
from engines.rules.reading.deeds import without_view
from engines.rules.reading.frames import Frame
from engines.rules.reading.framing import frames_of
from engines.rules.reading.restating import split_topic
from method import grading
from method.answers import GRADED


def write_test(question: Question) -> Criteria:
    if not is_english(question.language):
        return _around_its_quote(question)
    frames = frames_of(question)
    thing = "; and ".join(dict.fromkeys(_thing(frame) for frame in frames))
    stage = pattern("lesser_stage").search(thing)
    return _criteria(thing, stage.group() if stage else "", frames)


def _around_its_quote(question: Question) -> Criteria:
    """A claim in another language is quoted, and the rest of its test is in English."""
    frame, gist = claim_of(question)
    stage = pattern("lesser_stage", gist.language).search(gist.undated)
    said = table("across")["restatement"].format(subject=question.subject.name, quote=frame.rest)
    if question.due and not dates_in(question.quote, gist.language, None, ahead=True):
        said = table("across")["due"].format(said=said, due=spell(question.due))
    return _criteria(said, stage.group() if stage else "", [frame])


def _criteria(thing: str, stage: str, frames: Sequence[Frame]) -> Criteria:
    """`stage` is the early stage that the claim names, if it names one."""
    question = frames[0].question
    if question.due:
        wording = table("plan_test")
        fields = {
            "due": spell(question.due),
            "grace": spell(grading.last_day_of_grace(question.due)),
            "stage": wording["named_stage"].format(stage=stage) if stage else wording["full_stage"],
        }
    else:
        wording, fields = table("fact_test"), {"when": _when(frames[0])}
    figures = [_figure_criteria(frame.quantity) for frame in frames if frame.quantity]
    return {
        verdict: " ".join(
            [wording[verdict].format(thing=thing, **fields)]
            + [figure[verdict] for figure in figures if verdict in figure]
        )
        for verdict in GRADED
    }


def _thing(frame: Frame) -> str:
    """A plain deed of the subject's is put as done. Anything else is safer in its own words."""
    is_plain = frame.ours and frame.verb and not frame.is_refraining
    said = frame.said() if is_plain else _in_its_own_words(frame)
    return f"“{said}”" + (f" (on “{frame.topic}”)" if frame.topic else "")


def _in_its_own_words(frame: Frame) -> str:
    """What must come about is the thing that is expected, and not the expecting."""
    said = split_topic(frame.question.restatement)[0].rstrip(".")
    rest = without_view(said, frame.question)
    return rest if frame.looks_ahead and said.endswith(f" that {rest}") else said


def _when(frame: Frame) -> str:
    if frame.period:
        return spell_period(frame.period)
    said_on = frame.question.said_on
    return f"as of {spell(said_on)}" if said_on else "when the page was written"


def _figure_criteria(quantity: Quantity) -> dict[str, str]:
    wording = table("figure_test")
    form = wording.get(quantity.bound, wording["between"])
    unit = "%" if quantity.units == ("%",) else ""
    close, near = (
        form.format(
            low=_plain(quantity.value / (1 + share)) + unit,
            high=_plain(quantity.value / (1 - share)) + unit,
        )
        for share in grading.tolerance(quantity.bound)
    )
    return {
        verdict: wording[verdict].format(figure=quantity.text, close=close, near=near)
        for verdict in GRADED
        if verdict in wording
    }


def _plain(number: Decimal) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.2f}".rstrip("0").rstrip(".")
