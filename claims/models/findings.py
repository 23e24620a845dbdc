"""What checking a claim produces: a test, then evidence, then a verdict with its votes."""

from typing import Any, Self

from django.conf import settings
from django.db import models
from django.utils import timezone

from claims.models.append_only import AppendOnly, AppendOnlyQuerySet
from claims.models.claim import Claim
from claims.models.document import Document
from engines.interface import Passage
from method import answers
from method.criteria import criteria
from method.evidence import Proximity, SourceClass, Stance, Witness
from method.outcomes import Outcome
from method.readings import Reading
from method.signals import Grounding
from method.subjects import Relation
from method.terms import Shape, Terms
from proof.serializing import dump, load

ANSWERS = [(answer.value, answer.label) for answer in answers.Verdict]
FAILED = [answer.value for answer in answers.Verdict if answer.side is answers.Side.FAILED]
BY_STAFF = "staff"  # in the place of an engine's name
BY_TABLE = "table"  # likewise, for votes that code cast from an official table
TABLE_ORIGIN = "table:"  # how the origin of a table's cells begins, as no host name does


def held_engines() -> list[str]:
    """A table's verdicts are held wherever the local engine's are: rules can misread too."""
    engines = settings.RELIABILITY_HELD_ENGINES
    return [*engines, BY_TABLE] if "local" in engines else engines


class _FindingQuerySet(AppendOnlyQuerySet[Any]):
    """The type checker resolves a manager only from a class in the model's own module."""


class FixedTest(AppendOnly):
    """A claim's terms, and what would earn each graded answer under them.

    A voided test stays, and its replacement says why. A test from release 0.1.0 has no terms, and
    gets a successor that has them when it is next needed.
    """

    private_flag = "claim__private"

    claim = models.ForeignKey(Claim, models.CASCADE, related_name="tests")
    number = models.PositiveSmallIntegerField(default=1)
    fixed_at = models.DateTimeField(default=timezone.now)
    stored_terms = models.JSONField("terms", null=True, blank=True)
    if_true = models.TextField()
    if_mostly_true = models.TextField()
    if_mixed = models.TextField()
    if_mostly_false = models.TextField()
    if_false = models.TextField()
    supersedes = models.OneToOneField(
        "self", models.CASCADE, null=True, blank=True, related_name="superseded_by"
    )
    void_reason = models.TextField(blank=True, help_text="Why the earlier test was voided.")
    is_successor = models.BooleanField(
        default=False, help_text="The earlier test was not voided, but had no terms."
    )

    objects = _FindingQuerySet.as_manager()

    class Meta:
        ordering = ["claim_id", "number"]
        constraints = [models.UniqueConstraint(fields=["claim", "number"], name="test_once")]

    def __str__(self) -> str:
        return f"Test fixed at {self.fixed_at:%Y-%m-%d %H:%M:%S} UTC"

    @classmethod
    def of(cls, claim: Claim, terms: Terms, **fields: Any) -> Self:
        """It is not stored. The criteria are kept as worded now, whatever a later release says."""
        written = {f"if_{answer}": text for answer, text in criteria(terms).items()}
        return cls(claim=claim, stored_terms=dump(terms), **written, **fields)

    def followed_by(self, terms: Terms, **fields: Any) -> Self:
        return self.of(self.claim, terms, number=self.number + 1, supersedes=self, **fields)

    @property
    def terms(self) -> Terms | None:
        """None if it is from before tests had any, or they have been erased."""
        return load(Terms, self.stored_terms) if self.stored_terms else None

    @property
    def is_by_staff(self) -> bool:
        return self.supersedes_id is not None and not self.is_successor

    @property
    def criteria(self) -> dict[answers.Verdict, str]:
        return {answer: getattr(self, f"if_{answer}") for answer in answers.GRADED}

    @property
    def panel(self) -> "Verdict | None":
        """The latest verdict that the machine gave."""
        given = (verdict for verdict in self.verdicts.all() if verdict.engine != BY_STAFF)
        return max(given, key=_number, default=None)

    @property
    def unaided(self) -> "Verdict":
        """The latest that the machine gave with no help from staff. Labels go beside this one."""
        given = (each for each in self.verdicts.all() if each.number == 1 or each.as_of)
        return max(given, key=_number)


# What is noted of a passage and its source when it is weighed. Until then `proximity` is None.
DESCRIPTION = (
    *("source_class", "weight", "is_rated", "proximity", "open_method"),
    *("similarity", "signed_score"),
)


