"""Small fictional pages, claims and passages for the engines' tests."""

from datetime import date
from html import escape

from engines.interface import Passage, Question
from engines.local.readers import STATEMENTS
from engines.local.statements import read_statements
from method.evidence import Stance
from method.subjects import Profile, Relation
from sources.html import read_html
from tests.support.readers import ScriptedReader, marked

SUBJECT = Profile("Orrery Rail", ("Orrery",), ("orrery.example",))
TODAY = date(2026, 6, 1)
DEPOT = "promise | We will open <a freight depot at Keld> [by 30 June 2022]."


def page(body, *, on="2021-03-10", host="orrery.example", title="News from the line", path="news"):
    """`body` is markup, or else one paragraph's text."""
    markup = body if body.startswith("<") else f"<p>{escape(body)}</p>"
    dated = f'<meta property="article:published_time" content="{on}">' if on else ""
    html = (
        f'<html lang="en"><head><meta charset="utf-8"><title>{title}</title>{dated}</head>'
        f"<body><main><article><h1>{title}</h1>{markup}</article></main></body></html>"
    )
    return read_html(html.encode(), url=f"https://{host}/{path}")


def statements(*lines, body="{}", **details):
    """What is found on a page whose sentences a reader marks as in `lines`. They fill `body`."""
    source = _page_of(lines, body, details)
    reader = ScriptedReader(STATEMENTS, *lines)
    return read_statements(reader, reader, source, SUBJECT, TODAY)


def question(line, body="{}", **details):
    """The one claim in a marked sentence, with its terms."""
    (said,) = statements(line, body=body, **details)
    return question_of(said, _page_of([line], body, details))


def _page_of(lines, body, details):
    return page(body.format(*(marked(line)[0] for line in lines)), **details)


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
        terms=said.terms,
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
