"""Finding the deed in a claim's sentence: who does what, without the words around it."""

import re
from dataclasses import replace

from engines.interface import Question
from engines.rules.language import verbs
from engines.rules.language.clauses import (
    Deed,
    core_of,
    find_deed,
    first_verb,
    past_examples,
)
from engines.rules.language.dates import firm_dates, without_dates
from engines.rules.language.lexicon import has, pattern, table, words
from engines.rules.language.names import mentions_subject, subject_pattern
from engines.rules.language.terms import stems
from method.subjects import Profile


def plain(clause: str) -> str:
    text = without_dates(re.sub(r" \([^()]*\)", "", clause)).rstrip(".!")
    text = " ".join(past_examples(pattern("aside").sub("", text)).split())
    text = re.sub(r"(?<=\d)(\.\d+)\.0\b", r"\1", text)  # later pages call version 1.4.0 just 1.4
    text = pattern("as_part_of").sub(" in ", text)
    text = pattern("version_of").sub(r"\g<name> ", text)
    text = pattern("phrasal_verbs").sub(_in_one_word, text)
    return pattern("opening").sub("", text)


def _in_one_word(found: re.Match[str]) -> str:
    return table("phrasal_verbs").get(found.group().lower(), found.group())


def without_scene(deed: Deed, subject: Profile) -> Deed:
    """In "over the winter Acme also built…", the doer is Acme. A numbered setting, such as
    "in version 2.1", is part of the claim, and moves to its end."""
    doer = re.sub(rf"(?: {pattern('adverb').pattern})+$", "", deed.doer)
    doer = doer if verbs.is_describing(deed.doer.rsplit(" ", 1)[-1]) else deed.doer
    named = subject_pattern(subject).finditer(doer)
    at = next((name.start() for name in named if name.end() == len(doer)), len(doer))
    scene = pattern("scene").match(doer[:at])
    if scene is None or not doer[scene.end() :]:
        return replace(deed, doer=doer)
    setting = re.search(r"(?:[A-Z]\w* )?\d+\.[\d.]+", scene.group())
    rest = f"{deed.rest} in {setting.group()}" if setting else deed.rest
    return replace(deed, doer=doer[scene.end() :], rest=rest)


def up_to_next_plan(clause: str, question: Question) -> str:
    """In "to test it by May and ship it in June", the due date is the first deed's alone."""
    for mention in firm_dates(clause, question.said_on, ahead=True):
        second = pattern("second_deed").match(clause, mention.end)
        if second and find_deed(clause[: mention.start]) and verbs.is_plain(second["verb"]):
            return clause[: mention.end]
    return clause


def future_deed(text: str, question: Question) -> Deed:
    deed = find_deed(text)
    if deed is None:
        return _timetabled(without_view(text, question), question)
    doer = without_view(deed.doer + " ", question).strip() or deed.doer
    *earlier, doer = doer.split(", ")
    doer = re.split(r"\b(?:(?:is|means?) that|date on which) ", doer)[-1]
    if doer == "it" and has("first_person", question.quote) and not has("leaning", question.quote):
        doer = question.subject.name
    rest = deed.rest
    if earlier and (which := re.match(r"which\b ?", doer)):
        things = [found.group().strip() for found in pattern("referred_to").finditer(earlier[-1])]
        thing = pattern("act_of").sub("", max(things, key=len, default=earlier[-1]))
        doer = doer[which.end() :]
        doer, rest = (doer, f"{thing} {rest}".strip()) if doer else (thing, rest)
    # "The feature that we will add is X"
    if rest.startswith(("is ", "are ")) and mentions_subject(doer, question.subject):
        doer, rest = question.subject.name, rest.split(" ", 1)[1]
    return replace(deed, doer=doer, rest=core_of(rest))


def without_view(text: str, question: Question) -> str:
    """What is left once "Acme expects that" is taken off the front."""
    as_we = subject_pattern(question.subject).sub("it", text, count=1)
    view = pattern("viewing").match(as_we)
    return as_we[view.end() :] if view else text


def _timetabled(text: str, question: Question) -> Deed:
    """A plan with no future form: "Launch: May", "the launch is planned", "the lease ends"."""
    if " | " in text:
        text = max(text.split(" | "), key=lambda cell: len(re.findall(r"\b[^\W\d]{3,}", cell)))
    text = pattern("being_able").sub("", text)
    opening, _, rest = text.partition(" ")
    if verbs.is_plain(opening) and has("takes_object", rest):
        return Deed(question.subject.name, "", opening.lower(), core_of(rest))
    planned = pattern("timetabled").search(text)
    verb = first_verb(text)
    if planned and planned.start():
        thing = text[: planned.start()].strip(" ,").rsplit(", ", 1)[-1]
        return Deed(thing, "", "be", "released") if planned["release"] else Deed("", "", "", thing)
    if wished := re.search(rf"{pattern('expecting').pattern} (.+)", text, re.IGNORECASE):
        return Deed("", "", "", core_of(wished[1]))
    if verb and (plain := verbs.base(verb.group())):
        return Deed(text[: verb.start()].strip(), "", plain, core_of(text[verb.end() :].strip()))
    return Deed("", "", "", text.strip(" ,:–—-"))


def parts_of(deed: Deed) -> list[Deed]:
    rest = deed.rest
    second_deed = pattern("second_deed").search(rest)
    if deed.verb and second_deed and verbs.is_plain(second_deed["verb"]):
        following = replace(deed, verb=second_deed["verb"], rest=rest[second_deed.end() :])
        first_deed = replace(deed, rest=rest[: second_deed.start()])
        leans = has("pointing", following.rest.split(" ", 1)[0]) or not stems(first_deed.rest)
        return [deed] if leans else [first_deed, following]
    both = pattern("both").match(rest)
    if not both or not deed.verb:
        return [deed]
    first, second = (part for part in both.groups() if part)
    tail = pattern("shared_tail").search(second)
    first += tail.group() if tail and not has("shared_tail", first) else ""
    return [replace(deed, rest=first), replace(deed, rest=second)]


def unannounced(text: str, subject: Profile) -> str:
    """To say "Acme is proud to launch X" is to assert that Acme launched X."""
    told = pattern("telling").search(text)
    if highlight := pattern("highlight").match(text):
        return f"{subject.name} added {text[highlight.end() :]}"
    if told is None:
        return text
    if told["that"]:
        return text[told.end() :]
    verb = verbs.past(verbs.base(told["verb"]) or told["verb"])
    return f"{text[: told.start()].strip(' ,')} {verb} {text[told.end() :]}"


def past_deed(text: str, verb: re.Match[str]) -> Deed:
    doer = text[: verb.start()].strip().rsplit(", ", 1)[-1]
    group = pattern("verb_group").match(text, verb.start()) or verb
    helpers, main = text[verb.start() : group.end()].rpartition(" ")[::2]
    rest = core_of(text[group.end() :].strip())
    if main in words("auxiliaries"):
        return Deed(doer, "", verbs.base(main) or "be", rest)
    if not verbs.base(main) and helpers in ("has", "have"):
        return Deed(doer, "", "have", f"{main} {rest}")
    if (has("passive", helpers) and not main.endswith("ing")) or not verbs.base(main):
        return Deed(doer, "", "be", f"{main} {rest}".strip())
    return Deed(doer, "", verbs.base(main) or main, rest)