class Evidence(AppendOnly):
    """`number` is how the judges cite it, as in "[2]". Unverified quotes are numbered last."""

    private_flag = "test__claim__private"

    test = models.ForeignKey(FixedTest, models.CASCADE, related_name="evidence")
    number = models.PositiveSmallIntegerField()
    document = models.ForeignKey(Document, models.PROTECT, related_name="evidence")
    quote = models.TextField()
    start = models.PositiveIntegerField(null=True, blank=True)
    end = models.PositiveIntegerField(null=True, blank=True)
    verified = models.BooleanField()
    context = models.TextField(blank=True)
    dated = models.DateField(null=True, blank=True, help_text="The day that its words speak from.")
    relation = models.CharField(
        max_length=20, choices=[(r.value, r.value.capitalize()) for r in Relation]
    )
    stance = models.CharField(
        max_length=20, choices=[(s.value, s.value.replace("_", " ").capitalize()) for s in Stance]
    )
    origin = models.TextField(help_text="Shared by one publisher's pages, and by copies.")
    match = models.FloatField(
        null=True, blank=True, help_text="How closely research found it to fit the claim, 0 to 1."
    )
    source_class = models.CharField(
        max_length=20,
        choices=[(c.value, c.label) for c in SourceClass],
        default=SourceClass.OTHER.value,
    )
    weight = models.FloatField(default=SourceClass.OTHER.weight)
    is_rated = models.BooleanField(default=False, help_text="Whether staff had rated its source.")
    proximity = models.PositiveSmallIntegerField(
        null=True, blank=True, choices=[(p.value, p.label) for p in Proximity]
    )
    open_method = models.BooleanField(null=True, blank=True)
    similarity = models.FloatField(null=True, blank=True)
    signed_score = models.FloatField(
        "evidence score", null=True, blank=True, help_text="From -1, against the claim, to 1."
    )
    found_at = models.DateTimeField(default=timezone.now)

    objects = _FindingQuerySet.as_manager()

    class Meta:
        ordering = ["test_id", "number"]
        verbose_name_plural = "evidence"
        constraints = [models.UniqueConstraint(fields=["test", "number"], name="evidence_once")]

    def __str__(self) -> str:
        return f"[{self.number}] {self.origin}"

    @property
    def score(self) -> float:
        """How much it tells either way, from 0 to 1. Like `stance`, it is kept back while held."""
        return abs(self.signed_score or 0.0)

    def copy(self) -> "Evidence":
        """A row that is not stored, for another test."""
        names = (each.attname for each in self._meta.concrete_fields if not each.primary_key)
        return Evidence(**{name: getattr(self, name) for name in names})

    def as_witness(self) -> Witness:
        return Witness(self.origin, Relation(self.relation), Stance(self.stance), self.weight)

    def as_passage(self) -> Passage:
        return Passage(
            url=self.document.url,
            title=self.document.title,
            published=self.document.published,
            quote=self.quote,
            start=self.start or 0,
            context=self.context,
            dated=self.dated,
            relation=Relation(self.relation),
            origin=self.origin,
            stance=Stance(self.stance),
            match=self.match,
            score=self.signed_score,
            language=self.document.language or None,
        )


class VerdictQuerySet(AppendOnlyQuerySet["Verdict"]):
    def in_force(self) -> Self:
        standing = self.filter(superseded_by=None, test__superseded_by=None)
        return standing.exclude(test__claim__reviews__action="withdraw")

    def reviewed(self) -> Self:
        """Those that a person gave or upheld."""
        return self.filter(self._is_reviewed())

    def unreviewed(self) -> Self:
        return self.exclude(self._is_reviewed())

    def held(self) -> Self:
        """Those that the public may not see. `Standing` applies the same rule to one claim."""
        return self.filter(self._is_held())

    def shown(self) -> Self:
        return self.in_force().exclude(self._is_held())

    def _is_held(self) -> models.Q:
        return models.Q(answer__in=FAILED, engine__in=held_engines()) & ~self._is_reviewed()

    def _is_reviewed(self) -> models.Q:
        reviews = Verdict.reviews.field.model._default_manager  # its module imports this one
        upheld = reviews.filter(verdict=models.OuterRef("pk"), action="uphold")
        return models.Q(engine=BY_STAFF) | models.Q(models.Exists(upheld))


