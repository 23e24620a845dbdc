from dataclasses import replace

import pytest

from engines.hosted.config import from_environment
from engines.hosted.engine import HostedEngine
from tests.engines.hosted.cases import Ledger
from tests.support.chat import serve_model


@pytest.fixture
def ledger():
    return Ledger()


@pytest.fixture
def pauses(monkeypatch):
    """The waits between tries, noted and not taken."""
    waits = []
    monkeypatch.setattr("engines.hosted.client.sleep", waits.append)
    return waits


@pytest.fixture
def seat(internet, ledger, pauses):
    """Makes an engine from a value for RELIABILITY_MODEL, in which BASE is the loopback server."""

    def make(model, timeout=30, **environ):
        environ["RELIABILITY_MODEL"] = model
        environ = {name: value.replace("BASE", internet.base) for name, value in environ.items()}
        config = replace(from_environment(environ), timeout=timeout)
        return HostedEngine(config).metered(ledger)

    return make


@pytest.fixture
def engine(internet, seat):
    return seat(serve_model(internet))
