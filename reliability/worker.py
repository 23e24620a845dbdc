"""The worker that `serve` starts. It lives only as long as its standard input stays open.

So it stops with `serve` however that ends, even by `kill -9`.
"""

import os
import sys
import threading
import warnings

import django
from celery.exceptions import SecurityWarning

from reliability.celery import app


def _stop_with_parent() -> None:
    from reports.jobs import release_mine  # needs Django to be set up

    while os.read(sys.stdin.fileno(), 1):
        pass
    try:
        release_mine()
    finally:
        # A model call can't be interrupted, and nothing is lost by leaving in the middle of one.
        os._exit(0)


def _main() -> None:
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    # It advises --uid to anyone who is root, as in a container. This worker runs as `serve` does.
    warnings.simplefilter("ignore", SecurityWarning)
    django.setup()
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.worker_main(["--quiet", "worker", "--loglevel=WARNING", *alone])


if __name__ == "__main__":
    _main()
