from collections.abc import Iterable
from datetime import date
from functools import cached_property
from typing import Any, Self

from django.db import models
from django.db.models.functions import Coalesce

from claims.counting import repeats_among
from claims.models import Claim, Verdict
from claims.models.append_only import AppendOnly, AppendOnlyQuerySet
from claims.standing import Standing
from method.constants import Constants
from method.statements import Kind
from proof.releases import FIRST_RELEASE
from proof.rounds import Round
from reports.models.report import CandidateQuerySet, Report, depth_of
from subjects.models import is_covered

_HELD = {
    **dict.fromkeys(("checked", "score", "low", "high", "own_word", "silence")),
    "confidence": "none",
    "reasons": "It rests on a verdict that is held back, as no person has upheld it.",
    "held": True,
}
# One pass over an edition's verdicts then tells every kind that has a held one.
_KIND_BITS = {kind: 1 << place for place, kind in enumerate(Kind)}
# Where no engine is held, the expression is a bare NULL, which PostgreSQL sums only with a type.
_SUM_OF_BITS = "COALESCE(SUM(DISTINCT CAST(%(expressions)s AS integer)), 0)"


class Cause(models.TextChoices):
    SAMPLE = "sample", "A new sample"
    REVIEW = "review", "After a review"
    FOLLOW_UP = "follow_up", "After a follow-up"


class EditionQuerySet(AppendOnlyQuerySet["Edition"]):
    def public(self) -> Self:
        """Those that may be shown, the latest published first."""
        shown = self.filter(is_covered("report__subject__"), report__erased=False)
        return shown.select_related("report__subject")

    def current(self) -> Self:
        """For each subject, the one to show."""
        return self.public().foremost()

    def first_few(self, count: int) -> list["Edition"]:
        """The newest rows nearly always do. Left to itself, PostgreSQL would try them all."""
        newest = Edition.objects.order_by("-pk").values("pk")[: 5 * count]
        found = list(self.filter(pk__in=newest)[:count])
        return found if len(found) == count else list(self[:count])

    def foremost(self) -> Self:
        """For each subject, covered or not: of the latest date, the last to be published.

        A smaller sample never displaces a larger one of the same draw, and a correction to an
        earlier report does not bring that report back. An erased report displaces none.
        """
        larger = Edition.objects.filter(
            report__key=models.OuterRef("report__key"),
            report__seed=models.OuterRef("report__seed"),
            size__gt=models.OuterRef("size"),
        )
        best = (
            Edition.objects.filter(
                report__subject=models.OuterRef("report__subject"), report__erased=False
            )
            .exclude(models.Exists(larger))
            .order_by("-report__as_of", Coalesce("original", "pk").desc(), "-pk")
        )
        # As a bare equality, PostgreSQL would make a join of it, and work it out for every edition.
        is_best = models.When(pk=models.Subquery(best.values("pk")[:1]), then=True)
        return self.filter(models.Case(is_best, default=False))

    def with_reviews(self) -> Self:
        """Makes `notice` and `shown_scores` free of further queries."""
        members: Any = Edition.verdicts.through.objects.filter(edition=models.OuterRef("pk"))
        count = models.Func("pk", function="COUNT", output_field=models.IntegerField())
        # Each is looked up by its id. Joined, PostgreSQL would start from all the site's verdicts.
        verdict = Verdict.objects.filter(pk=models.OuterRef("verdict")).order_by()
        reviewed = members.alias(id_if_so=models.Subquery(verdict.reviewed().values("pk")))
        bits = (models.When(test__claim__kind=kind, then=bit) for kind, bit in _KIND_BITS.items())
        bit = models.Subquery(verdict.held().values(bit=models.Case(*bits)))
        return self.annotate(
            _counted=models.Subquery(members.values(n=count)),
            _reviewed=models.Subquery(reviewed.filter(id_if_so__isnull=False).values(n=count)),
            _held=models.Subquery(members.values(n=models.Func(bit, template=_SUM_OF_BITS))),
        )

    def holding(self, claim: Claim) -> Self:
        """Where the claim is published. If nowhere, it must not be shown."""
        return self.public().filter(claims=claim)


