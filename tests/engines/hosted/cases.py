"""Pages, claims and a meter for the hosted engine's tests, about a fictional ferry company."""

import hashlib
from datetime import date

from engines.interface import Passage, Question
from engines.metering import BudgetSpent
from method.evidence import Stance
from method.periods import months
from method.statements import Kind
from method.subjects import Profile, Relation
from method.terms import Shape, Terms
from sources.pages import Block, Page, Role

SUBJECT = Profile("Halyard Boats", domains=("halyard.example",))
TODAY = date(2026, 1, 15)
TERMS = Terms(
    Kind.PROMISE, Shape.EVENT, "the terminal opens", date(2021, 2, 10), months(2021, 6, 6)
)
PROMISE = "We will open the Gannet Quay terminal by June 2021."


def page(*lines, url="https://halyard.example/plans", published="2021-02-10", title="News"):
    """A line is a paragraph, or a heading if it starts with "# "."""
    blocks, texts, headings, at = [], [], (), 0
    for line in lines:
        text = line.removeprefix("# ")
        if text != line:
            blocks.append(Block(at, at + len(text), Role.HEADING))
            headings = (text,)
        else:
            blocks.append(Block(at, at + len(text), Role.PARAGRAPH, headings))
        texts.append(text)
        at += len(text) + 1
    text = "\n".join(texts)
    digest = hashlib.sha256((url + text).encode()).hexdigest()
    day = published and date.fromisoformat(published)
    return Page(url, digest, title, text, tuple(blocks), day, language="en")


def question(quote=PROMISE, kind=Kind.PROMISE, due="2021-06-30", title="News"):
    due = due and date.fromisoformat(due)
    url = "https://halyard.example/plans"
    return Question(SUBJECT, url, title, date(2021, 2, 10), quote, quote, kind, due, TODAY)


def passage(quote="The Gannet Quay terminal is open.", dated="2021-06-20"):
    day = dated and date.fromisoformat(dated)
    url, origin = "https://post.example/a", "post.example"
    return Passage(
        url, "News", day, quote, 0, "", day, Relation.INDEPENDENT, origin, Stance.PARTIAL
    )


class Ledger:
    """A meter that allows `limit` calls."""

    def __init__(self, limit=1000):
        self.limit, self.begun, self.settled = limit, [], []

    def begin(self, call, *, at_most):
        if len(self.begun) >= self.limit:
            raise BudgetSpent("The limit was reached.")
        self.begun.append((call, at_most))
        return lambda outcome, usage, seconds: self.settled.append((call, outcome, usage))

    @property
    def outcomes(self):
        return [outcome for _, outcome, _ in self.settled]
