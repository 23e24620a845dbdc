from typing import Self

from django.conf import settings
from django.db import models


class DataSetQuerySet(models.QuerySet["DataSet"]):
    def current(self) -> Self:
        return self.filter(is_current=True)

    def real(self) -> Self:
        return self.filter(fictional=False)


class DataSet(models.Model):
    """One imported version. It and its rows are kept as they are, as findings cite them."""

    class Publisher(models.TextChoices):
        SBTI = "sbti", "Science Based Targets initiative"
        NET_ZERO_TRACKER = "net-zero-tracker", "Net Zero Tracker"
        OWID = "owid", "Our World in Data"
        CLIMATE_TRACE = "climate-trace", "Climate TRACE"
        CLIMATE_ACTION_TRACKER = "climate-action-tracker", "Climate Action Tracker"
        CDP = "cdp", "CDP"
        INDICATORS = "indicators", "Other indicators"

    source = models.CharField(max_length=30, choices=Publisher)
    name = models.CharField(max_length=200, help_text="Its versions share this and the source.")
    dated = models.DateField("the data's date")
    imported_at = models.DateTimeField(auto_now_add=True)
    licence = models.CharField(max_length=300)
    origin = models.CharField(max_length=2000, help_text="The address, or the file's name.")
    sha256 = models.CharField("SHA-256 of the file", max_length=64)
    rows_sha256 = models.CharField("SHA-256 of what was read", max_length=64)
    fictional = models.BooleanField(default=False)
    is_current = models.BooleanField("current", default=False)

    objects = DataSetQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="data_set_has_one_current_version",
                fields=["source", "name", "fictional"],
                condition=models.Q(is_current=True),
            )
        ]

    def __str__(self) -> str:
        return f"{self.publisher}: {self.name}, {self.dated}"

    @property
    def publisher(self) -> str:
        """Whom to credit. A sample in a real source's layout must not bear its name."""
        return "Fictional sample" if self.fictional else self.get_source_display()


class Upload(models.Model):
    """A file that staff sent through the admin, and what came of it. The file is not kept."""

    source = models.CharField(max_length=30, choices=DataSet.Publisher)
    file_name = models.CharField(max_length=255)
    size = models.PositiveIntegerField(help_text="In bytes.")
    dated = models.DateField(
        "the data's date",
        null=True,
        blank=True,
        help_text="Like 2026-03-05. By default, the latest date in the file, or else today.",
    )
    licence = models.CharField(max_length=300, blank=True, help_text="By default, the source's.")
    name = models.CharField(
        max_length=200, blank=True, help_text="Only to keep it beside a like file, not replace it."
    )
    year = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Only for a Climate TRACE ranking, which gives none."
    )
    uploaded_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    uploaded_at = models.DateTimeField(auto_now_add=True)
    outcome = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.file_name
