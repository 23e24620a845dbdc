"""Moving the clock, and letting the timer and a worker do what they then would."""

from datetime import UTC, datetime, time, timedelta
from itertools import count

from reliability.timer import keep_up
from reports import tasks


def set_day(monkeypatch, day):
    start, ticks = datetime.combine(day, time(9), UTC), count()
    moved = type("Moved", (datetime,), {"now": lambda tz: start + timedelta(0, 0, next(ticks))})
    monkeypatch.setattr("django.utils.timezone.datetime", moved)


def on_day(monkeypatch, day, *, rounds=1):
    """The timer's messages go straight to the task that a worker would run."""
    set_day(monkeypatch, day)
    monkeypatch.setattr(tasks._run_job, "delay", tasks._run_job.run)
    monkeypatch.setattr("reliability.timer.tend_broker", lambda: None)
    for _ in range(rounds):
        keep_up(0)
