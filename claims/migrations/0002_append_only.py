from typing import Any

from django.db import migrations

from claims.triggers import Guard, install, remove


def _texts(*columns: str) -> dict[str, str]:
    return dict.fromkeys(columns, "''")


_CLAIM_OF_TEST = "(SELECT t.claim_id FROM claims_fixedtest t WHERE t.id = OLD.test_id)"
_CLAIM_OF_VERDICT = "(SELECT t.claim_id FROM claims_fixedtest t JOIN claims_verdict v ON v.test_id = t.id WHERE v.id = OLD.verdict_id)"

GUARDS = [
    Guard(
        "claims_claim",
        claim="OLD.id",
        erasable=_texts("quote", "paragraph", "restatement", "hedge", "speaker")
        | {"headings": "'[]'"},
        changeable=("status",),
    ),
    Guard(
        "claims_fixedtest",
        claim="OLD.claim_id",
        erasable=_texts(
            "if_true", "if_mostly_true", "if_mixed", "if_mostly_false", "if_false", "void_reason"
        ),
    ),
    Guard(
        "claims_evidence",
        claim=_CLAIM_OF_TEST,
        erasable=_texts("quote", "context", "origin"),
        requires=(
            "EXISTS (SELECT 1 FROM claims_fixedtest t WHERE t.id = NEW.test_id AND t.fixed_at <= NEW.found_at)",
            "evidence needs a test that was fixed before it was found",
        ),
    ),
    Guard("claims_verdict", claim=_CLAIM_OF_TEST, erasable=_texts("reason")),
    Guard(
        "claims_vote",
        claim=_CLAIM_OF_VERDICT,
        erasable=_texts("reasoning"),
    ),
    Guard("claims_review", claim="OLD.claim_id", erasable=_texts("reason")),
    Guard("claims_label", claim=_CLAIM_OF_VERDICT, erasable=_texts("reason")),
    Guard(
        "claims_ledgerentry",
        unlocked={
            "salts": "EXISTS (SELECT 1 FROM claims_ledgerentry e WHERE e.chain_id = OLD.chain_id AND e.kind = 'erasure' AND e.position > OLD.position)"
        },
    ),
    Guard("claims_erasure", claim="OLD.claim_id"),
]


def _install(apps: Any, editor: Any) -> None:
    install(editor.connection, GUARDS)


def _remove(apps: Any, editor: Any) -> None:
    remove(editor.connection, GUARDS)


class Migration(migrations.Migration):
    dependencies = [("claims", "0001_initial")]
    operations = [migrations.RunPython(_install, _remove)]
