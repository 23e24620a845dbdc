"""Small tables of countries, with invented figures."""

import hashlib
from datetime import date

from records.models import DataSet, Observation


def table(code, figures, *, dated=date(2024, 3, 1), unit="tonnes", **fields):
    """`figures` maps (country, year) to a number or a rating. It becomes the current version."""
    digest = hashlib.sha256(repr((code, figures)).encode()).hexdigest()
    fields = {"source": "owid", "name": code, "licence": "CC BY", "origin": "table.csv"} | fields
    DataSet.objects.filter(source=fields["source"], name=code).update(is_current=False)
    data_set = DataSet.objects.create(
        dated=dated, sha256=digest, rows_sha256=digest, is_current=True, **fields
    )
    indicator = data_set.indicators.create(code=code, title=f"Table of {code}", unit=unit)
    Observation.objects.bulk_create(
        Observation(
            indicator=indicator,
            country=country,
            entity=f"Land of {country}",
            year=year,
            row=row,
            **{"text" if isinstance(value, str) else "figure": str(value)},
        )
        for row, ((country, year), value) in enumerate(figures.items(), start=2)
    )
    return data_set
