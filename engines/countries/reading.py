"""Reading a level, a change or a comparison. Anything that a table does not measure is refused."""

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import date

from engines.countries.names import CLEARING, LANGUAGES, SHARED, TRADING, codes_by_name, plain
from engines.countries.statistic import Form, Spot, Statistic
from engines.countries.tokens import Token, tokens_of, words_of
from method.grading import Bound
from method.quotes import LONGEST_QUOTE

# The order of these terms gives a claim its form. The others only name the quantity.
_LETTERS = {
    **{"country": "C", "year": "Y", "amount": "N", "multiple": "H", "rise": "D", "fall": "D"},
    **{"more": "M", "less": "M", "than": "t", "as": "e", "against": "v", "by": "b", "to": "o"},
    **{"from": "f", "between": "w", "and": "a", "since": "s", "in": "n"},
}
_SPAN = re.compile("wYaY|fYoY")
_BASE = re.compile("(?:[sf]|[vt]n?|(?<=M)|(?<=N)e+n?)Y")
_WHEN = re.compile("[nb]?Y")
_HAS_A_YEAR = re.compile(r"\b(?:1[89]|20)\d\d\b")
_GENERATED = re.compile("generat|produ|erzeug", re.IGNORECASE)
_MOST_A_PERSON = 1000  # tonnes; no country's total is smaller

_LAND = "The claim does not say whether it counts land use, and the table does count it."
_CARBON = "“Carbon emissions” may mean all greenhouse gases, and the table has CO₂ alone."
_NAME = "More than one place has that name."
_TIMES = "“Times more” can be read in two ways."
_TRADE = "The claim may mean the electricity used there, and the table has what is generated."
_CONTEXT = "The words around the claim may give it a narrower sense than the table’s."


def read_statistic(
    sentence: str,
    *,
    said_on: date | None = None,
    around: str = "",
    names: Mapping[str, str] | None = None,
) -> Statistic | None:
    """`around` is the title, headings and paragraph. `names` adds a table's own to the known."""
    if len(sentence) > LONGEST_QUOTE or not _HAS_A_YEAR.search(sentence):
        return None
    text = plain(sentence).removesuffix(".")
    countries = {**names, **codes_by_name()} if names else codes_by_name()
    for language in LANGUAGES:
        tokens = tokens_of(text, language, countries)
        if tokens and (statistic := _read(tokens)):
            years = [token.value for token in tokens if token.tag == "year"]
            if said_on and max(years) >= said_on.year:  # an estimate or a target
                return None
            doubt = _doubt(tokens, statistic) or _doubt_around(tokens, around, language)
            is_loose = statistic.is_loose or any(token.name == "tons" for token in tokens)
            statistic = replace(statistic, may_count_land=_may_count_land(tokens, statistic))
            return replace(statistic, doubt=statistic.doubt or doubt, is_loose=is_loose)
    return None


def _read(tokens: list[Token]) -> Statistic | None:
    terms = [token for token in tokens if token.tag in _LETTERS]
    countries = [token.name for token in terms if token.tag == "country"]
    indicator = _indicator(tokens)
    timed = _without_years(terms, is_rate=indicator not in ("co2", "ghg"))
    if not (timed and indicator):
        return None
    rest, year, base = timed
    shape = re.sub("[fn]", "", _shape(rest))
    if len(countries) == 1:
        found = _of_one(indicator, shape.replace("C", ""), rest, Spot(countries[0], year), base)
    elif len(set(countries)) == len(countries) == 2 and year and not base:
        found = _of_two(indicator, shape, rest, *(Spot(each, year) for each in countries))
    else:
        return None
    return found if found and _fits_its_unit(found, tokens) else None


def _shape(terms: list[Token]) -> str:
    return "".join(_LETTERS[term.tag] for term in terms)


def _without_years(
    terms: list[Token], *, is_rate: bool
) -> tuple[list[Token], int | None, int | None] | None:
    """The other terms, the year spoken of, and the year that it is measured from."""
    rest = list(terms)

    def take(pattern: re.Pattern[str]) -> list[int]:
        if not (found := pattern.search(_shape(rest))):
            return []
        taken, rest[found.start() : found.end()] = rest[found.start() : found.end()], []
        return [int(term.value) for term in taken if term.tag == "year"]

    if span := take(_SPAN):
        return (rest, span[1], span[0]) if span[0] < span[1] else None
    base, is_by = take(_BASE), "bY" in _shape(rest)
    year = take(_WHEN)
    # "By 2020" with no year to count from may be a sum of all the years until then.
    is_summed = is_by and not is_rate
    if not base and (not year or is_summed or (is_by and re.search("[DH]", _shape(rest)))):
        return None
    if base and not year and "s" not in _shape(terms):
        return None
    if base and year and base >= year:
        return None
    return rest, year[0] if year else None, base[0] if base else None


