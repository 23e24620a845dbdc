from base64 import b64decode

import pytest

from claims.models import Evidence, LedgerEntry
from proof.stamps import request_for
from reports.errors import ReportError
from tests.support.archives import sample_leaves
from tests.support.authority import Authority
from tests.support.internet import Reply
from tests.support.reports import publish
from tests.support.reviewing import rule, run_errands, verified


@pytest.fixture
def authority(live, settings, tmp_path):
    made = Authority(tmp_path)
    live.serve("/tsr", made.answer)
    settings.RELIABILITY_TSA_URL, settings.RELIABILITY_TSA_ROOTS = f"{live.base}/tsr", made.root
    return made


def test_tests_are_stamped_before_research_and_openssl_agrees(
    authority, tmp_path, admin_user, capsys
):
    edition = publish(tmp_path / "web", sample_leaves(2))
    rule(edition.claims.first(), "void", by=admin_user)
    run_errands()
    kinds = " ".join(LedgerEntry.objects.values_list("kind", flat=True))
    assert kinds.count("test stamp evidence") == 1
    assert "test review edition stamp evidence" in kinds
    assert verified() is True
    assert "7 of 7 tests were stamped before research.\n" in capsys.readouterr().out

    facts = LedgerEntry.objects.filter(kind="stamp").first().facts
    (tmp_path / "head").write_text(LedgerEntry.objects.get(position=facts["covers"]).hash)
    (tmp_path / "reply.tsr").write_bytes(b64decode(facts["reply"]))
    assert b"OK" in authority.run("ts -verify -data head -in reply.tsr -CAfile root.pem")

    (tmp_path / "other").mkdir()
    assert "not signed under" in verified("--trust", Authority(tmp_path / "other").root)


def test_with_no_roots_verify_says_that_the_signer_was_not_checked(
    authority, tmp_path, settings, capsys
):
    settings.RELIABILITY_TSA_ROOTS = None
    publish(tmp_path / "web", sample_leaves(1))
    assert verified() is True
    assert "NOT checked" in capsys.readouterr().out


@pytest.mark.parametrize("fault", ["html", "empty", "503", "other"])
def test_research_waits_for_a_good_stamp(authority, live, tmp_path, fault):
    replies = {"html": Reply("<html>"), "empty": Reply(), "503": Reply("Busy", 503)}
    replies["other"] = Reply(authority.stamp(request_for("ab" * 32).as_bytes()))
    live.serve("/tsr", replies[fault])
    with pytest.raises(ReportError, match="The timestamp authority"):
        publish(tmp_path / "web", sample_leaves(1))
    assert not Evidence.objects.exists()
    live.serve("/tsr", authority.answer)
    publish(tmp_path / "web", sample_leaves(1))
    assert verified() is True