class Verdict(AppendOnly):
    private_flag = "test__claim__private"

    test = models.ForeignKey(FixedTest, models.CASCADE, related_name="verdicts")
    number = models.PositiveSmallIntegerField(default=1)
    answer = models.CharField(max_length=20, choices=ANSWERS)
    reason = models.TextField()
    stored_outcome = models.JSONField("outcome", null=True, blank=True)
    confidence = models.FloatField(null=True, blank=True)
    confidence_kept = models.FloatField(
        default=1.0, help_text="The share of it that low agreement and flagged votes leave."
    )
    on_time = models.BooleanField(null=True, blank=True, help_text="For promises only.")
    disagreement = models.BooleanField(default=False)
    needs_review = models.BooleanField(default=False)
    engine = models.CharField(max_length=100)
    method_version = models.CharField(max_length=100, blank=True)
    as_of = models.DateField(
        null=True, blank=True, help_text="For a follow-up: the day that research went up to."
    )
    decided_at = models.DateTimeField(default=timezone.now)
    supersedes = models.OneToOneField(
        "self", models.CASCADE, null=True, blank=True, related_name="superseded_by"
    )

    objects = VerdictQuerySet.as_manager()

    class Meta:
        ordering = ["test_id", "number"]
        constraints = [models.UniqueConstraint(fields=["test", "number"], name="verdict_once")]

    def __str__(self) -> str:
        return self.get_answer_display()

    @property
    def evidence(self) -> list[Evidence]:
        """What its test had when it was given."""
        is_last = all(other.number <= self.number for other in self.test.verdicts.all())
        return [e for e in self.test.evidence.all() if is_last or e.found_at <= self.decided_at]

    @property
    def told_by(self) -> "Verdict | None":
        """The one whose outcome and timeline go with it. Staff give neither, so their verdict
        has those of the panel that they last heard, and only if they found as it did."""
        if self.engine != BY_STAFF:
            return self
        heard = (v for v in self.test.verdicts.all() if v.number < self.number)
        panel = max((v for v in heard if v.engine != BY_STAFF), key=_number, default=None)
        agrees = panel and (panel.answer, panel.on_time) == (self.answer, self.on_time)
        return panel if agrees else None

    @property
    def outcome(self) -> Outcome | None:
        told = self.told_by
        return load(Outcome, told.stored_outcome) if told and told.stored_outcome else None

    @property
    def timing(self) -> bool | None:
        """`on_time`, where a reader is told it. A figure that is missed or a state that ends
        early is not late, unless staff say so."""
        terms = self.test.terms
        is_timed = terms is None or terms.shape is Shape.EVENT or self.told_by is None
        return self.on_time if is_timed else None

    @property
    def rests_on_own_word(self) -> bool:
        """Whether it is settled by the subject's own pages alone."""
        told = self.told_by
        return bool(told and told.stored_outcome and told.stored_outcome["own_word"])

    @property
    def needs_a_person(self) -> bool:
        """Whether it is of the sort that this site holds until it has been upheld."""
        return self.answer in FAILED and self.engine in held_engines()


def _number(verdict: Verdict) -> int:
    return verdict.number


# What is noted of a vote's reasons, if they were rated.
GROUNDING = ("names_missing", "numbers_missing", "unsupported", "risk")


class Vote(AppendOnly):
    private_flag = "verdict__test__claim__private"

    verdict = models.ForeignKey(Verdict, models.CASCADE, related_name="votes")
    judge = models.TextField()
    answer = models.CharField(max_length=20, choices=ANSWERS)
    confidence = models.FloatField()
    reasoning = models.TextField()
    stored_readings = models.JSONField(
        "readings", null=True, blank=True, help_text="Empty only if they have been erased."
    )
    on_time = models.BooleanField(null=True, blank=True)
    missing_context = models.BooleanField(default=False)
    names_missing = models.FloatField(null=True, blank=True)
    numbers_missing = models.FloatField(null=True, blank=True)
    unsupported = models.FloatField(null=True, blank=True)
    risk = models.FloatField("grounding risk", null=True, blank=True)

    objects = _FindingQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.judge}: {self.get_answer_display()}"

    @property
    def readings(self) -> tuple[Reading, ...]:
        return load(tuple[Reading, ...], self.stored_readings or ())

    @property
    def grounding(self) -> Grounding | None:
        parts = self.names_missing, self.numbers_missing, self.unsupported
        return None if self.risk is None else Grounding(*(part or 0.0 for part in parts))
