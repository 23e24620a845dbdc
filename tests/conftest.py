import gc
import os
import signal
from datetime import timedelta

import pytest
import redis
from django.db.backends.base.operations import BaseDatabaseOperations

from reports import holders, outside
from reports.methodology import keeping
from sources.net.fetcher import Fetcher
from tests.support.engine import ScriptedEngine
from tests.support.internet import Internet
from tests.support.network import LoopbackNetwork, MemoryStorage
from tests.support.processes import Installation
from tests.support.triggers import triggers_lifted

_LONGEST = ("browser", "reliability", "reports", "responses")


def pytest_sessionstart():
    # Commands that tests start get the real settings, unless the test names others.
    os.environ.pop("DJANGO_SETTINGS_MODULE", None)
    # A shell's background job ignores Ctrl-C, and those commands would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    gc.freeze()  # the modules and the tests stay to the end, so no collection need look at them


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    # The longest files go first, so that no worker is left to finish one alone.
    slow = {item.path for item in items if any(map(item.get_closest_marker, ("slow", "models")))}
    items.sort(key=lambda i: (i.path not in slow, i.path.parent.name not in _LONGEST, i.path))
    for item in items:
        if item.get_closest_marker("models"):
            item.add_marker(pytest.mark.enable_socket)


@pytest.fixture(scope="session", autouse=True)
def _flush_past_the_triggers():
    """After a test that commits, Django empties every table. The triggers would refuse."""
    flush = BaseDatabaseOperations.execute_sql_flush

    def flush_unguarded(self, statements):
        with triggers_lifted(self.connection):
            flush(self, statements)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(BaseDatabaseOperations, "execute_sql_flush", flush_unguarded)
        yield


@pytest.fixture(scope="session", autouse=True)
def _name_the_process():
    """Its name is made once, from the home, and must not come from one that a test swapped in."""
    holders.me()


@pytest.fixture(autouse=True)
def _forget_the_kept_version():
    """A process stores its method's version once, but each test's rows are thrown away."""
    keeping._keep.cache_clear()
    yield
    keeping._keep.cache_clear()


@pytest.fixture
def stand_in(db, settings, monkeypatch):
    """The stand-in engine's class, made the engine in use. Failed jobs are retried at once."""
    settings.RELIABILITY_ENGINE = "tests.support.engine.ScriptedEngine"
    monkeypatch.setattr("reports.setbacks._FIRST_BACK_OFF", timedelta())
    return ScriptedEngine


@pytest.fixture
def live(stand_in, internet, settings, monkeypatch):
    """As `stand_in`, with every outside request going, unpaced, to the `internet` stand-in."""
    monkeypatch.setenv("STAND_IN_PORT", str(internet.port))
    settings.RELIABILITY_STORAGE = "tests.support.storage.Unpaced"
    outside.fetcher.cache_clear()
    yield internet
    outside.fetcher.cache_clear()


@pytest.fixture
def installation(tmp_path):
    """Runs `reliability` in processes of its own, with a fresh home and the stand-in engine."""
    with Installation(tmp_path) as made:
        yield made


@pytest.fixture
def redis_url():
    if not (url := os.environ.get("TEST_REDIS_URL")):
        pytest.skip("It needs Redis. Set TEST_REDIS_URL to a database that the tests may empty.")
    with redis.Redis.from_url(url) as server:
        server.flushdb()
    return url


@pytest.fixture
def internet():
    with Internet() as server:
        yield server


@pytest.fixture
def storage():
    return MemoryStorage()


@pytest.fixture
def network(internet):
    return LoopbackNetwork(internet.port)


@pytest.fixture
def fetcher(storage, network):
    """The real fetcher, unpaced, with every site and service played by `internet`."""
    contact = "https://operator.example/about"
    return Fetcher(storage=storage, contact=contact, network=network, gap=0, timeout=1.0)
