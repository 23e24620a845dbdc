"""`format-1.json` is a fictional report as the first format wrote it. It must verify for good."""

import json
from copy import deepcopy
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proof import chain
from proof.bundle import NotABundle, parse_bundle, read_bundle
from proof.verify import verify

STORED = Path(__file__).with_name("format-1.json")
SOUND = json.loads(STORED.read_text("utf-8"))
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=3,
)


def places(value, path=()):
    parts = {dict: dict.items, list: enumerate}.get(type(value), lambda _: ())(value)
    for key, part in parts:
        yield (*path, key)
        yield from places(part, (*path, key))


PLACES = list(places(SOUND))


def faults(data):
    try:
        return verify(parse_bundle(data)).faults
    except NotABundle as error:
        return [str(error)]


def holder_of(data, path):
    for key in path[:-1]:
        data = data[key]
    return data


def test_a_bundle_of_the_first_format_verifies():
    assert faults(SOUND) == []
    later = {chain.Kind.CONSTANTS, chain.Kind.ROUND}
    assert {entry["kind"] for entry in SOUND["entries"]} == set(chain.Kind) - later


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.sampled_from(PLACES), JSON, st.sampled_from(["set", "remove", "add"]))
def test_any_change_to_any_field_is_caught(path, value, how):
    data = json.loads(json.dumps(SOUND))
    holder = holder_of(data, path)
    if how == "remove":
        del holder[path[-1]]
    elif how == "set":
        holder[path[-1]] = value
    elif isinstance(holder, list):
        holder.insert(path[-1], holder[path[-1]])
    else:
        holder["extra"] = value
    assert bool(faults(data)) is (json.dumps(data) != json.dumps(SOUND))


def test_the_smallest_change_to_each_sort_of_field_is_caught():
    data, tried = deepcopy(SOUND), set()
    for path in PLACES:
        holder, key = holder_of(data, path), path[-1]
        sort = (len(path) > 2 and data["entries"][path[1]]["kind"], path[2:] or path[0])
        if sort not in tried and not isinstance(old := holder[key], dict | list):
            tried.add(sort)
            holder[key] = f"{old} " if isinstance(old, str) else (old or 0) + 1
            assert faults(data), path
            holder[key] = old


def forged(kind, change):
    """As someone would who has the database, and hashes everything anew."""
    data = deepcopy(SOUND)
    entries = [e for e in data["entries"] if e["kind"] != "stamp"]
    change(next(e for e in entries if e["kind"] == kind), entries)
    moved = {str(e["position"]): str(n) for n, e in enumerate(entries, start=1)}
    head = chain.NOTHING_BEFORE
    for position, e in enumerate(entries, start=1):
        if e["kind"] == "erasure":
            e["facts"]["erased"] = {moved[at]: names for at, names in e["facts"]["erased"].items()}
        e["seals"] |= {
            name: chain.seal(salt, e["texts"][name]) for name, salt in e["salts"].items()
        }
        digest = chain.digest(chain.Record(e["kind"], e["row"], e["facts"]), e["seals"])
        e |= {"position": position, "digest": digest, "previous": head}
        e["hash"] = head = chain.link(head, position, digest)
    return " ".join(faults(data | {"entries": entries, "head": head}))


def facts(**changed):
    return lambda entry, entries: entry["facts"].update(changed)


def blank_the_test(entry, entries):
    del entry["salts"]["true"]
    entry["texts"]["true"] = ""


def test_hashing_anew_alone_is_no_fault_which_is_why_heads_are_noted():
    assert forged("test", facts()) == ""


@pytest.mark.parametrize(
    ("kind", "change", "fault"),
    [
        ("test", facts(fixed_at="2999-01-01T00:00:00+00:00"), "before its test was fixed"),
        ("evidence", lambda e, all: all.insert(1, all.pop(all.index(e))), "before its test"),
        (
            "evidence",
            lambda e, all: e["texts"].update(quote="Other words."),
            "not in its paragraph",
        ),
        ("evidence", facts(verified=False), "no verified evidence"),
        ("claim", facts(sha256="ab" * 32), "not in the sample"),
        ("sample", lambda e, all: e["facts"]["drawn"].reverse(), "that its seed draws"),
        ("verdict", facts(answer="false"), "not what its votes give"),
        ("vote", facts(confidence="0.1"), "not what its votes give"),
        ("verdict", facts(confidence_kept="0.5"), "is not lowered as"),
        (
            "claim",
            lambda e, all: [
                c["facts"].update(agreement="0.1") for c in all if c["kind"] == "claim"
            ],
            "is not lowered as",
        ),
        (
            "vote",
            facts(names_missing="1.0", numbers_missing="1.0", unsupported="0.0", risk="0.1"),
            "not what its parts give",
        ),
        ("vote", lambda e, all: all.remove(e), "fewer than 3 votes"),
        ("review", lambda e, all: all.remove(e), "not what its votes give"),
        (
            "edition",
            lambda e, all: e["facts"]["scores"]["promise"].update(score=9),
            "promise score",
        ),
        ("edition", lambda e, all: e["facts"]["verdicts"].pop(), "list of verdicts"),
        ("edition", facts(checkable_share="0.01"), "checkable share"),
        ("test", blank_the_test, "erasures do not account"),
        ("test", lambda e, all: e["facts"].clear(), "lacks a field"),
    ],
)
def test_a_forgery_with_fresh_hashes_must_still_obey_the_method(kind, change, fault):
    assert fault in forged(kind, change)


def test_a_fact_cannot_be_left_out_of_the_draw():
    def leave_out(entry, entries):
        fact = next(e for e in entries if e["facts"].get("kind") == "factual")
        fact["facts"]["status"] = "not_sampled"

    assert "not those that were drawn" in forged("claim", leave_out)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_verifies_as_an_editor_would_save_it(tmp_path, encoding):
    text = json.dumps(SOUND, indent=4, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    (tmp_path / "b.json").write_bytes(text.encode(encoding))
    assert verify(read_bundle(tmp_path / "b.json")).faults == []


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"", "not a whole JSON file"),
        (b"[" * 100_000, "not a whole JSON file"),
        (b'{"claims": []}', "not an evidence bundle"),
        (b'{"format": "reliability-bundle/9"}', "later release"),
        (b'{"head": "a", "head": "b"}', "same field twice"),
    ],
    ids=range(5),
)
def test_a_file_that_is_no_bundle_gets_its_cause(tmp_path, raw, cause):
    (tmp_path / "b.json").write_bytes(raw)
    with pytest.raises(NotABundle, match=cause):
        read_bundle(tmp_path / "b.json")


def test_the_command_needs_no_database(installation, tmp_path):
    nowhere = {"DATABASE_URL": f"sqlite:///{tmp_path}/no/such/folder.sqlite3"}
    done = installation.run("verify", STORED, "--head", SOUND["head"], **nowhere)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "Verified."), done.stderr
    (tmp_path / "b.json").write_text(json.dumps(SOUND | {"entries": SOUND["entries"][1:]}))
    done = installation.run("verify", "b.json", **nowhere)
    assert (done.returncode, "An entry is missing" in done.stderr) == (1, True)
