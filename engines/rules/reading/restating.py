"""Rewriting a sentence so that it can be understood away from its page."""

import re
from datetime import date

from engines.rules.language import verbs
from engines.rules.language.clauses import first_verb
from engines.rules.language.dates import firm_dates, without_dates
from engines.rules.language.lexicon import has, pattern, table, words
from engines.rules.language.names import proper_names, subject_pattern
from engines.rules.language.sentences import Sentence
from method.periods import spell, spell_period
from method.subjects import Profile
from sources.pages import Block, Role

_WE = re.compile(
    r"\b(?:[Ww]e|I)(?:['’](ll|re|ve|m|d))?\b(?:((?: \w+ly| also| now| still)*) ([\w'’]+))?"
)
_OUR = re.compile(r"\b(?:[Oo]ur|[Mm]y)\b")
_NOTE = re.compile(r" \[On: (.*)\]$")
_LONGEST_ANTECEDENT = 5


def restate(sentence: Sentence, subject: Profile, *, title: str, due: date | None) -> str:
    """Name the speaker, fix relative dates, and supply what "it" or a heading stood for."""
    text = _with_antecedent(pattern("opening").sub("", sentence.text), sentence.previous)
    text = _with_parent(text, sentence.block)
    leans = has("leaning", text) or has("pointing", text.rstrip(".!"))
    text = _with_name(_with_fixed_dates(text, sentence.dated, due), subject).rstrip(" .!:;,")
    if due and not any(m.period for m in firm_dates(text, sentence.dated, ahead=True)):
        text, replaced = pattern("that_day").subn(f"by {spell(due)}", text, count=1)
        text = text if replaced else f"{text} (by {spell(due)})"
    first = text.split(" ", 1)[0]
    if first.lower() in words("stop_words") or verbs.is_known(first):
        text = text[:1].upper() + text[1:]
    needs_topic = leans or first_verb(text) is None
    text += "" if re.search(r"[.!?][\"”]$", text) else "."
    return f"{text} [On: {title}]" if needs_topic and title else text


def split_topic(restatement: str) -> tuple[str, str]:
    """A restatement's sentence, and the topic that was noted after it, if any."""
    note = _NOTE.search(restatement)
    return (restatement[: note.start()], note[1]) if note else (restatement, "")


def _with_parent(text: str, block: Block) -> str:
    """The item "open to the public", under the item "Keld depot", is about the depot."""
    parent = without_dates(block.lead_in)
    is_label = 0 < len(parent.split()) <= _LONGEST_ANTECEDENT and parent[-1].isalnum()
    is_label = is_label and not block.lead_in.endswith(":")
    if block.role is Role.ITEM and is_label and not first_verb(parent) and not first_verb(text):
        return f"{parent} {text}"
    return text


def _with_antecedent(text: str, previous: str) -> str:
    pronoun = pattern("leaning").match(text)
    previous = pattern("viewing").sub("", pattern("opening").sub("", previous))
    verb = first_verb(previous)
    if not pronoun or not verb or pronoun.group().lower() not in ("it", "they"):
        return text
    thing = previous[: verb.start()].rsplit(", ", 1)[-1].strip()
    # A wrong guess would put words in the subject's mouth, so take only a short, plain name.
    plain = (
        re.fullmatch(r"(?:[Tt]he )?[\w.+/ -]+", thing) and len(thing.split()) <= _LONGEST_ANTECEDENT
    )
    inner = [
        word for word in thing.lower().split() if word in words("stop_words") and word != "the"
    ]
    if not plain or inner or not proper_names(thing):
        return text
    rest = text[pronoun.end() :]
    return thing + re.sub(r"^['’]ll", " will", rest)


def _with_fixed_dates(text: str, said_on: date | None, due: date | None) -> str:
    """Keep the words, and say beside them which days they came to."""
    for mention in reversed(firm_dates(text, said_on, ahead=due is not None)):
        period = mention.period
        if not mention.relative or period is None or (due and period.last != due):
            continue
        if period.last == due and period.days > 1:
            fixed = f"by {spell(period.last)}"
        elif (spelled := spell_period(period)).startswith(("on ", "in ")):
            fixed = spelled[3:]
        else:
            continue
        text = f"{text[: mention.end]} ({fixed}){text[mention.end :]}"
    return text


def _with_name(text: str, subject: Profile) -> str:
    """The first "we" or "our" becomes the name, unless the name has been said; later ones "it"."""
    out: list[str] = []
    at = 0
    for found in sorted([*_WE.finditer(text), *_OUR.finditer(text)], key=re.Match.start):
        if found.start() < at:
            continue
        before = text[: found.start()]
        again = bool(out) or subject_pattern(subject).match(before) is not None
        name = re.sub(r"^The ", "the ", subject.name) if before else subject.name
        if found.re is _OUR:
            put = "its" if again else name + ("’" if name.endswith("s") else "’s")
        else:
            put = ("it" if again else name) + _agreeing(found)
        out += [text[at : found.start()], put]
        at = found.end()
    return re.sub(r"\bourselves\b", "itself", "".join([*out, text[at:]]))


def _agreeing(found: re.Match[str]) -> str:
    """What follows "we", in the form that follows a name."""
    adverbs, word = found[2] or "", found[3] or ""
    if found[1]:
        spelled = table("contractions")[found[1]]
        return f" {table('agreeing').get(spelled, spelled)}{adverbs} {word}".rstrip()
    plain = word.replace("’", "'")
    if plain in table("agreeing"):
        word = table("agreeing")[plain]
    elif word and word not in words("auxiliaries") and verbs.is_plain(word):
        word = word if verbs.past(word) == word else verbs.third_person(word)
    return f"{adverbs} {word}".rstrip()
