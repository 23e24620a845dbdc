"""Replying and reviewing, for tests that are about what follows from them."""

from dataclasses import replace

from django.core.management import call_command
from django.utils import timezone

from claims.models import Action, Claim
from method.answers import Verdict
from reports.jobs import run_job
from reports.models import Job
from responses.admin.terms import starting_terms
from responses.deciding import Ruling, decide, state_of

REPLY = {"ground": "new_evidence", "text": "It opened on time.", "writer": "Press office"}


def rule(claim, action, *, by, answer=None, reason="The record shows it.", **more):
    claim = Claim.objects.get(pk=claim.pk)
    if action == "void":
        terms = starting_terms(claim)
        more.setdefault("terms", replace(terms, thing=f"{terms.thing}, more fairly put"))
    more["answer"] = answer and Verdict(answer)
    return decide(claim, Ruling(Action(action), reason, by, **more), seen=state_of(claim))


def run_errands():
    """As a worker would."""
    while job := Job.objects.due(timezone.now()).filter(report=None).first():
        run_job(job.pk)


def verified(*arguments):
    """The message with which `verify` fails, or True."""
    try:
        call_command("verify", *map(str, arguments))
    except SystemExit as stop:
        return stop.code
    return True
