"""For commands that a test starts: the real settings, but with the stand-in engine."""

from reliability.settings import *  # noqa: F403

RELIABILITY_ENGINE = "tests.support.engine.ScriptedEngine"
RELIABILITY_NETWORK = "tests.support.network.from_environment"
RELIABILITY_STORAGE = "tests.support.storage.Unpaced"
RELIABILITY_PROBES = False
