"""Small fictional pages, claims and passages for the engines' tests."""

from datetime import date
from html import escape

from engines.rules.reading.statements import read_statements

from engines.interface import Passage, Question
from method.evidence import Stance
from method.subjects import Profile, Relation
from sources.html import read_html

SUBJECT = Profile("Orrery Rail", ("Orrery",), ("orrery.example",))
TODAY = date(2026, 6, 1)


def page(body, *, on="2021-03-10", host="orrery.example", title="News from the line", path="news"):
    """`body` is markup, or else one paragraph's text."""
    markup = body if body.startswith("<") else f"<p>{escape(body)}</p>"
    dated = f'<meta property="article:published_time" content="{on}">' if on else ""
    html = (
        f'<html lang="en"><head><meta charset="utf-8"><title>{title}</title>{dated}</head>'
        f"<body><main><article><h1>{title}</h1>{markup}</article></main></body></html>"
    )
    return read_html(html.encode(), url=f"https://{host}/{path}")


def statements(body, **details):
    return read_statements(page(body, **details), SUBJECT, as_of=TODAY)


def question(text, **details):
    source = page(text, **details)
    (said,) = read_statements(source, SUBJECT, as_of=TODAY)
    return question_of(said, source)


def question_of(said, source, subject=SUBJECT):
    return Question(
        subject,
        source.url,
        source.title,
        source.published,
        said.quote,
        said.restatement,
        said.kind,
        said.due,
        TODAY,
    )


def passage(quote, on, *, relation=Relation.INDEPENDENT, context=""):
    day = on and date.fromisoformat(on)
    return Passage(
        url="https://gazette.example/story",
        title="Local news",
        published=day,
        quote=quote,
        start=900,
        context=context,
        dated=day,
        relation=relation,
        origin="gazette.example",
        stance=Stance.NO_DATA,
    )
