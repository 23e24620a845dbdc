from dataclasses import replace

from engines.hosted.config import from_environment
from engines.hosted.engine import HostedEngine
from tests.engines.cases import question


def promise(place, month, **details):
    """The hosted engine has no terms for a claim until its test is written."""
    line = f"promise | We will open <the {place} depot> [in {month} 2021]."
    return replace(question(line, **details), terms=None)


def test_promises_are_linked_with_no_model_to_call():
    engine = HostedEngine(from_environment({"RELIABILITY_MODEL": "openai/absent"}))
    first, later = promise("Keld", "May"), {"on": "2021-04-02", "path": "later"}
    assert engine.same_promise(first, promise("Keld", "October", **later))
    assert not engine.same_promise(first, promise("Marl", "October", **later))
