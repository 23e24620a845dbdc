from decimal import Decimal

from django.db import models

from records.models.data_sets import DataSet


class Indicator(models.Model):
    """One quantity in one data set. sources/data/indicators.toml lists the known codes."""

    data_set = models.ForeignKey(DataSet, models.PROTECT, related_name="indicators")
    code = models.CharField(
        max_length=200, db_index=True, help_text="The same for one quantity, whatever the source."
    )
    title = models.CharField(max_length=300)
    unit = models.CharField(max_length=200, blank=True)
    heading = models.CharField(max_length=300, blank=True, help_text="As the file has it.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="indicator_once_in_a_data_set", fields=["data_set", "code"]
            )
        ]

    def __str__(self) -> str:
        return self.title


class Observation(models.Model):
    """One cell. An empty cell has no row."""

    indicator = models.ForeignKey(Indicator, models.PROTECT, related_name="observations")
    country = models.CharField(
        max_length=3, blank=True, help_text="ISO 3166 alpha-3. Blank for a region or a group."
    )
    entity = models.CharField(max_length=200, help_text="The source's name for it, or its code.")
    year = models.PositiveSmallIntegerField()
    # Text, because SQLite keeps a decimal as a float.
    figure = models.CharField(max_length=60, blank=True)
    text = models.CharField(max_length=300, blank=True, help_text="A rating, or a note.")
    row = models.PositiveIntegerField(help_text="As a spreadsheet numbers it.")

    class Meta:
        indexes = [models.Index(name="observation_by_country", fields=["country", "indicator"])]

    def __str__(self) -> str:
        return f"{self.entity}, {self.year}"

    @property
    def value(self) -> Decimal | None:
        return Decimal(self.figure) if self.figure else None