class Edition(AppendOnly):
    """What a report held when it was published. Each change to it adds another.

    `scores` has the keys "factual", "promise", "prediction" and "overall", each with
    "checked", "score", "low", "high", "confidence", "own_word" and "reasons". That of promises
    also has "silence".

    `made_by` has "method_version", "constants", "model_revisions" and "depth". An edition of
    release 0.1.0 has only the revisions.
    """

    report = models.ForeignKey(Report, models.PROTECT, related_name="editions")
    number = models.PositiveIntegerField(help_text="Counted from 1, across the subject's reports.")
    size = models.PositiveIntegerField(help_text="How many documents were asked for.")
    documents_read = models.PositiveIntegerField()
    candidates_found = models.PositiveIntegerField()
    claims = models.ManyToManyField(Claim, blank=True, related_name="editions")
    verdicts = models.ManyToManyField(Verdict, blank=True, related_name="editions")
    withdrawn = models.ManyToManyField(Claim, blank=True, related_name="withdrawn_in")
    original = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="revisions",
        help_text="For a revision: the first edition of the same sample.",
    )
    changed = models.ForeignKey(
        Claim,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="For a revision: the claim whose change brought it about.",
    )
    cause = models.CharField(max_length=20, choices=Cause, default=Cause.SAMPLE)
    followed_to = models.DateField(
        null=True, blank=True, help_text="The day of the latest follow-up whose verdict it counts."
    )
    scores = models.JSONField()
    made_by = models.JSONField(default=dict, blank=True)
    checkable_share = models.FloatField(null=True, blank=True, help_text="From 0 to 1.")
    published_at = models.DateTimeField(auto_now_add=True)

    objects = EditionQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["report", "number"], name="edition_once")]

    def __str__(self) -> str:
        return f"{self.report.name}, edition {self.number}"

    @property
    def as_of(self) -> date:
        """Nothing that was published after this day is among its machine-found evidence."""
        return self.followed_to or self.report.as_of

    @property
    def depth(self) -> str:
        return self.made_by.get("depth") or depth_of(self.size, self.constants.depths)

    @property
    def method_version(self) -> str:
        """The one that scored it. For a revision, that may be later than the report's."""
        return self.made_by.get("method_version") or self.report.method_version

    @property
    def model_revisions(self) -> dict[str, str]:
        return self.made_by.get("model_revisions", self.report.model_revisions)

    @property
    def constants(self) -> Constants:
        stored = self.made_by.get("constants")
        return Constants(stored) if stored else FIRST_RELEASE

    @cached_property
    def register(self) -> Round | None:
        """For a full edition: its rule, and the counts at which checking stopped."""
        return self.report.last_round(self.size)

    @property
    def drawn(self) -> CandidateQuerySet:
        """This edition's sample, with the unreadable pages that it passed over."""
        return self.report.candidates.drawn(self.size).with_documents()

    @property
    def notice(self) -> str:
        """How far people have checked it. This goes wherever its scores do."""
        counted, reviewed = self._reviews["_counted"], self._reviews["_reviewed"]
        engine = f"({self.report.engine} engine)"
        if not reviewed:
            return f"Machine-generated and unreviewed {engine}."
        if reviewed == counted:
            return f"Machine-generated {engine}, and every verdict reviewed by staff."
        return f"Machine-generated {engine}. Staff have reviewed {reviewed} of {counted} verdicts."

    @property
    def is_unreviewed(self) -> bool:
        return not self._reviews["_reviewed"]

    @property
    def shown_scores(self) -> dict[str, dict[str, Any]]:
        """`scores`, without those that rest on a held verdict. Show and export only these."""
        held = {kind.value for kind, bit in _KIND_BITS.items() if self._reviews["_held"] & bit}
        if any(self.scores[kind]["score"] is not None for kind in held):
            held.add("overall")
        lacking = dict.fromkeys(("own_word", "silence"))
        return {
            name: _HELD if name in held else {**lacking, **self.scores[name], "held": False}
            for name in (*map(str, Kind), "overall")
        }

    def standings(self, claims: Iterable[Claim]) -> list[Standing]:
        """Its own claims, as they stood in it."""
        verdicts = set(self.verdicts.values_list("pk", flat=True))
        withdrawn, repeats, day = self._withdrawn, self.repeats, self.report.as_of
        return [
            Standing.then(
                c, verdicts, withdrawn=c.pk in withdrawn, repeat_of=repeats.get(c.pk), as_of=day
            )
            for c in claims
        ]

    @cached_property
    def repeats(self) -> dict[int, str]:
        """For each claim that does not count in it, the public id of the one that does."""
        threaded = self.constants.threaded
        return repeats_among(self.claims.all(), withdrawn=self._withdrawn, threaded=threaded)

    @cached_property
    def _withdrawn(self) -> set[int]:
        return set(self.withdrawn.values_list("pk", flat=True))

    @cached_property
    def _reviews(self) -> dict[str, Any]:
        if hasattr(self, "_counted"):
            return vars(self)
        return vars(Edition.objects.with_reviews().get(pk=self.pk))
