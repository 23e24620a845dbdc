from dataclasses import replace
from datetime import date

import pytest

from method.scope import Facts, Outcome, Post, Trait, rule_on

TODAY = date(2025, 6, 1)
PAST, FUTURE = date(2020, 1, 1), date(2029, 1, 1)
FIRM = Facts(frozenset({Trait.ORGANISATION}), articles=1, has_website=True)
PERSON = Facts(frozenset({Trait.HUMAN}), has_profession=True, articles=5, has_website=True)
OFFICE, BUSINESS = frozenset({Trait.PUBLIC_OFFICE}), frozenset({Trait.PRIVATE_POST})
POLITICS = {Trait.POLITICIAN}


@pytest.mark.parametrize(
    ("facts", "changes", "outcome", "words"),
    [
        (FIRM, {}, "covered", "public life"),
        (FIRM, {"kinds": {Trait.ORGANISATION, Trait.OUTLET, Trait.THING}}, "covered", "public"),
        (FIRM, {"kinds": {Trait.ORGANISATION, Trait.PARTY}}, "refused", "party"),
        (FIRM, {"kinds": {Trait.ORGANISATION, Trait.GOVERNING}}, "waiting", "government"),
        (FIRM, {"ended": True}, "waiting", "dissolved"),
        (FIRM, {"articles": 0}, "waiting", "Wikipedia"),
        (FIRM, {"has_website": False}, "waiting", "website"),
        (FIRM, {"kinds": {Trait.OUTLET, Trait.THING}}, "waiting", "brand"),
        (FIRM, {"kinds": {Trait.THING}}, "not_a_subject", "neither"),
        (FIRM, {"kinds": set()}, "waiting", "does not make clear"),
        (PERSON, {}, "covered", "professional role"),
        (PERSON, {"posts": (Post(BUSINESS), Post(end=PAST))}, "covered", "professional role"),
        (PERSON, {"born": date(2007, 6, 1)}, "covered", "professional role"),
        (PERSON, {"born": date(2007, 6, 2)}, "waiting", "consent"),
        (PERSON, {"occupations": POLITICS}, "refused", "politician"),
        (PERSON, {"occupations": POLITICS, "articles": 0}, "refused", "politician"),
        (PERSON, {"posts": (Post(OFFICE, PAST),)}, "refused", "in public office"),
        (PERSON, {"posts": (Post(OFFICE, PAST, FUTURE, True),)}, "refused", "in public office"),
        (PERSON, {"posts": (Post(OFFICE, end=PAST), Post(OFFICE))}, "refused", "in public office"),
        (PERSON, {"occupations": POLITICS, "posts": (Post(OFFICE, end=PAST),)}, "waiting", "ended"),
        (PERSON, {"posts": (Post(OFFICE, left=True),)}, "waiting", "ended"),
        (PERSON, {"posts": (Post(OFFICE, date(1970, 1, 1)),)}, "waiting", "ended"),
        (PERSON, {"posts": (Post(OFFICE),), "ended": True}, "waiting", "ended"),
        (PERSON, {"occupations": OFFICE}, "waiting", "ended"),
        (PERSON, {"posts": (Post(),)}, "waiting", "may be a public office"),
        (PERSON, {"party_member": True}, "waiting", "politics"),
        (PERSON, {"articles": 0}, "refused", "own consent"),
        (PERSON, {"articles": 4}, "waiting", "well known"),
        (PERSON, {"ended": True}, "waiting", "still has"),
        (PERSON, {"has_profession": False}, "waiting", "no professional role"),
        (PERSON, {"has_website": False}, "waiting", "website"),
    ],
)
def test_the_first_rule_that_applies_decides_and_says_why(facts, changes, outcome, words):
    ruling = rule_on(replace(facts, **changes), today=TODAY)
    assert ruling.outcome is Outcome(outcome)
    assert words in ruling.reason
