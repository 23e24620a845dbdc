"""The covered subjects that have rows in the current lists, and what two of them have pledged."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from companies import matching
from companies.models import Match
from method.ambition import Cut, Outcome, compare
from records.models import Company, DataSet, Target
from subjects.changes import kept_until_changed
from subjects.models import Subject, SubjectQuerySet

_AT_A_TIME = 100


@dataclass(frozen=True)
class Pair:
    """Two companies' targets of one kind. `outcome` is None where they don't pair off."""

    kind: str
    scopes: str
    sides: tuple[list[Target], list[Target]]
    outcome: Outcome | None


def rows_of(subjects: SubjectQuerySet) -> dict[Subject, list[int]]:
    """Only those that have a row, with its id in each list."""
    if not (lists := matching.current_lists()):
        return {}
    subjects = subjects.covered().filter(is_person=False)
    answers, rows = matching.answers_of(subjects), defaultdict(list)
    every = list(subjects)
    for start in range(0, len(every), _AT_A_TIME):
        for each in lists:
            batch = [s for s in every[start : start + _AT_A_TIME] if s.fictional == each.fictional]
            register = matching.excerpt(each, map(matching.sought, batch), answers.values())
            for subject in batch:
                match = answers.get((subject.pk, each.source))
                if row := matching.find(matching.sought(subject), each, match, among=register).row:
                    rows[subject].append(row.pk)
    return {subject: rows[subject] for subject in every if subject in rows}


@kept_until_changed(Subject, Match, Match.offered.through, DataSet, Company)
def rows_by_subject() -> dict[int, list[int]]:
    """`rows_of` every subject, by its id, in order of name."""
    return {subject.pk: rows for subject, rows in rows_of(Subject.objects.all()).items()}


def with_records(
    subjects: Sequence[Subject], rows: dict[int, list[int]]
) -> list[tuple[Subject, list[Company]]]:
    """SBTi's row comes first, as the only one that speaks of validation."""
    wanted = Company.objects.filter(pk__in=[pk for subject in subjects for pk in rows[subject.pk]])
    companies = sorted(
        wanted.select_related("data_set").prefetch_related("targets"),
        key=lambda company: (company.data_set.source != DataSet.Publisher.SBTI, company.pk),
    )
    return [(each, [c for c in companies if c.pk in rows[each.pk]]) for each in subjects]


def cut_of(target: Target) -> Cut:
    return Cut(
        target.scopes, target.measure, target.base_year, target.target_year, target.reduction
    )


def pairs_of(first: Iterable[Company], second: Iterable[Company]) -> list[Pair]:
    """Like with like: near-term or long-term, and the same scopes."""
    pairs = []
    for kind in (Target.Kind.NEAR_TERM, Target.Kind.LONG_TERM):
        ours, theirs = _targets(first, kind), _targets(second, kind)
        for scopes in sorted({target.scopes for target in ours + theirs}, key=lambda s: (not s, s)):
            one, other = ([t for t in side if t.scopes == scopes] for side in (ours, theirs))
            outcome = None
            if len(one) == len(other) == 1:
                outcome = compare(cut_of(one[0]), cut_of(other[0]))
            elif not (one and other):
                outcome = Outcome.OTHER_SCOPES if scopes else Outcome.MISSING_FIGURES
            pairs.append(Pair(str(kind.label), scopes, (one, other), outcome))
    return pairs


def _targets(companies: Iterable[Company], kind: str) -> list[Target]:
    """From one list, as two would give the same target twice: the first that has figures."""
    lists = [[t for t in company.targets.all() if t.kind == kind] for company in companies]
    figured = [each for each in lists if any(cut_of(t).yearly is not None for t in each)]
    return next(filter(None, figured or lists), [])
