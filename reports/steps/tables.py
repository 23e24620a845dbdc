"""Steps 4 to 6 for a statistic about a country: its test, its cells and its votes, all by rule."""

import re
from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from claims.models import Claim, Document, Evidence, FixedTest
from claims.models.findings import TABLE_ORIGIN
from engines.countries.reading import read_statistic
from engines.countries.statistic import Cell, Statistic
from engines.countries.voting import ballots, cells_for
from engines.countries.wording import terms_for, thing_of
from method.evidence import AGREEING, Proximity, SourceClass, Stance
from method.panel import Ballot
from method.statements import Kind
from method.subjects import Relation
from method.terms import Terms
from records.countries import names_in_tables, table_for
from records.models import Indicator, Observation
from reports.steps.quotes import verify_quote
from sources.pages import Block, Page, Role
from sources.sentences import sentences_in

_NO_FIGURE = "no figure"
_ROW = re.compile(r".* \((?P<country>[A-Z]{3})\) \| (?P<year>\d+) \| (?P<figure>[^|]+) \| .*")


def statistic_of(claim: Claim) -> Statistic | None:
    """Only a whole sentence is read, as the rest of one could deny or narrow the quoted part."""
    if claim.kind != Kind.FACTUAL:
        return None
    paragraph, document = claim.paragraph or claim.quote, claim.document
    if claim.quote.rstrip(".") not in (each.rstrip(".") for each in sentences_in(paragraph)):
        return None
    lead_ins = (b["lead_in"] for b in document.blocks if b["start"] <= claim.start < b["end"])
    around = " ".join([document.title, *claim.headings, *lead_ins, paragraph])
    return read_statistic(
        claim.quote, said_on=document.published, around=around, names=names_in_tables()
    )


def terms_by_rule(claim: Claim, as_of: date) -> Terms | None:
    """It asks only whether there is a table of that quantity, and looks at no figure."""
    statistic = statistic_of(claim)
    if statistic is None or table_for(statistic.indicator, as_of=as_of) is None:
        return None
    return terms_for(statistic, said_on=claim.document.published, as_of=as_of)


def _ruled(test: FixedTest) -> tuple[Statistic, Terms] | None:
    """None unless the test is the one that the rules write: a reviewer's is researched afresh."""
    statistic, terms = statistic_of(test.claim), test.terms
    if statistic and terms and terms.thing == thing_of(statistic) and not test.is_by_staff:
        return statistic, terms
    return None


def cells_as_evidence(test: FixedTest, *, as_of: date) -> tuple[Page, list[Evidence]] | None:
    if (ruled := _ruled(test)) is None:
        return None
    statistic, terms = ruled
    if (table := table_for(statistic.indicator, as_of=as_of)) is None:
        return None
    countries = {spot.country for spot in (statistic.spot, statistic.other) if spot}
    rows = list(table.observations.filter(country__in=countries).order_by("-row"))
    series = {
        country: {r.year: r.value for r in rows if r.country == country and r.value is not None}
        for country in countries
    }
    cells = cells_for(statistic, terms, series, as_of=as_of)
    page = _extract(table, [_line(cell, rows) for cell in cells])
    numbers = range(1, len(cells) + 1)
    side = ballots(statistic, terms, cells, dated=page.published, numbers=numbers)[0].verdict.side
    stance = AGREEING[side] if side else Stance.NO_DATA
    return page, [_evidence(table, page, row, stance) for row in page.blocks[1:]]


def votes_by_rule(test: FixedTest, evidence: Sequence[Evidence]) -> list[Ballot]:
    """From the stored cells alone, so a later import changes nothing. Empty if there is other
    evidence to weigh. After a follow-up, the cells of the last version that was read count."""
    if not all(each.origin.startswith(TABLE_ORIGIN) for each in evidence):
        return []
    if (ruled := _ruled(test)) is None:
        return []
    (statistic, terms), extract = ruled, evidence[-1].document
    cells = [_cell(row) for line in extract.text.splitlines() if (row := _ROW.fullmatch(line))]
    wanted = [spot for spot in (statistic.spot, statistic.other) if spot]
    if len(cells) < len(wanted) or any(
        cell.country != spot.country or spot.year not in (None, cell.year)
        for cell, spot in zip(cells, wanted, strict=False)
    ):
        return []
    by_quote = {each.quote: each.number for each in evidence}
    numbers = [by_quote.get(line, 0) for line in extract.text.splitlines()[1:]]
    return ballots(statistic, terms, cells, dated=extract.published, numbers=numbers)


def _cell(row: re.Match[str]) -> Cell:
    value = None if row["figure"] == _NO_FIGURE else Decimal(row["figure"])
    return Cell(row["country"], int(row["year"]), value)


def _line(cell: Cell, rows: Sequence[Observation]) -> str:
    own = [row for row in rows if row.country == cell.country and row.figure]
    start = f"{own[0].entity if own else 'Not listed'} ({cell.country}) | {cell.year}"
    if cell.value is not None:
        row = next(row for row in own if (row.year, row.value) == (cell.year, cell.value))
        return f"{start} | {row.figure} | row {row.row}"
    years = [row.year for row in own]
    note = f"its figures run from {min(years)} to {max(years)}" if years else "it has no rows"
    if cell.year in years:
        note = "that year had not ended on the report’s date"
    return f"{start} | {_NO_FIGURE} | {note}"


def _extract(table: Indicator, lines: list[str]) -> Page:
    """Its first line says which version of the data set the rows are from."""
    data_set = table.data_set
    version = (
        f"{table.title}, in {table.unit}. Version {data_set.pk}, dated {data_set.dated}, "
        f"SHA-256 {data_set.sha256}. Licence: {data_set.licence}"
    )
    lines = [" ".join(line.split()) for line in (version, *lines)]
    blocks: list[Block] = []
    start = 0
    for line in lines:
        blocks.append(Block(start, start + len(line), Role.ROW if blocks else Role.PARAGRAPH))
        start += len(line) + 1
    is_online = data_set.origin.startswith(("https://", "http://"))
    return Page(
        url=data_set.origin if is_online else f"{TABLE_ORIGIN}{data_set.source}/{table.code}",
        sha256=data_set.sha256,
        title=f"{data_set.get_source_display()}: {table.title}",
        text="\n".join(lines),
        blocks=tuple(blocks),
        published=data_set.dated,
        language="en",
    )


def _evidence(table: Indicator, page: Page, row: Block, stance: Stance) -> Evidence:
    quote = verify_quote(page.text_of(row), page, near=row.start)
    official = SourceClass.DATABASE
    return Evidence(
        document=Document(url=page.url, title=page.title, published=page.published, text=page.text),
        quote=quote.quote,
        verified=quote.verified,
        start=quote.start,
        end=quote.end,
        context=page.text_of(page.blocks[0]),
        dated=page.published,
        relation=Relation.INDEPENDENT,
        stance=stance,
        origin=f"{TABLE_ORIGIN}{table.data_set.source}",
        source_class=official,
        weight=official.weight,
        proximity=Proximity.PRIMARY.value,
    )
