import socket
import threading
import time
from contextlib import suppress

import pytest

from sources.net.fetcher import Fetcher
from sources.services.wayback import Wayback


@pytest.fixture
def make_fetcher(storage, network):
    """Fetchers made by one test share their storage, as workers do."""

    def make(**settings):
        usual = {"storage": storage, "contact": "", "network": network, "gap": 0, "timeout": 5}
        return Fetcher(**usual | settings)

    return make


@pytest.fixture
def fetcher(make_fetcher):
    return make_fetcher()


@pytest.fixture
def wayback(fetcher):
    return Wayback(fetcher, "https://archive.example", listing_gap=0, capture_gap=0)


@pytest.fixture
def raw_server(network):
    """Sends the next connection these bytes, and then `drip` again and again."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(5)

        def answer(opening, drip):
            with suppress(OSError), listener.accept()[0] as connection:
                connection.recv(65536)
                connection.sendall(opening)
                for _ in range(1000 if drip else 0):
                    time.sleep(0.01)
                    connection.sendall(drip)

        def start(opening, drip=b""):
            network.port = listener.getsockname()[1]
            threading.Thread(target=answer, args=(opening, drip), daemon=True).start()

        yield start
