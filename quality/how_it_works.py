"""The figures on the how-it-works page, all taken from the rules that make the reports."""

from datetime import date, timedelta
from itertools import zip_longest

from method import evidence, following, grading, panel, periods, register, sampling, scores
from method.answers import Verdict
from method.figures import QUARTERS_NEEDED, RATE_POINTS
from method.levels import Level
from method.statements import CHECKABLE, Status
from method.topics import ClaimType, Theme

_EXAMPLE_YEAR = 2023
_EXAMPLE_DUE = date(_EXAMPLE_YEAR, 6, 30)
_EXAMPLE_RECORD = (
    Verdict.TRUE,
    Verdict.TRUE,
    Verdict.TRUE,
    Verdict.MOSTLY_TRUE,
    Verdict.MOSTLY_FALSE,
    Verdict.FALSE,
    Verdict.UNRESOLVABLE,
)
_EXAMPLE_PANELS = (
    (Verdict.TRUE, Verdict.TRUE, Verdict.UNRESOLVABLE),
    (Verdict.TRUE, Verdict.MOSTLY_TRUE, Verdict.UNRESOLVABLE),
    (Verdict.FALSE, Verdict.UNRESOLVABLE, Verdict.UNRESOLVABLE),
    (Verdict.FALSE, Verdict.FALSE, Verdict.TRUE),
)


def figures() -> dict[str, object]:
    return {
        "answers": list(Verdict),
        "checkable": [status for status in Status if status in CHECKABLE],
        "uncheckable": [status for status in Status if status not in CHECKABLE],
        "depths": [
            {"name": name, "size": size, "plans": sampling.plan_places(size)}
            for name, size in sampling.DEPTHS.items()
            if name != "full"
        ],
        "full": {"size": sampling.DEPTHS["full"], "rule": register.rule_after(0)},
        "facts_per_document": sampling.FACTS_PER_DOCUMENT,
        "deadlines": _deadlines(),
        "numbers": _numbers(),
        "fewest_judges": panel.FEWEST_JUDGES,
        "panels": [{"votes": votes, "decision": _decision(votes)} for votes in _EXAMPLE_PANELS],
        "scoring": _scoring(),
        "describing": _describing(),
        "following": _following(),
        "levels": [
            {"level": level, "most_claims": above.fewest_claims - 1 if above else None}
            for level, above in zip_longest(scores.LEVELS, scores.LEVELS[1:])
        ],
    }


def _deadlines() -> dict[str, object]:
    grace = grading.last_day_of_grace(_EXAMPLE_DUE)
    days = {"On or before": _EXAMPLE_DUE, "Late, but by": grace, "From": grace + timedelta(days=1)}
    return {
        "grace_days": grading.GRACE_DAYS,
        "early": periods.months(_EXAMPLE_YEAR, *periods.EARLY_IN_YEAR).last,
        "mid": periods.months(_EXAMPLE_YEAR, *periods.MID_YEAR).last,
        "due": _EXAMPLE_DUE,
        "deliveries": [
            (words, day, grading.grade_delivery(due=_EXAMPLE_DUE, delivered=periods.day(day)))
            for words, day in days.items()
        ],
    }


def _numbers() -> dict[str, object]:
    wordings = {"An exact figure": grading.Bound.EXACT, "“About” a figure": grading.Bound.ABOUT}
    return {
        "fewest_digits": grading.FEWEST_DIGITS,
        "rate_points": RATE_POINTS,
        "quarters": QUARTERS_NEEDED,
        "tolerances": [
            (wording, [f"{share:.0%}" for share in grading.tolerance(bound)])
            for wording, bound in wordings.items()
        ],
    }


def _decision(votes: tuple[Verdict, ...]) -> panel.Decision:
    return panel.decide([panel.Ballot("", vote, 1, "") for vote in votes])


def _describing() -> dict[str, object]:
    return {
        "types": list(ClaimType),
        "themes": list(Theme),
        "classes": list(evidence.SourceClass),
        "rating_share": f"{1 - evidence.CLASS_SHARE:.0%}",
        "floor": evidence.SIMILARITY_FLOOR,
        "origins": evidence.CORROBORATING_ORIGINS,
        "weight": evidence.CORROBORATING_WEIGHT,
        "levels": list(Level),
    }


def _scoring() -> dict[str, object]:
    return {
        "fewest_claims": scores.FEWEST_CLAIMS,
        "prior_held": scores.PRIOR_HELD,
        "prior_failed": scores.PRIOR_FAILED,
        "prior": scores.PRIOR_HELD + scores.PRIOR_FAILED,
        "range_share": f"{scores.RANGE_SHARE:.0%}",
        "perfect": scores.score_of([Verdict.TRUE] * scores.FEWEST_CLAIMS),
        "record": _EXAMPLE_RECORD,
        "example": scores.score_of(_EXAMPLE_RECORD),
    }


def _following() -> dict[str, object]:
    looks = [_EXAMPLE_DUE]
    for _ in range(4):
        looks.append(following.next_look(_EXAMPLE_DUE, after=looks[-1]))
    return {
        "later_days": [(day - _EXAMPLE_DUE).days for day in looks[2:]],
        "source_days": following.SOURCE_DAYS,
        "silence": following.silence_of(_EXAMPLE_RECORD),
    }
