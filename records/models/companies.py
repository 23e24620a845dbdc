from django.db import models

from records.models.data_sets import DataSet


class Company(models.Model):
    """A company as one data set has it."""

    data_set = models.ForeignKey(DataSet, models.PROTECT, related_name="companies")
    row = models.PositiveIntegerField(help_text="As a spreadsheet numbers it.")
    source_id = models.CharField("the source's id", max_length=100, blank=True)
    name = models.CharField(max_length=500)
    key = models.CharField(max_length=500, db_index=True, help_text="The name, as it is matched.")
    isin = models.CharField("ISIN", max_length=12, blank=True, db_index=True)
    lei = models.CharField("LEI", max_length=20, blank=True, db_index=True)
    country = models.CharField(max_length=200, blank=True, help_text="A name or an ISO code.")
    sector = models.CharField(max_length=300, blank=True)
    updated = models.DateField(null=True, blank=True, help_text="The source's date for this row.")

    class Meta:
        verbose_name_plural = "companies"

    def __str__(self) -> str:
        return self.name


class Target(models.Model):
    """A company may have several of a kind, for different scopes, but one net-zero at most."""

    class Kind(models.TextChoices):
        NEAR_TERM = "near_term", "Near-term"
        LONG_TERM = "long_term", "Long-term"
        NET_ZERO = "net_zero", "Net zero"

    class Measure(models.TextChoices):
        ABSOLUTE = "absolute"
        INTENSITY = "intensity"

    company = models.ForeignKey(Company, models.PROTECT, related_name="targets")
    kind = models.CharField(max_length=20, choices=Kind)
    status = models.CharField(max_length=200, blank=True, help_text="In the source's words.")
    validated = models.BooleanField(default=False, help_text="SBTi lists it as “Targets set”.")
    classification = models.CharField(max_length=200, blank=True, help_text="Such as 1.5°C.")
    scopes = models.CharField(max_length=5, blank=True, help_text="Such as 1+2. Blank if unknown.")
    base_year = models.PositiveSmallIntegerField(null=True, blank=True)
    target_year = models.PositiveSmallIntegerField(null=True, blank=True)
    reduction = models.FloatField(null=True, blank=True, help_text="Per cent of the base year's.")
    measure = models.CharField(max_length=10, choices=Measure, blank=True)
    wording = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"{self.get_kind_display()} target, {self.target_year or 'no year'}"


class Emissions(models.Model):
    company = models.ForeignKey(Company, models.PROTECT, related_name="emissions")
    row = models.PositiveIntegerField()
    year = models.PositiveSmallIntegerField()
    scope = models.PositiveSmallIntegerField(choices=[(n, f"Scope {n}") for n in (1, 2, 3)])
    tonnes = models.FloatField(help_text="Of CO₂ equivalent.")

    class Meta:
        verbose_name = verbose_name_plural = "emissions"

    def __str__(self) -> str:
        return f"Scope {self.scope}, {self.year}"
