from records.models.companies import Company, Emissions, Target
from records.models.data_sets import DataSet, Upload
from records.models.indicators import Indicator, Observation
from records.models.sources import RATINGS, Source

__all__ = [
    "RATINGS",
    "Company",
    "DataSet",
    "Emissions",
    "Indicator",
    "Observation",
    "Source",
    "Target",
    "Upload",
]