def _of_one(
    indicator: str, shape: str, terms: list[Token], spot: Spot, base: int | None
) -> Statistic | None:
    amount, sign = _amount(terms), _sign(terms)
    said = Statistic(indicator, Form.LEVEL, spot, None, abs(amount.value), sign, amount.bound)
    if shape == "N" and not base:
        return said
    year_before = Spot(spot.country, (spot.year or 0) - 1)
    if shape == "DoN" and not base:
        return replace(said, other=year_before)
    said = replace(
        said, other=Spot(spot.country, base) if base else year_before, is_loose=not spot.year
    )
    if base and shape in ("D", "M"):
        return replace(said, form=Form.ORDER)
    if base and shape == "H":
        return replace(said, form=Form.PERCENT, sign=1 if amount.value > 0 else -1)
    # "Fell below 5%" and "rose above 2 tonnes" give a level.
    is_plain = amount.name in ("percent", "points") and amount.bound is not Bound.AT_MOST
    is_plain |= bool(base) and amount.bound in (Bound.EXACT, Bound.ABOUT)
    if shape in ("DbN", "bND") or (shape in ("DN", "ND") and is_plain) or (base and shape == "NM"):
        return replace(said, form=Form.PERCENT if amount.name == "percent" else Form.DIFFERENCE)
    return None


def _of_two(
    indicator: str, shape: str, terms: list[Token], spot: Spot, other: Spot
) -> Statistic | None:
    amount, sign = _amount(terms), _sign(terms)
    said = Statistic(indicator, Form.RATIO, spot, other, amount.value, sign, amount.bound)
    if re.fullmatch("CMt?C|MCtC", shape):
        return replace(said, form=Form.ORDER)
    if re.fullmatch("CNe*C|Ne+Ce+C", shape) and amount.name == "times":
        return said
    if re.fullmatch("CNe+C", shape) and amount.name == "percent":
        return replace(said, value=amount.value.scaleb(-2))
    if re.fullmatch("CNMt?C|NMCtC", shape):
        if amount.name == "times":
            return replace(said, doubt=_TIMES) if sign > 0 else None
        return replace(said, form=Form.PERCENT if amount.name == "percent" else Form.DIFFERENCE)
    return None


def _amount(terms: list[Token]) -> Token:
    return next((term for term in terms if term.tag in ("amount", "multiple")), Token("", ""))


def _sign(terms: list[Token]) -> int:
    return -1 if any(term.tag in ("fall", "less") for term in terms) else 1


def _indicator(tokens: list[Token]) -> str:
    tags = {token.tag for token in tokens}
    sources = [token.name for token in tokens if token.tag == "source"]
    gases = tags & {"co2", "carbon", "ghg"}
    if sources or tags & {"electricity", "share"}:
        is_mixed = gases or tags & {"emitting", "per_person", "with_land", "without_land"}
        is_share = len(sources) == 1 and not is_mixed and _is_of_all_electricity(tokens)
        return f"{sources[0]}_share" if is_share else ""
    is_ghg = gases == {"ghg"}
    if len(gases) != 1 or ("without_land" if is_ghg else "with_land") in tags:
        return ""
    if not tags & {"emitting", "making"} or {"total", "per_person"} <= tags:
        return ""
    return ("ghg" if is_ghg else "co2") + ("_per_person" if "per_person" in tags else "")


def _is_of_all_electricity(tokens: list[Token]) -> bool:
    """Not "40% of its renewable electricity", nor a country's part of the world's."""
    order = " ".join(token.tag for token in tokens if token.tag not in ("filler", "total"))
    is_part = re.search("amount of (?:its |country (?:owning )?)?source", order)
    of_the_world = "country making amount of electricity" in order
    is_whole = re.search("(?<!source )electricity|source electricity share", order)
    is_part = is_part or re.search("country owning share of source electricity", order)
    return bool(is_whole and not is_part and not of_the_world)


def _fits_its_unit(statistic: Statistic, tokens: list[Token]) -> bool:
    unit, form = _amount(tokens).name, statistic.form
    if statistic.is_share:
        # More electricity is not a larger share, and a share "up 10%" may be up ten points.
        if form in (Form.ORDER, Form.RATIO):
            return any(token.tag == "share" for token in tokens)
        return (form, unit) in ((Form.LEVEL, "percent"), (Form.DIFFERENCE, "points"))
    if form in (Form.LEVEL, Form.DIFFERENCE):
        is_small = statistic.value < _MOST_A_PERSON
        return unit in ("tonnes", "tons") and is_small == ("per_person" in statistic.indicator)
    return True


def _doubt(tokens: list[Token], statistic: Statistic) -> str:
    tags = {token.tag for token in tokens}
    doubts = {
        _LAND: statistic.indicator.startswith("ghg") and "with_land" not in tags,
        _CARBON: "carbon" in tags,
        _NAME: any(token.text.lower() in SHARED for token in tokens),
        _TRADE: statistic.is_share
        and any(token.tag == "country" and token.name in TRADING for token in tokens)
        and not any(_GENERATED.search(token.text) for token in tokens),
    }
    return next((doubt for doubt, applies in doubts.items() if applies), "")


def _may_count_land(tokens: list[Token], statistic: Statistic) -> bool:
    is_fossil = any(t.tag == "without_land" or "fossil" in t.text.lower() for t in tokens)
    is_clearing = any(token.tag == "country" and token.name in CLEARING for token in tokens)
    return statistic.indicator.startswith("co2") and is_clearing and not is_fossil


def _doubt_around(tokens: list[Token], around: str, language: str) -> str:
    """On a company's page, "emissions in Spain" may well be its own."""
    words = words_of(language)
    is_a_place = "in country" in " ".join(token.tag for token in tokens if token.tag != "filler")
    signs = words["narrowing"] + (f"|{words['first_person']}" if is_a_place else "")
    return _CONTEXT if re.search(rf"\b(?:{signs})\b", around, re.IGNORECASE) else ""
