"""A report or an analysis in a screenful of plain text."""

from collections import Counter
from collections.abc import Iterable, Iterator
from textwrap import fill

from method.answers import Verdict
from method.statements import Kind, Status
from reports.management.terminal import printable
from reports.output import Json, score_words
from sources.pages import Place

_WIDTH = 96


def summarise_report(result: Json) -> str:
    return _joined(_report(result))


def summarise_analysis(result: Json) -> str:
    return _joined(_analysis(result))


def _report(result: Json) -> Iterator[str]:
    yield from _heading(result)
    for name, score in result["scores"].items():
        label = "Overall (the weaker signal)" if name == "overall" else f"{Kind(name).label}s"
        yield f"{label}: {score_words(score)}."
        yield _indented(score["reasons"], 2)
    yield ""
    claims = result["claims"]
    share = result["checkable_share"]
    checkable = "" if share is None else f", of which {share:.0%} checkable"
    if checkable and result["depth"] == "full":
        checkable = f". In the documents whose every statement is kept, {share:.0%} are checkable"
    yield f"Statements: {len(claims)}{checkable}"
    for outcome, count in Counter(map(_outcome, claims)).most_common():
        yield f"{count:>5}  {outcome}"
    for document in result["documents"]:
        if document["error"]:
            yield f"Drawn but unreadable: {document['url']}: {document['error']}"
    yield ""
    yield from _usage(result["usage"])
    yield (
        f"Edition {result['edition']}, {result['depth']} depth, seed {result['seed']}, "
        f"method {result['method_version']}."
    )
    yield "`reliability serve` shows each claim with its test, evidence and votes."


def _analysis(result: Json) -> Iterator[str]:
    yield from _heading(result)
    for document in result["documents"]:
        yield document["url"]
        claims = [claim for claim in result["claims"] if claim["url"] == document["url"]]
        if document["error"]:
            yield _indented(f"Unreadable: {document['error']}", 2)
        elif not claims and (first := _first_with_text(result, document)) is not document:
            yield _indented(f"The same text as {first['url']}.", 2)
        elif not claims:
            yield _indented(f"No statements by {result['subject']} were found.", 2)
        elif rated := document["credibility"]:
            badge = " (limited evidence)" if rated["limited_evidence"] else ""
            yield f"  Credibility: {rated['score']} of 100{badge}."
        for claim in claims:
            yield from _claim(claim)
        yield ""
    yield from _usage(result["usage"])
    yield f"A private analysis, which changes no score. Method {result['method_version']}."


def _first_with_text(result: Json, document: Json) -> Json:
    """Two addresses can lead to one page, whose statements are listed under the first."""
    return next(other for other in result["documents"] if other["text"] == document["text"])


def _claim(claim: Json) -> Iterator[str]:
    kind = claim["kind"] and Kind(claim["kind"]).label.lower()
    parts = [kind, claim["due"] and f"due {claim['due']}"]
    if place := claim["place"]:
        mark = " of a machine transcript" if place["machine_transcript"] else ""
        parts += [f"{Place(place['page'], place['seconds'])}{mark}"]
    about = ", ".join(filter(None, (*parts, claim["speaker_assumed"] and "speaker assumed")))
    yield f"  {_outcome(claim)}" + (f" ({about})" if about else "")
    yield _indented(f'"{claim["quote"]}"', 4)
    if outcome := claim["outcome"]:
        yield _indented(outcome["summary"], 4)
    if disclosure := claim["disclosure"]:
        yield _indented(f"Climate disclosure: {disclosure['words']}", 6)
    for number, evidence in enumerate(claim["evidence"], start=1):
        mark = "" if evidence["verified"] else " (unverified)"
        yield _indented(f'[{number}] "{evidence["quote"]}"{mark} {evidence["url"]}', 6)
    for vote in claim["votes"]:
        yield _indented(
            f"{vote['judge']}: {Verdict(vote['verdict']).label}. {vote['reasoning']}", 6
        )


def _heading(result: Json) -> Iterator[str]:
    fictional = " (fictional)" if result["fictional"] else ""
    yield f"{result['subject']}{fictional}, as of {result['as_of']}"
    yield result["notice"]
    yield ""


def _usage(usage: Json) -> Iterator[str]:
    if usage["calls"]:
        unpriced = usage["unpriced_calls"] and f", and {usage['unpriced_calls']} of unknown price"
        yield (
            "Model calls: {calls}, {tokens:,} tokens, ${cost:.2f}".format(**usage)
            + f"{unpriced or ''}."
        )


def _outcome(claim: Json) -> str:
    if claim["held"] or claim["withdrawn"]:
        return "Held for review" if claim["held"] else "Withdrawn"
    return Verdict(claim["verdict"]).label if claim["verdict"] else Status(claim["status"]).label


def _indented(text: str, spaces: int) -> str:
    margin = " " * spaces
    return fill(
        text,
        _WIDTH,
        initial_indent=margin,
        subsequent_indent=margin,
        break_long_words=False,
        break_on_hyphens=False,
    )


def _joined(lines: Iterable[str]) -> str:
    return printable("\n".join(lines))
