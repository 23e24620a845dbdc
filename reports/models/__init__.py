from reports.models.edition import Edition
from reports.models.health import Link, Service
from reports.models.job import Errand, Job, Stage
from reports.models.method_version import MethodVersion
from reports.models.model_call import LocalWork, ModelCall
from reports.models.report import Candidate, Report
from reports.models.shared import CacheEntry, Host
from reports.models.trail import Lead, Search, Visit

__all__ = [
    "CacheEntry",
    "Candidate",
    "Edition",
    "Errand",
    "Host",
    "Job",
    "Lead",
    "Link",
    "LocalWork",
    "MethodVersion",
    "ModelCall",
    "Report",
    "Search",
    "Service",
    "Stage",
    "Visit",
]
