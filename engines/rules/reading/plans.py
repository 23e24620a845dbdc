"""Reading a sentence about the future: when it falls due, and whether it is the subject's to do."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from engines.rules.language.clauses import (
    Deed,
    find_deed,
    first_verb,
    in_the_past,
    main_verb,
    split_clauses,
)
from engines.rules.language.dates import DateMention, firm_dates, without_dates
from engines.rules.language.lexicon import has, pattern, words
from engines.rules.language.names import (
    leans_on_earlier,
    mentions_subject,
    proper_names,
    subject_pattern,
)
from engines.rules.language.numbers import find_quantities, opens_with_amount
from engines.rules.language.sentences import Sentence
from engines.rules.language.terms import stems, stems_of
from engines.rules.reading.steps import STEPS_APART, last_step
from method.statements import Kind
from method.subjects import Profile
from sources.pages import Role

_INTRODUCING_WORDS = 3
_NEARLY_OVER = 0.1
_NOTED_DATE = re.compile(r" \(by [^()]+\)\.$")
_MOST_OF_A_YEAR = timedelta(days=210)


@dataclass(frozen=True)
class Plan:
    kind: Kind
    due: date | None
    vague: bool


def read_plan(sentence: Sentence, subject: Profile, *, title: str) -> Plan | None:
    text = sentence.text
    clause = planning_clause(text, sentence.dated)
    deed = find_deed(clause)
    looks_ahead = deed is not None or has("foresees", clause) or has("timetabled", clause)
    looks_ahead |= _names_a_target(clause, sentence.dated)
    if has("running_out", clause) or (not looks_ahead and in_the_past(clause)):
        return None
    firm = looks_ahead and not (deed and has("weak_will", deed.marker))
    sure = firm or (looks_ahead and not _looks_back(clause, sentence.dated))
    due = _deadline(_from_the_plan_on(clause, deed), sentence.dated, sure=sure)
    if has("figurative", clause) and not has("first_person", clause):
        return None
    if due is None and _takes_date_from_above(sentence, deed):
        due = _inherited_deadline(sentence)
    if due is None and not (deed and _is_undertaking(deed, text, subject)):
        return None
    if due is None and deed and _is_for_the_year(sentence, deed, subject):
        due = _year_planned(title, sentence.dated)
    if not looks_ahead and not _is_timetable_entry(sentence, clause):
        return None
    if has("conditional", text) and not has("all_going_well", text):
        return None
    return Plan(_kind(clause, deed, subject), due, _is_vague(clause, deed, subject))


def may_have_a_deadline(sentence: Sentence, title: str) -> bool:
    """A quick look, in every place that `read_plan` can take one from."""
    block = sentence.block
    before = sentence.previous if has("that_day", sentence.text) else ""
    places = (sentence.text, before, block.lead_in, *block.headings)
    return any(has("date_hint", text) for text in places) or has("year_ahead", title)


def planning_clause(text: str, said_on: date | None) -> str:
    """The clause that makes the plan: the first with a date ahead, or else with a future form."""
    text = last_step(text, said_on) or text
    clauses = split_clauses(text) or [text]
    future = [clause for clause in clauses if find_deed(clause)]
    # A date from a heading is noted at the end of a restatement, but is not the last clause's.
    bare = _NOTED_DATE.sub("", text)
    if bare != text and not _deadline(bare, said_on, sure=True):
        return (*future, *clauses)[0]
    for clause in (*future, *clauses):
        if _deadline(clause, said_on, sure=True):
            # In "Launch - week of 3 May", the date's clause is no plan by itself.
            return clause if first_verb(without_dates(clause)) else text
    return future[0] if future else text


def _from_the_plan_on(clause: str, deed: Deed | None) -> str:
    """The deadline is neither in what led up to a plan, nor in what it might lead on to."""
    if deed is None:
        return clause
    sequel = pattern("sequel").search(clause, len(deed.doer) + len(deed.marker))
    return clause[len(deed.doer) if in_the_past(deed.doer) else 0 : sequel and sequel.start()]


def _deadline(text: str, said_on: date | None, *, sure: bool) -> date | None:
    """The last day of the first date ahead. Unless `sure` that the text looks ahead, only a date
    that is wholly in the future shows that it does."""
    mentions = firm_dates(text, said_on, ahead=sure)
    for mention, following in zip(mentions, (*mentions[1:], None), strict=False):
        moved_on = mention.link == "start" and following and following.link in ("to", "until")
        if not moved_on and (due := _due(mention, said_on, sure=sure)):
            # In "to testers in May and to all in June", the later reading is taken.
            between = text[mention.end : following.start] if following else ""
            then = following and has("and_then", between) and _due(following, said_on, sure=sure)
            return then if then and due < then <= due + STEPS_APART else due
    return None


def _due(mention: DateMention, said_on: date | None, *, sure: bool) -> date | None:
    period = mention.period
    if period is None or mention.link in ("open", "since"):
        return None
    due = period.first - timedelta(days=1) if mention.link == "before" else period.last
    if said_on is None:
        return due if sure else None
    return due if (due if sure else period.first) > said_on else None


def _names_a_target(clause: str, said_on: date | None) -> bool:
    """As in "our target: a 30% cut by 2035". One that is recalled or given up is no promise."""
    if not has("target", clause) or in_the_past(clause) or has("cancelled", clause):
        return False
    mentions = firm_dates(clause, said_on, ahead=False)
    return any(m.link == "by" and _due(m, said_on, sure=False) for m in mentions)


def _is_timetable_entry(sentence: Sentence, clause: str) -> bool:
    """A plan with no future form: "Launch: 3 May", or "the bridge opens on 3 May"."""
    plain = without_dates(clause)
    if verb := main_verb(plain):
        listed = sentence.block.role is Role.ITEM and clause == plain
        return listed or verb in words("delivery_verbs") | words("ending_verbs")
    if has("update_notice", sentence.text):
        return False
    return sentence.block.role is Role.ROW or clause == plain or has("entry_break", clause)


def _takes_date_from_above(sentence: Sentence, deed: Deed | None) -> bool:
    if has("someday", sentence.text) or has("afterwards", sentence.text):
        return False
    if firm_dates(sentence.text, sentence.dated, ahead=True):
        return False
    listed = sentence.block.role in (Role.ITEM, Role.ROW) and not sentence.previous
    listed = (
        listed and not opens_with_amount(sentence.text) and not _is_past_sentence(sentence.text)
    )
    firm = deed is not None and not has("weak_will", deed.marker)
    opens = deed is not None and firm and (not sentence.previous or has("first_person", deed.doer))
    return listed or opens or has("that_day", sentence.text)


def _is_past_sentence(text: str) -> bool:
    """As against a label such as "Keld bridge repainted", which can stand in a timetable."""
    verb = first_verb(text)
    return (
        verb is not None
        and in_the_past(text)
        and (text.endswith(".") or verb.group() in words("auxiliaries"))
    )


def _inherited_deadline(sentence: Sentence) -> date | None:
    """Deadlines hide in the line that opens a list, and in headings."""
    block = sentence.block
    before = (sentence.previous,) if has("that_day", sentence.text) else ()
    for above in (*before, block.lead_in, *reversed(block.headings)):
        plain = without_dates(above)
        deed = find_deed(plain)
        # A line that makes a plan of its own keeps its date. One that only introduces gives it.
        introduces = len(stems(deed.rest if deed else plain)) <= _INTRODUCING_WORDS
        sure = bool(deed or find_deed(sentence.text)) or has("plan_title", above)
        due = _deadline(above, sentence.dated, sure=sure and not _looks_back(above, sentence.dated))
        if due and (introduces or above in before):
            return due
        # A list under "it now supports:" is no plan, whatever the heading further up.
        if (
            above == block.lead_in
            and above.endswith(":")
            and not deed
            and has("as_it_stands", above)
        ):
            return None
    return None


def _is_for_the_year(sentence: Sentence, deed: Deed, subject: Profile) -> bool:
    """Whether the subject takes on a deed, with no sign that it has a time of its own."""
    text = sentence.text
    timed = has("someday", text) or has("afterwards", text) or has("awaiting", text)
    if timed or firm_dates(text, sentence.dated, ahead=True) or has("weak_will", deed.marker):
        return False
    doer = deed.doer.rsplit(", ", 1)[-1]
    is_ours = has("first_person", doer) or subject_pattern(subject).fullmatch(doer) is not None
    return is_ours and not has("as_it_stands", deed.marker) and not has("keeping", deed.verb)


def _year_planned(title: str, said_on: date | None) -> date | None:
    """The end of the year that a title such as "Our plans for 2031" names."""
    years = re.findall(r"\b(?:19|20)\d\d\b", title)
    if len(years) != 1 or said_on is None or not has("year_ahead", title):
        return None
    end = date(int(years[0]), 12, 31)
    return end if _MOST_OF_A_YEAR <= end - said_on <= 2 * _MOST_OF_A_YEAR else None


def _looks_back(text: str, said_on: date | None) -> bool:
    """In a post from the end of December, "this year's goals" are being reviewed, not set."""
    periods = [
        m.period for m in firm_dates(text, said_on, ahead=True) if m.period and m.link != "by"
    ]
    return said_on is not None and any(
        period.first <= said_on and (period.last - said_on).days < period.days * _NEARLY_OVER
        for period in periods
    )


def _is_undertaking(deed: Deed, text: str, subject: Profile) -> bool:
    """With no date, "will" mostly explains how a thing works. Keep what the subject takes on."""
    if has("reader", text) or (has("weak_will", deed.marker) and not has("someday", text)):
        return False
    return _is_ours(deed.doer, subject) or has("someday", text) or has("hedge", deed.marker)


def _is_ours(doer: str, subject: Profile) -> bool:
    return has("first_person", doer) or has("undertaker", doer) or mentions_subject(doer, subject)


def _kind(clause: str, deed: Deed | None, subject: Profile) -> Kind:
    """A promise unless the doer is plainly someone or something else."""
    doer = pattern("viewing").sub("", (deed.doer if deed else clause) + " ")
    if deed and _is_ours(doer, subject):
        return Kind.PROMISE
    if has("forecasting", clause) or has("outside", doer):
        return Kind.PREDICTION
    moves = deed and deed.verb in words("rising_verbs") | words("lowering_verbs")
    is_statistic = "%" in clause or has("per_cent", clause) or (moves and find_quantities(clause))
    if is_statistic and not has("first_person", clause) and not mentions_subject(clause, subject):
        return Kind.PREDICTION
    viewed = pattern("viewing").match(clause)
    others = proper_names(doer) and re.search(r"\b(?:plan|intend|aim)", deed.marker if deed else "")
    guessed = viewed and re.search(r"hop|expect|anticipat|believ|think", viewed.group())
    return Kind.PREDICTION if others or (guessed and proper_names(doer)) else Kind.PROMISE


def _is_vague(clause: str, deed: Deed | None, subject: Profile) -> bool:
    what = without_dates(clause)
    deed = find_deed(what) if deed else None
    what = f"{deed.doer} {deed.verb} {deed.rest}" if deed else what
    empty = stems_of("general_words") | stems_of("delivery_verbs")
    definite = [
        stem for stem in stems(subject_pattern(subject).sub("it", what)) if stem not in empty
    ]
    if deed is None and first_verb(what) is None:
        return not stems(what) or has("uncertain", what) or has("vague", what)
    if deed and has("striving", deed.marker) and deed.verb not in words("delivery_verbs"):
        return True
    if deed and find_quantities(deed.rest):
        return False
    if deed and deed.verb in words("effort_verbs") and not has("keeping_until", clause):
        return True
    if deed is None and has("foresees", what) and not (proper_names(what) or find_quantities(what)):
        return has("abstract", what)
    if deed and deed.verb in words("delivery_verbs") and leans_on_earlier(deed.doer):
        return False
    named = proper_names(subject_pattern(subject).sub("it", what)) or re.search(r"\d", what)
    return not definite or (has("vague", what) and not named)
