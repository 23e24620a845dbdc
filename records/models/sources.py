from django.core.validators import MaxValueValidator
from django.db import models
from simple_history.models import HistoricalRecords

from method.evidence import BEST_RATING, Proximity, Rating, SourceClass, weight_of

RATINGS = ("editorial_standards", "fact_checking", "transparency")
_OUT_OF = [MaxValueValidator(BEST_RATING)]


class Source(models.Model):
    """One entry of the registry. It covers its domain and all under it that have no entry."""

    domain = models.CharField(
        max_length=253, unique=True, help_text="Like example.org, or an ending like gov.uk."
    )
    source_class = models.CharField(
        "class",
        max_length=20,
        choices=[(each.value, each.label) for each in SourceClass],
        default=SourceClass.OTHER.value,
    )
    proximity = models.PositiveSmallIntegerField(
        choices=[(each.value, each.label) for each in Proximity],
        default=Proximity.SECONDARY.value,
        help_text="Whether it makes the record, reports on it, or sums up others' reports.",
    )
    open_method = models.BooleanField(default=False, help_text="It shows how it gets its results.")
    is_satire = models.BooleanField(
        "satire", default=False, help_text="What it says is never checked, and is no evidence."
    )
    is_anonymous = models.BooleanField(
        "anonymous", default=False, help_text="Its writers are unnamed, so it is no evidence."
    )
    editorial_standards = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=_OUT_OF
    )
    fact_checking = models.PositiveSmallIntegerField(
        "fact-checking record", null=True, blank=True, validators=_OUT_OF
    )
    transparency = models.PositiveSmallIntegerField(null=True, blank=True, validators=_OUT_OF)
    note = models.TextField(blank=True, help_text="Your grounds, for other staff.")
    by_staff = models.BooleanField(
        "edited by staff", default=False, editable=False, help_text="No upgrade changes it then."
    )

    history = HistoricalRecords()

    class Meta:
        ordering = ["domain"]
        constraints = [
            models.CheckConstraint(
                name="source_has_all_ratings_or_none",
                condition=models.Q(**{f"{name}__isnull": True for name in RATINGS})
                | models.Q(**{f"{name}__isnull": False for name in RATINGS}),
                violation_error_message="Give all three ratings, or none.",
            )
        ]

    def __str__(self) -> str:
        return self.domain

    @property
    def rating(self) -> Rating | None:
        marks = [getattr(self, name) for name in RATINGS]
        return None if None in marks else Rating(*marks)

    @property
    def is_rated(self) -> bool:
        return self.rating is not None

    @property
    def weight(self) -> float:
        return weight_of(SourceClass(self.source_class), self.rating)

    @property
    def is_left_out(self) -> bool:
        return self.is_anonymous or self.is_satire
