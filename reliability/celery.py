"""The Celery app. A worker of your own: `celery -A reliability.celery worker`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "reliability.settings")

app = Celery("reliability", include=["reports.tasks", "reliability.timer"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()  # for every thread, the timer's included
