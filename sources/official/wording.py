"""The reductions that a target's wording commits to. What is unclear is left unknown."""

import re
from collections.abc import Iterator

from sources import wordlists
from sources.official.contents import Target

_IS = wordlists.patterns(wordlists.load(wordlists.DATA / "target_wording.toml"))
_LONGEST_SENTENCE = 2000

_Years = tuple[int | None, int | None]  # the base year and the target year


def targets_in(text: str) -> list[Target]:
    """A reduction's kind is blank unless a heading gives it."""
    found: list[Target] = []
    for kind, section in _sections(text):
        years: _Years = (None, None)
        for sentence in _IS["sentence"].split(section):
            if len(sentence) > _LONGEST_SENTENCE or not _IS["of_interest"].search(sentence):
                continue
            wording = sentence.strip(" *")
            wording = wording[:1].upper() + wording[1:]
            if _IS["net_zero"].search(sentence):
                scopes = "1+2+3" if _IS["whole_chain"].search(sentence) else ""
                base = _year("base_year", sentence)
                found.append(Target("net_zero", scopes=scopes, base_year=base, wording=wording))
            parts = _parts(sentence)
            for place, part in enumerate(parts):
                base, due = _years(parts[place:], years)
                if base or due:
                    years = base, due
                if _IS["percentage"].match(part):  # "scope 1 by 50% by 2030 and 90% by 2050"
                    part = _IS["percentage"].split(parts[place - 1])[0] + part
                    part += " intensity" * bool(_IS["intensity"].search(parts[place - 1]))
                if _IS["reduces"].search(parts[0]) and (target := _reduction(kind, part)):
                    base = base if (base or 0) < (due or 9999) else None
                    found.append(target._replace(base_year=base, target_year=due, wording=wording))
    return found


def _sections(text: str) -> Iterator[tuple[str, str]]:
    kind, start = "", 0
    for heading in _IS["heading"].finditer(text):
        yield kind, text[start : heading.start()]
        term = (heading[1] or "").lower()
        kind, start = "long_term" if term == "long" else "near_term" if term else "", heading.end()
    yield kind, text[start:]


def _parts(sentence: str) -> list[str]:
    parts, start = [], 0
    for joint in _IS["next_target"].finditer(sentence):
        if _IS["percentage"].search(sentence, start, joint.start()):
            parts.append(sentence[start : joint.start()])
            start = joint.end()
    return [*parts, sentence[start:]]


def _year(role: str, text: str) -> int | None:
    years = {year for found in _IS[role].finditer(text) for year in found.groups() if year}
    return int(years.pop()) if len(years) == 1 else None


def _years(parts: list[str], before: _Years) -> _Years:
    """Those of the first part. In "A by 50% and B by 30% by 2030", it shares those of a later."""

    def year(role: str, earlier: int | None) -> int | None:
        for part in parts:
            if part is not parts[0] and _IS["something_else"].search(part):
                break
            if _IS[role].search(part):
                return _year(role, part)
            if _IS["same_period"].search(part) or _IS[f"same_{role}"].search(part):
                return earlier
        return None

    return year("base_year", before[0]), year("target_year", before[1])


def _reduction(kind: str, part: str) -> Target | None:
    figures = list(_IS["percentage"].finditer(part))
    if len(figures) != 1 or _IS["something_else"].search(part):
        return None
    reduction = float(figures[0][1].replace(",", "."))
    named = " ".join(
        _IS["scopes"].findall(part, 0, figures[0].start()) or _IS["scopes"].findall(part)
    )
    scopes = "+".join(sorted(set(re.findall("[123]", re.sub("1 ?- ?3", "123", named)))))
    if not scopes or not 0 < reduction <= 100:
        return None
    intensity, absolute = _IS["intensity"].search(part), _IS["absolute"].search(part)
    measure = "" if intensity and absolute else "intensity" if intensity else "absolute"
    if _IS["land"].search(part) or (_IS["the_rest"].search(part) and scopes != "3"):
        scopes = ""
    return Target(kind, scopes=scopes, reduction=reduction, measure=measure)
