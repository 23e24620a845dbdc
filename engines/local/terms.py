"""Writing a claim's terms from its own words, with no evidence in sight."""

import re
from dataclasses import replace
from datetime import date

from engines.local.claims import Part
from engines.rules.language.dates import DateMention, without_dates
from engines.rules.language.lexicon import has, pattern
from engines.rules.language.names import proper_names, subject_pattern
from engines.rules.language.terms import stems, stems_of
from method.periods import Period
from method.statements import Kind
from method.subjects import Profile
from method.terms import PER_CENT, Ends, Figure, Shape, Stage, Terms, Timing

_LABEL = re.compile(r"(?<![\w.$€£])[A-Za-z]*\d[\w.]*(?<!\.)(?!-[A-Z]\b)")  # a version or model


def terms_of(
    part: Part,
    kind: Kind,
    subject: Profile,
    *,
    said_on: date | None,
    when: DateMention | None,
    period: Period | None,
    is_lasting: bool,
    topic: str = "",
) -> Terms:
    """`topic` is the page's, and tells which thing "this feature" is."""
    thing = _thing(part, subject, topic)
    is_lasting = is_lasting and kind is not Kind.FACTUAL
    figure = None if is_lasting else _figure(part, kind)
    both = pattern("both").search(part.words) if kind is Kind.PROMISE and not figure else None
    baseline = pattern("baseline").search(part.words) if figure else None
    return Terms(
        kind,
        Shape.FIGURE if figure else Shape.STATE if is_lasting else Shape.EVENT,
        thing,
        said_on,
        period,
        names=names_in(part.thing, subject),
        parts=both.groups() if both else (),
        stage=Stage.TRIAL if has("lesser_stage", thing) else Stage.FULL,
        figure=figure,
        timing=_timing(figure, kind, when, part.words) if figure else Timing.OVER,
        basis=part.basis if figure else "",
        baseline=baseline["base"] if baseline else "",
    )


def _thing(part: Part, subject: Profile, topic: str) -> str:
    telling = set(stems(subject_pattern(subject).sub("", part.thing))) - stems_of("fillers")
    if not telling and not (part.figure and part.thing):
        return without_dates(part.words) or part.words
    thing = re.sub(r"^[Oo]ur\b", "its", re.sub(r"^(?:of|in|to|for) ", "", part.thing))
    is_a_name = thing.split()[0] in (*proper_names(thing), *" ".join(subject.names).split())
    if part.words.startswith(thing) and not is_a_name:
        thing = thing[0].lower() + thing[1:]  # it only began the sentence
    return f"{thing} ({topic})" if topic and has("points_back", thing) else thing


def names_in(thing: str, subject: Profile) -> tuple[str, ...]:
    thing = subject_pattern(subject).sub("it", without_dates(thing))
    names = [name for name in proper_names(thing) if len(name) > 1]
    return tuple(dict.fromkeys([*names, *_LABEL.findall(thing)]))


def _figure(part: Part, kind: Kind) -> Figure | None:
    if part.figure is None:
        return None
    figure = part.figure.figure
    if kind is not Kind.PROMISE or figure.ends is not Ends.BOTH or part.better is Ends.BOTH:
        return figure
    if figure.high < 0:  # a promised cut is beaten by a deeper one, a warning by a smaller fall
        is_a_cut = has("cutting", part.words)
        return replace(figure, ends=Ends.CEILING if is_a_cut else Ends.FLOOR)
    return replace(figure, ends=part.better)


def _timing(figure: Figure, kind: Kind, when: DateMention | None, words: str) -> Timing:
    if when is None:
        return Timing.OVER
    is_a_deadline = when.link in ("by", "before", "until")
    is_a_threshold = kind is Kind.PREDICTION and figure.unit == PER_CENT
    is_to_be_reached = figure.ends is not Ends.BOTH and not has("staying", words)
    if is_to_be_reached and (is_a_deadline or is_a_threshold or when.is_point):
        return Timing.BY
    is_a_moment = when.is_point or (when.period is not None and when.period.days == 1)
    return Timing.AT if is_a_deadline or is_a_moment else Timing.OVER
