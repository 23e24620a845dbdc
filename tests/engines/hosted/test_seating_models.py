import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.hosted.config import from_environment

LOCAL = "openai/small@http://127.0.0.1:8080/v1"
KEYS = {"ANTHROPIC_API_KEY": "key-a", "OPENAI_API_KEY": "key-o", "GEMINI_API_KEY": "key-g"}


def seated(model, **more):
    return from_environment({"RELIABILITY_MODEL": model, **more})


def test_with_no_model_named_there_is_no_hosted_engine():
    assert from_environment({"RELIABILITY_MODEL": " ", **KEYS}) is None


@pytest.mark.parametrize(
    ("text", "name", "address"),
    [
        ("vertex_ai/big@20260101", "vertex_ai/big@20260101", ""),
        ("bedrock/maker.big-v1:0", "bedrock/maker.big-v1:0", ""),
        ("cloudflare/@cf/maker/big", "cloudflare/@cf/maker/big", ""),
        ("openai/small:8b@http://box:11434/", "openai/small:8b", "http://box:11434"),
        ("openai/maker/big@2@https://[::1]:8/v1", "openai/maker/big@2", "https://[::1]:8/v1"),
    ],
)
def test_a_name_may_hold_an_at_sign_or_a_colon(text, name, address):
    model = seated(text).reader.model
    assert (model.name, model.address) == (name, address)


def test_three_keys_seat_three_families():
    judges = seated(LOCAL, **KEYS).judges
    assert [seat.model.provider for seat in judges] == ["anthropic", "openai", "gemini"]


def test_with_one_family_the_readers_model_takes_every_seat():
    config = seated("anthropic/chosen", ANTHROPIC_API_KEY="key-a")
    assert list(config.models.values()) == ["anthropic/chosen"] * 4


def test_with_two_families_the_readers_model_takes_the_third_seat():
    config = seated("openai/chosen", OPENAI_API_KEY="key-o", GEMINI_API_KEY="key-g")
    assert [seat.model.provider for seat in config.judges] == ["openai", "gemini", "openai"]
    assert config.models["judge 3"] == "openai/chosen"


def test_with_only_judges_named_the_first_one_reads():
    config = from_environment({"RELIABILITY_JUDGES": "xai/a, openai/b,gemini/c,gemini/d,"})
    assert (config.models["reader"], config.models["judge 4"]) == ("xai/a", "gemini/d")


def test_names_are_shown_without_addresses_or_keys():
    config = seated(f"{LOCAL} | anthropic/big", RELIABILITY_SERVER_KEY="key-s", **KEYS)
    assert config.models["reader"] == "openai/small|anthropic/big"
    assert "key-" not in repr(config)
    assert "127.0.0.1" not in repr(config)


@pytest.mark.parametrize(
    ("suffix", "more", "key"),
    [
        ("", {}, ""),
        ("", {"RELIABILITY_SERVER_KEY": "key-s"}, "key-s"),
        ("#OPENAI_API_KEY", {"RELIABILITY_SERVER_KEY": "key-s"}, "key-o"),
    ],
)
def test_a_custom_address_gets_only_the_key_that_was_given_for_it(suffix, more, key):
    assert seated(LOCAL + suffix, **KEYS, **more).reader.model.key == key


@pytest.mark.parametrize(
    ("environ", "fix"),
    [
        ({"RELIABILITY_MODEL": "big"}, "provider/name"),
        ({"RELIABILITY_MODEL": "openai/a,openai/b"}, "one model"),
        ({"RELIABILITY_MODEL": "openai/a|"}, "provider/name"),
        ({"RELIABILITY_MODEL": "openai/a|openai/b|openai/c"}, "at most one"),
        ({"RELIABILITY_MODEL": "openai/a@localhost:8080/v1"}, "@http://HOST"),
        ({"RELIABILITY_MODEL": "openai/a@http://me:secret@box/v1"}, "no password"),
        ({"RELIABILITY_MODEL": "openai/a@http://box/v1#secret"}, "variable"),
        ({"RELIABILITY_MODEL": "openai/a@http://box:port/v1"}, "bad address"),
        ({"RELIABILITY_MODEL": "bedrock/a@http://box/v1"}, "can't take one"),
        ({"RELIABILITY_JUDGES": "openai/a,openai/b"}, "3 or more"),
        ({"RELIABILITY_JUDGES": "openai/a,b,openai/c"}, "Judge 2"),
        ({"RELIABILITY_MODEL": LOCAL, "RELIABILITY_JOBS_AT_ONCE": "0"}, "whole number"),
    ],
)
def test_a_bad_value_is_refused_with_the_fix(environ, fix):
    with pytest.raises(ValueError, match=fix) as refusal:
        from_environment(environ)
    assert "secret" not in str(refusal.value)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["openai/", "a", "@", "http://", ":", "1", "|", "#", "[", "/"])))
def test_any_value_is_refused_by_name_or_keeps_addresses_out_of_the_names(pieces):
    try:
        shown = seated("openai/" + "".join(pieces)).models["reader"]
    except ValueError as error:
        shown = str(error).partition(" ")[0]
        assert shown == "RELIABILITY_MODEL"
    assert "://" not in shown
