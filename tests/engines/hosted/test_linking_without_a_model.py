from engines.hosted.config import from_environment
from engines.hosted.engine import HostedEngine
from tests.engines.cases import question


def test_promises_are_linked_with_no_model_to_call():
    engine = HostedEngine(from_environment({"RELIABILITY_MODEL": "openai/absent"}))
    first = "We will open the Keld depot in May 2021."
    second = "We will open the Keld depot in October 2021."
    later = {"on": "2021-04-02", "path": "later"}
    assert engine.same_promise(question(first), question(second, **later))
