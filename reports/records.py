"""A report's sample and editions as the ledger sees them. The warning in claims.records applies."""

from claims.records import facts_of, listed
from proof.chain import Kind, Record
from reports.models import Edition, Report


def sample_record(report: Report, size: int) -> Record:
    """Only what a larger sample will leave as it is."""
    rows = list(report.candidates.with_documents().defer("statements"))
    turns = sorted((row.turn, n) for n, row in enumerate(rows) if row.place and row.place <= size)
    drawn = [n for _, n in turns]
    facts = facts_of(report, "seed", "as_of", "method_version", "engine", "subject_id") | {
        "size": size,
        "fictional": report.fictional,
        "years": [row.year for row in rows],
        "plans": [row.is_plan for row in rows],
        "drawn": drawn,
        "unreadable": [n for n in drawn if rows[n].error],
        "read": [page.sha256 for n in drawn if (page := rows[n].document) and not rows[n].error],
    }
    texts = {"subject": report.name, "candidates": listed([row.url for row in rows])}
    return Record(Kind.SAMPLE, f"{report.pk}:{size}", facts, texts)


def edition_record(edition: Edition) -> Record:
    names = ("number", "size", "documents_read", "candidates_found", "scores", "checkable_share")
    facts = facts_of(edition, *names, "published_at", "original_id") | {
        "claims": sorted(edition.claims.values_list("public_id", flat=True)),
        "withdrawn": sorted(edition.withdrawn.values_list("public_id", flat=True)),
        "verdicts": sorted(map(str, edition.verdicts.values_list("pk", flat=True))),
    }
    if edition.changed:
        facts |= facts_of(edition, "cause", "followed_to") | {"changed": edition.changed.public_id}
    elif edition.followed_to:
        facts |= facts_of(edition, "followed_to")
    if edition.made_by.keys() - {"model_revisions"}:  # release 0.1.0 chained none of it
        facts = edition.made_by | facts
    return Record(Kind.EDITION, str(edition.pk), facts)
