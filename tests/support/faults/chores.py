"""What a test has done inside the site's own database. Each prints its answer as JSON."""

import json
import sys

from django.apps import apps
from django.contrib.auth.models import User
from django.core.management import call_command

from method.subjects import Profile
from reports import requests, resources
from reports.models import Edition, Job
from reports.output import edition_json
from subjects.models import Subject
from tests.support.archives import DOMAIN, NAME
from tests.support.reports import AS_OF

# These follow the clock. The next check moves on as soon as a worker has looked at a past date.
_PASSING = ("fixed_at", "found_at", "ledger_head", "next_check")


def begin(archive):
    """As `report` does, but the work is left to the workers."""
    identity = resources.open_web(archive).identity
    terms = requests.Terms(Profile(NAME, domains=(DOMAIN,)), archive, identity, AS_OF)
    revisions = resources.prepare_engine()
    requests.start_report(terms=terms, size=8, seed=1, fictional=False, revisions=revisions)


def add_subject_and_staff(item_id, password):
    User.objects.create_superuser("editor", password=password)
    subject = {"domains": [DOMAIN], "scope": "staff", "wikidata_id": item_id}
    return Subject.objects.create(name=NAME, **subject).slug


def outcome():
    """The last edition, and a count of each kind of row. It fails unless `verify` passes."""
    call_command("verify", stdout=sys.stderr)
    models = [*apps.get_app_config("claims").get_models(include_auto_created=True)]
    models += apps.get_app_config("reports").get_models(include_auto_created=True)
    rows = {model.__name__: model.objects.count() for model in models if model is not Job}
    steps = sorted(Job.objects.exclude(report=None).values_list("stage", "state"))
    text = json.dumps(edition := edition_json(Edition.objects.first()))
    for place, claim in enumerate(edition["claims"]):
        text = text.replace(claim["id"], f"claim {place}")
    return {"edition": json.loads(text, object_hook=_lasting), "rows": rows, "steps": steps}


def _lasting(fields):
    return {name: value for name, value in fields.items() if name not in _PASSING}


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
