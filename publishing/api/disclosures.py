"""The shape of a climate claim's disclosure finding."""

from datetime import date

from pydantic import BaseModel, Field

from method.disclosure import Finding, Topic


class CitedList(BaseModel):
    """One imported version of a data set."""

    publisher: str
    dated: date
    licence: str
    sha256: str
    superseded: bool = Field(description="Whether another version has been imported since.")


class ListedCompany(BaseModel):
    number: int = Field(description="The row, as a spreadsheet numbers it.")
    name: str
    country: str | None
    updated: date | None
    net_zero_status: str | None = Field(description="In the list's words.")
    net_zero_year: int | None


class YearOfEmissions(BaseModel):
    """In tonnes of CO₂ equivalent."""

    year: int
    scope_1: float | None
    scope_2: float | None
    scope_3: float | None


class ReportedEmissions(BaseModel):
    list: CitedList
    name: str
    years: tuple[YearOfEmissions, ...]


class DisclosureFinding(BaseModel):
    finding: Finding | None = Field(description="A code. Null with no list, or a doubtful match.")
    words: str = Field(description="What is known. Show readers this, and not the code.")
    made_on: date


class Disclosure(DisclosureFinding):
    """Given by rule. It says whether a target is validated, not whether it was met."""

    topic: Topic
    list: CitedList | None
    row: ListedCompany | None
    emissions: ReportedEmissions | None
    earlier: tuple[DisclosureFinding, ...] = Field(description="Those that it replaced.")
