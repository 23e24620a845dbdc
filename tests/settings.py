"""The real settings, in a home that is thrown away, so that tests never touch anyone's data."""

import atexit
import gc
import os
import shutil
import tempfile

gc.set_threshold(50_000)  # as the command does

_OURS = ("RELIABILITY_", "CELERY_", "TAVILY_", "BRAVE_", "SEARXNG_")
for _name in [name for name in os.environ if name.startswith(_OURS)]:
    if _name != "RELIABILITY_MODELS_DIR":
        del os.environ[_name]
os.environ["RELIABILITY_HOME"] = _home = tempfile.mkdtemp(prefix="reliability-tests-")
os.environ.setdefault("OMP_NUM_THREADS", "1")  # the cores are shared out among test processes
atexit.register(shutil.rmtree, _home, ignore_errors=True)

from reliability.settings import *  # noqa: E402, F403
from reliability.settings import DATABASES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, as in real use: threads and other processes can't share a database in memory.
    DATABASES["default"]["TEST"] = {"NAME": f"{_home}/tests.sqlite3"}

WHITENOISE_AUTOREFRESH = True  # or else each test's client would index every static file
RELIABILITY_PAGE_CACHE_BYTES = 0  # tests change settings, and read each answer's context
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# No test reaches the real network. With no stand-in named, a request fails before it connects.
RELIABILITY_NETWORK = "tests.support.network.from_environment"
RELIABILITY_PROBES = False
