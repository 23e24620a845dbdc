"""The web server and a worker, with its timer, started together and stopped together."""

import errno
import logging
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from waitress import create_server

from reliability import environment, memory
from reports.errors import ReportError
from sources.speech.recordings import LARGEST_RECORDING

_WATCH_SECONDS = 1
_SECONDS_BETWEEN_RESTARTS = 10
_SECONDS_TO_STOP = 10

_log = logging.getLogger(__name__)


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError, ValueError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise ReportError(f"Port {port} is in use. Choose another with --port.") from error
        raise ReportError(f"Can't listen on {host}, port {port}: {error}.") from error


def serve(host: str, port: int, announce: Callable[[str], None], *, worker: bool = True) -> None:
    """Returns after Ctrl-C or SIGTERM."""
    listener = listen(host, port)
    # An address that means "every interface" is not one to browse to.
    name = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, name]
    settings.RELIABILITY_HELD_ENGINES = environment.held_engines(settings.ALLOWED_HOSTS)
    if worker:  # the site itself sends no message
        memory.run_apart(_open_broker)
    server = create_server(
        get_wsgi_application(),
        sockets=[listener],
        ident="Reliability",
        max_request_body_size=2 * LARGEST_RECORDING,  # under this, the form names its own limit
        clear_untrusted_proxy_headers=False,  # RELIABILITY_PROXIES says how far to trust them
    )
    memory.settle()
    stop = threading.Event()
    keeper = threading.Thread(target=_keep_a_worker if worker else None, args=[stop], daemon=True)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        try:
            keeper.start()
            announce(f"http://{name}:{listener.getsockname()[1]}/")
            server.run()
        finally:
            stop.set()
            keeper.join(2 * _SECONDS_TO_STOP)


def _open_broker() -> None:
    from reliability.broker import open_broker  # the site has no use for Celery's libraries

    open_broker()


def _keep_a_worker(stop: threading.Event) -> None:
    worker, started = _start_worker(), time.monotonic()
    while not stop.wait(_WATCH_SECONDS):
        if worker.poll() is not None and time.monotonic() - started > _SECONDS_BETWEEN_RESTARTS:
            _log.warning("The worker ended with status %s. Starting another.", worker.returncode)
            _stop_worker(worker)
            worker, started = _start_worker(), time.monotonic()
    _stop_worker(worker)


def _start_worker() -> subprocess.Popen[bytes]:
    # In a session of its own, so that Ctrl-C reaches only us, and we stop it in good order.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "reliability.worker"],
        stdin=subprocess.PIPE,
        stdout=sys.stderr,
        start_new_session=os.name == "posix",
    )


def _stop_worker(worker: subprocess.Popen[bytes]) -> None:
    try:
        worker.communicate(timeout=_SECONDS_TO_STOP)  # closes its standard input
    except subprocess.TimeoutExpired:
        worker.kill()
        worker.wait()
