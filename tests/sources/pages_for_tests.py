"""Fictional pages around a piece of markup."""

from sources.html import read_html

OPENING = (
    "<p>The mill stands where the valley narrows, and its wheel has turned for longer than "
    "anyone in the village can remember.</p>"
)
CLOSING = (
    "<p>Sacks of flour leave the yard each morning on their way to the bakers of the nearby "
    "towns, whatever the weather may be doing.</p>"
)


def markup(body, *, head="", top="", after="", title="News from the mill", site="Orrin Mills"):
    return (
        f'<!doctype html><html lang="en"><head><title>{title} | {site}</title>'
        f'<meta property="og:site_name" content="{site}">{head}</head><body>'
        '<header><nav><a href="/">Start</a> <a href="/shop">Shop</a></nav></header>'
        f"<main><article><h1>{title}</h1>{top}{OPENING}{body}{CLOSING}</article>{after}</main>"
        "<footer><p>© 2031 Example Publisher</p></footer></body></html>"
    )


def page_with(body="", *, url="https://orrin.example/news/mill", **parts):
    return read_html(markup(body, **parts).encode(), url=url)


def middle(page):
    """The blocks between the opening and closing paragraphs, each with its text."""
    lines = [(page.text_of(block), block) for block in page.blocks]
    first = next(at for at, (text, _) in enumerate(lines) if text in OPENING)
    return lines[first + 1 : -1]


def lines_of(body, **parts):
    return [text for text, _ in middle(page_with(body, **parts))]
