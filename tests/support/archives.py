"""Tiny archives about a fictional organisation, written by the test that needs one."""

import json
from dataclasses import dataclass, field
from html import escape

NAME = "Marram Looms"
DOMAIN = "marram.example"
PAPER = "courier.example"


@dataclass
class Leaf:
    """A page of one paragraph a line, or else the `raw` bytes."""

    url: str
    published: str | None = None
    lines: list[str] = field(default_factory=list)
    title: str = "Notes from the mill"
    language: str = "en"
    raw: bytes | None = None

    def as_bytes(self):
        if self.raw is not None:
            return self.raw
        dated = f'<meta property="article:published_time" content="{self.published}">'
        body = "".join(f"<p>{escape(line)}</p>" for line in self.lines)
        return (
            f'<!doctype html><html lang="{self.language}"><head><meta charset="utf-8">'
            f"<title>{escape(self.title)}</title>{dated if self.published else ''}</head>"
            f"<body><article><h1>{escape(self.title)}</h1>{body}</article></body></html>"
        ).encode()


def write_archive(folder, leaves):
    folder.mkdir(parents=True, exist_ok=True)
    rows = []
    for number, leaf in enumerate(leaves):
        (folder / f"{number}.html").write_bytes(leaf.as_bytes())
        rows.append(json.dumps({"url": leaf.url, "file": f"{number}.html"}))
    (folder / "index.jsonl").write_text("\n".join(rows) + "\n", encoding="utf-8")
    return folder


def own(path, published, *lines, **more):
    return Leaf(f"https://{DOMAIN}/{path}", published, list(lines), **more)


def paper(path, published, *lines, **more):
    return Leaf(f"https://{PAPER}/{path}", published, list(lines), **{"title": "Trade news"} | more)


_FINDINGS = (
    "confirmed",
    "nearly confirmed",
    "refuted",
    "confirmed",
    "partly confirmed",
    "mostly refuted",
    "disputed",
    None,
)


def sample_leaves(count=8, *, domain=DOMAIN):
    """`count` pages by the subject, each with a newspaper's findings on it.

    With eight, the stand-in engine gives all six answers, a split panel, a claim with no evidence,
    several statuses, and scores for facts and promises but not for predictions.
    """
    leaves = []
    for n in range(count):
        year = 2012 + n % 10
        said = [
            f"We will open the new weaving shed at site S{n} by {year + 1}.",
            f"We wove four thousand metres of cloth in batch B{n} last season.",
            "We think that our cloth is the finest on the whole of the coast.",
        ]
        if n % 3 == 0:
            said.append(f"The price of wool in market M{n} will rise sharply by {year + 1}.")
        if n < 2:
            said.append("We will run every loom in hall H1 on wind power by 2090.")
        title = f"Our plans, part {n + 1}" if n % 2 else f"Notes from the mill, part {n + 1}"
        leaves.append(Leaf(f"https://{domain}/news/{n}", f"{year}-03-01", said, title))
        found = [
            f"Inspectors {finding} what the mill had said about {code}{n} in its notes."
            for code, turn in (("S", n), ("B", n + 3), ("M", n))
            if (finding := _FINDINGS[turn % len(_FINDINGS)])
        ]
        leaves.append(paper(f"trade/{n}", f"{year + 2}-06-01", *found))
    return leaves
