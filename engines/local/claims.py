"""From a sentence and its marks to the claims in it: one for each figure or deadline."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise

from engines.local.bases import basis_in
from engines.local.readers import Answer
from engines.rules.language.clauses import first_verb
from engines.rules.language.dates import DateMention, find_dates, without_dates
from engines.rules.language.figures import FigureMention, find_figures
from engines.rules.language.lexicon import has, pattern
from engines.rules.language.terms import stems
from method.terms import Ends

Span = tuple[int, int]

_MARKED = 0.45
_FAINTLY = 0.2
_BARELY = 0.02
_FIGURE_MARKS = ("figure", "floor", "ceiling")
_MOST_CLAIMS = 6
_WORD = re.compile(r"[\w$€£/+-]+(?:[.'’]\w+)*%?")


@dataclass(frozen=True)
class Part:
    """One claim's share of a sentence. `words` say it without the others, unless it `shares_words`.

    `better` is the end of its figure that binds, if that is a target which can be beaten.
    """

    words: str
    thing: str
    when: DateMention | None
    figure: FigureMention | None = None
    better: Ends = Ends.BOTH
    basis: str = ""
    shares_words: bool = False
    clause: Span | None = None  # where its own words can be read alone


@dataclass(frozen=True)
class _Marks:
    text: str
    answer: Answer
    things: list[tuple[Span, float]]
    dates: list[DateMention]
    figures: list[FigureMention]


def parts_of(
    text: str, answer: Answer, *, said_on: date | None, year_end: int | None, ahead: bool
) -> list[Part]:
    mentions = find_dates(text, said_on, ahead=ahead, year_end=year_end)
    figures = [
        f for f in find_figures(text) if answer.mark(f.start, f.end, *_FIGURE_MARKS) >= _MARKED
    ]
    figures = [f for at, f in enumerate(figures) if not (at and _glosses(text, figures[at - 1], f))]
    things = _things(text, answer)
    if ahead and not figures:  # the year in "the 2031 edition" is its name
        mentions = tuple(m for m in mentions if not any(a <= m.start < b for (a, b), _ in things))
    dates = _deadlines(mentions, answer, said_on) if ahead else _marked(mentions, answer, _MARKED)
    if ahead and figures:
        # In a run of forecasts the reader may mark only one, but each has its date right after it.
        for figure, when in _dated_figures(text, mentions, said_on, figures[0].figure.unit):
            figures = sorted({*figures, figure}, key=lambda each: each.start)
            dates = sorted({*dates, when}, key=lambda each: each.start)
    marks = _Marks(text, answer, things, dates, figures[:_MOST_CLAIMS])
    if ahead and len(figures) > 1 and has("respectively", text[figures[-1].end :]):
        return [_in_turn(marks, at) for at in range(len(marks.figures))]
    anchors: list[FigureMention] | list[DateMention] = marks.figures or dates[:_MOST_CLAIMS]
    if not ahead:
        anchors = anchors[:1]
    pieces = _pieces(text, [(each.start, each.end) for each in anchors])
    return [_part(marks, piece, pieces) for piece in pieces]


def _glosses(text: str, level: FigureMention, change: FigureMention) -> bool:
    """In "£4 million, up 10%", the second figure only says the first again."""
    return pattern("step_from_a_level").match(text[level.end : change.start]) is not None


def _dated_figures(
    text: str, mentions: tuple[DateMention, ...], said_on: date | None, unit: str
) -> Iterator[tuple[FigureMention, DateMention]]:
    for figure in find_figures(text):
        for when in mentions:
            follows = 0 <= when.start - figure.end <= len(" later ") and not when.relative
            if follows and unit and figure.figure.unit == unit and _is_ahead(when, said_on):
                yield figure, when


def _marked(mentions: tuple[DateMention, ...], answer: Answer, least: float) -> list[DateMention]:
    return [each for each in mentions if answer.mark(each.start, each.end, "when") >= least]


def _deadlines(
    mentions: tuple[DateMention, ...], answer: Answer, said_on: date | None
) -> list[DateMention]:
    """Where no date is plainly marked, the last that lies ahead: too early a deadline accuses."""
    ahead = tuple(each for each in mentions if each.link != "since" and _is_ahead(each, said_on))
    firm = [m for m in _marked(ahead, answer, _BARELY) if not m.is_bare and m.link != "open"]
    latest = sorted(firm, key=lambda each: each.period.last if each.period else date.min)[-1:]
    return _marked(ahead, answer, _MARKED) or _marked(ahead, answer, _FAINTLY)[-1:] or latest


def _is_ahead(mention: DateMention, said_on: date | None) -> bool:
    return mention.period is not None and mention.period.last > (said_on or date.min)


def _things(text: str, answer: Answer) -> list[tuple[Span, float]]:
    """Each run of whole words that is marked, and how surely. Its edges may be marked faintly."""
    runs: list[list[tuple[Span, float]]] = []
    for word in _WORD.finditer(text):
        if (share := answer.mark(*word.span(), "thing")) >= _FAINTLY:
            joins = bool(runs) and word.start() - runs[-1][-1][0][1] <= 2
            runs.append([*(runs.pop() if joins else ()), (word.span(), share)])
    things = []
    for run in runs:
        while run and not stems(text[slice(*run[-1][0])]):
            run.pop()
        if telling := [share for span, share in run if stems(text[slice(*span)])]:
            things.append(((run[0][0][0], run[-1][0][1]), max(telling)))
    return [thing for thing in things if thing[1] >= _MARKED] or things


def _pieces(text: str, anchors: list[Span]) -> list[Span]:
    """The sentence, cut at a conjunction between each anchor and the next that has one."""
    edges = [0]
    for one, other in pairwise(anchors):
        joints = list(pattern("claim_joint").finditer(text, one[1], other[0]))
        if joint := next((j for j in reversed(joints) if j.group().strip(", ")), None) or (
            joints and joints[-1]
        ):
            edges += joint.span()
    edges.append(len(text))
    return list(zip(edges[::2], edges[1::2], strict=True))


def _part(marks: _Marks, piece: Span, pieces: list[Span]) -> Part:
    text, (start, end) = marks.text, piece
    figure = next((each for each in marks.figures if start <= each.start < end), None)
    dates = [each for each in marks.dates if start <= each.start < end]
    # One date may serve several figures, from the head of the sentence or from its tail.
    if not has("open_ended", text[start:end]):
        dates = dates or [d for d in marks.dates if d.start < start][-1:] or marks.dates[:1]
    when = max(dates, key=lambda d: d.period.last if d.period else date.min, default=None)
    own = [thing for thing in marks.things if start <= thing[0][0] < end]
    things = own or [t for t in marks.things if t[0][0] < start][-1:] or marks.things[:1]
    if when and not figure:  # in "A in May, and B later", the date is not B's
        things = [t for t in things if ", and " not in text[when.end : t[0][0]]]
    at = figure.start if figure else when.start if when else start
    span = max(things, key=lambda t: t[1] - _distance(t[0], at) / 400)[0] if things else (0, 0)
    thing = text[slice(*span)]
    step = without_dates(text[start:end]).strip(" ,.;")
    if start and not (own or figure) and len(stems(step)) > 1:
        thing = f"{step} ({thing})"  # a further step for the same thing
    basis = _basis(text, thing, figure, is_first=figure in marks.figures[:1])
    part = Part(text, thing, when, figure, _better(marks.answer, figure), basis)
    if len(pieces) == 1:
        return part
    later = [text[a:b] for a, b in pieces[1:]]
    if all(has("own_clause", words) for words in later):
        return replace(part, words=text[start:end], clause=piece)
    if any(first_verb(words) or has("opens_with_a_verb", words) for words in later):
        return replace(part, shares_words=True)
    stem = _stem(marks, pieces[0], has_thing=bool(own)) if start else ""
    return replace(part, words=stem + text[start:end])


def _in_turn(marks: _Marks, at: int) -> Part:
    """One claim of "A and B will be 1 and 2, respectively", where A and B are things or dates."""
    text, figure, count = marks.text, marks.figures[at], len(marks.figures)
    things = [t for span, _ in marks.things for t in re.split(",? and |, ", text[slice(*span)])]
    if len(things) == count and " " not in things[0]:  # "gross and net margins"
        things[0] = " ".join([things[0], *things[-1].split()[1:]])
    thing = things[at] if len(things) == count else " and ".join(things)
    when = marks.dates[at] if len(marks.dates) == count else next(reversed(marks.dates), None)
    basis = _basis(text, thing, figure, is_first=True)
    return Part(text, thing, when, figure, _better(marks.answer, figure), basis, shares_words=True)


def _basis(text: str, thing: str, figure: FigureMention | None, *, is_first: bool) -> str:
    """A word that qualifies one quantity is not taken to qualify the next."""
    named, given = pattern("basis").findall(thing), basis_in(text, figure) if figure else ""
    if len(named) == 1 and not has("sequential", given):
        return named[0]
    return given if named or is_first or has("sequential", given) else ""


def _distance(span: Span, at: int) -> int:
    return max(span[0] - at, at - span[1], 0)


def _better(answer: Answer, figure: FigureMention | None) -> Ends:
    """A sign of a target is heeded even if faint, as to beat one must never count as a miss."""
    if figure is None:
        return Ends.BOTH
    shares = {end: answer.mark(figure.start, figure.end, end) for end in (Ends.FLOOR, Ends.CEILING)}
    likelier = max(shares, key=shares.__getitem__)
    return likelier if shares[likelier] >= _FAINTLY else Ends.BOTH


def _stem(marks: _Marks, first: Span, *, has_thing: bool) -> str:
    """The opening words, which the later claims share with the first."""
    starts = [each.start for each in marks.figures or marks.dates]
    starts += [span[0] for span, _ in marks.things] if has_thing else []
    stem = marks.text[: min([*starts, first[1]])]
    return pattern("bound_before").sub("", stem)
