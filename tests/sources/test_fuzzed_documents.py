"""Set FUZZ_ROUNDS for a longer run."""

import os
import random
import re
from contextlib import suppress

import pytest

from sources.files import read_document
from sources.pdf.sheets import Run, Sheet
from sources.web import UnreadablePage
from tests.support.documents import flowed_pdf, paragraph, run, set_in, word_file

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "3"))
WORDS = [
    "we will",
    "Open the depot.",
    "2024",
    "•",
    "1.",
    "-",
    "long-",
    "\xad",
    "a)",
    "Plans:",
    "\ufffd",
    "\u200b",
    "Her son has cancer.",
    "and the rest of a fairly long line of prose",
    "Figure 1:",
    "3 May 2021",
    "– Ada Orr",
    "\u0301",
]
WRAPPERS = [
    "p",
    "r",
    "t",
    "tbl",
    "tr",
    "tc",
    "ins",
    "del",
    "sdt",
    "txbxContent",
    "pPr",
    "rPr",
    "numPr",
    "b",
    "br",
    "vMerge",
]


def check(raw):
    with suppress(UnreadablePage):
        page = read_document(raw, url="https://orrery.example/")
        assert "\n".join(map(page.text_of, page.blocks)) == page.text
        assert not re.search(r"[\x00-\x09\x0b-\x1f]", page.text)
        offsets = [offset for offset, _ in page.marks]
        assert offsets == sorted(offsets)
        assert all(offset < len(page.text) for offset in offsets)


def mutated(raw, chance):
    data = bytearray(raw)
    for _ in range(chance.randint(1, 8)):
        at = chance.randrange(8, len(data))
        data[at : at + chance.choice((1, 1, 1, 9))] = chance.choice(
            (chance.randbytes(1), b"9", b"-")
        )
    return bytes(data)


@pytest.mark.parametrize("seed", range(ROUNDS))
def test_a_damaged_file_gives_a_page_or_a_reason(seed):
    chance, text = random.Random(seed), "We will open 40<super>1</super> depots. " * 30
    check(
        mutated(
            flowed_pdf([set_in("BodyText", text)], columns=2, height=70, pageCompression=0), chance
        )
    )
    for _ in range(40):
        check(mutated(word_file(paragraph("We will open a depot."), styles=""), chance))


@pytest.mark.parametrize("seed", range(ROUNDS))
def test_any_layout_gives_a_page_or_a_reason(monkeypatch, seed):
    chance = random.Random(seed)

    def any_run():
        text = " ".join(chance.choices([*WORDS, "\x011\x02"], k=chance.randint(1, 3)))
        left, y = (
            chance.choice((60, 60, 75, 300, 420)),
            chance.choice((20, 100, 760)) + 6 * chance.randrange(12),
        )
        return Run(
            text,
            left,
            left + chance.choice((0, 20, 220)),
            y,
            chance.choice((1, 8, 10, 10, 16)),
            chance.random() < 0.2,
        )

    for _ in range(30):
        sheets = [
            Sheet(n, 842, [any_run() for _ in range(chance.randrange(30))]) for n in (1, 2, 3)
        ]
        monkeypatch.setattr("sources.pdf.read_sheets", lambda raw, sheets=sheets: sheets)
        check(b"%PDF-")


@pytest.mark.parametrize("seed", range(ROUNDS))
def test_any_word_markup_gives_a_page_or_a_reason(seed):
    chance = random.Random(seed)

    def any_markup(depth):
        if not depth or chance.random() < 0.3:
            look = chance.choice(("", "<w:b/>", '<w:vertAlign w:val="superscript"/>'))
            return paragraph(run(chance.choice(WORDS), look), chance.choice(WORDS))
        inner = "".join(any_markup(depth - 1) for _ in range(chance.randrange(4)))
        if chance.random() < 0.3:
            return f"<w:tbl><w:tr><w:tc>{inner}</w:tc><w:tc>{any_markup(0)}</w:tc></w:tr></w:tbl>"
        tag = chance.choice(WRAPPERS)
        return f"<w:{tag}>{inner}</w:{tag}>"

    for _ in range(40):
        check(word_file(any_markup(4) + any_markup(4)))
