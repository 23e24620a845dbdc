"""For commands that a test starts: the real settings, but with the stand-in engine."""

from reliability.settings import *  # noqa: F403

RELIABILITY_ENGINE = "tests.support.engine.ScriptedEngine"
