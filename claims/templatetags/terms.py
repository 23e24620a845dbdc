from django import template

from method.periods import spell, spell_period
from method.terms import Ends, Figure, Shape, Stage, Terms, Timing

register = template.Library()

_ENDS = {
    Ends.BOTH: "Too high and too low both count against it.",
    Ends.FLOOR: "More is as good.",
    Ends.CEILING: "Less is as good.",
}


@register.filter
def in_plain_words(terms: Terms) -> list[tuple[str, str]]:
    """Each of a test's terms that says anything, with its label."""
    labels = {Shape.FIGURE: "What is measured", Shape.STATE: "What is to last"}
    label = labels.get(terms.shape, "What is to happen" if terms.due else "What is said to be so")
    rows = [
        (label, terms.thing),
        ("Identified by", ", ".join(terms.names)),
        ("Its parts", "; ".join(terms.parts)),
        ("Stage", "A trial or a preview is enough." if terms.stage is Stage.TRIAL else ""),
        ("The figure", _figure(terms.figure) if terms.figure else ""),
        ("Basis", terms.basis),
        ("Measured from", terms.baseline),
        ("When", _when(terms)),
    ]
    return [(name, words[0].upper() + words[1:]) for name, words in rows if words]


def _figure(figure: Figure) -> str:
    about = " It was given as a rough figure." if figure.is_rough else ""
    return f"{figure.words}. {_ENDS[figure.ends]}{about}"


def _when(terms: Terms) -> str:
    if terms.period is None:
        return ""
    last = spell(terms.period.last)
    if terms.shape is Shape.STATE:
        return f"until {last}"
    if terms.shape is Shape.FIGURE and terms.timing is not Timing.OVER:
        return f"at any time up to {last}" if terms.timing is Timing.BY else f"on or about {last}"
    return f"by {last}" if terms.due and not terms.figure else spell_period(terms.period)
