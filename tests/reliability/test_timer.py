import pytest
from django.db import OperationalError

from reliability import timer


class Stopped(BaseException):
    pass


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("error", "level", "has_traceback"),
    [(OperationalError("gone away"), "WARNING", False), (KeyError("a slip"), "ERROR", True)],
)
def test_a_task_that_keeps_failing_is_told_of_once_and_stops_no_other(
    monkeypatch, caplog, error, level, has_traceback
):
    rounds = []

    def fail():
        raise error

    def send():
        rounds.append(1)
        if len(rounds) == 3:
            raise Stopped

    for name, value in {"tend_broker": fail, "send_due": send, "_TICK_SECONDS": 0}.items():
        monkeypatch.setattr(timer, name, value)
    monkeypatch.setattr(timer.connection, "close", lambda: None)
    with pytest.raises(Stopped):
        timer.keep_time()
    (record,) = caplog.records
    assert (record.levelname, bool(record.exc_info)) == (level, has_traceback)
    assert str(error) in record.getMessage()
