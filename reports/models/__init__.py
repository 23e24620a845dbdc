from reports.models.edition import Edition
from reports.models.job import Job, Stage
from reports.models.report import Candidate, Report

__all__ = ["Candidate", "Edition", "Job", "Report", "Stage"]
