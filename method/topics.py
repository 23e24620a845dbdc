"""What a claim is about: its type, which decides how it is checked, and its theme."""

from enum import StrEnum


class ClaimType(StrEnum):
    ATTRIBUTION = "I1"
    EVENT = "I2"
    FACTUAL_DEFINITION = "I3"
    INTERPRETATION = "I4"
    LEGAL = "I5"
    SCIENTIFIC = "I6"
    STATISTICAL = "I7"
    COMPARATIVE = "I8"
    PREDICTIVE_OR_PROMISE = "I9"
    HISTORICAL = "I10"
    CAUSAL = "I11"

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").capitalize()


class Theme(StrEnum):
    POLITICS = "D1"
    ECONOMY = "D2"
    HEALTH = "D3"
    ENVIRONMENT = "D4"
    ENERGY = "D5"
    TRANSPORT = "D6"
    COMPUTING = "D7"
    SECURITY_AND_PRIVACY = "D8"
    TELECOMS = "D9"
    SCIENCE_AND_SPACE = "D10"
    FINANCE = "D11"
    BUSINESS = "D12"
    WORK = "D13"
    EDUCATION = "D14"
    LAW_AND_JUSTICE = "D15"
    DEFENCE = "D16"
    FOOD_AND_FARMING = "D17"
    HOUSING_AND_BUILDING = "D18"
    INDUSTRY = "D19"
    RETAIL_AND_TRAVEL = "D20"
    MEDIA_AND_CULTURE = "D21"
    SPORT = "D22"
    SOCIETY = "D23"
    OTHER = "D24"

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").capitalize()
