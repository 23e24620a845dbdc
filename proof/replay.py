"""Going through an intact chain in order, and working out again all that the method decides."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict, fields
from datetime import date, datetime

from method import sampling
from method.answers import Verdict
from method.constants import Constants
from method.counting import Said, counted_instead
from method.evidence import Stance, is_own_word
from method.following import silence_of
from method.panel import NO_EVIDENCE, Ballot, decide
from method.register import Thread, next_batch, place_of
from method.scores import overall_of, score_of
from method.signals import Grounding, confidence_kept
from method.statements import LOOKING_AHEAD, Status, checkable_share
from method.statements import Kind as ClaimKind
from method.subjects import Relation
from proof.bundle import Bundle
from proof.chain import Kind, Record
from proof.releases import FIRST_RELEASE
from proof.rounds import Round

TO_CHECK = "to_check"  # stands for the statuses that a claim passes through as it is checked
BY_CONSTANTS = frozenset({Kind.SAMPLE, Kind.ROUND, Kind.VERDICT, Kind.VOTE, Kind.EDITION})
_FOR_THE_DRAW = (TO_CHECK, Status.NOT_SAMPLED)
_FIGURES = ("checked", "score", "low", "high", "confidence")


class Replay:
    def __init__(self, bundle: Bundle) -> None:
        self._entries = bundle.entries
        self._seen: defaultdict[Kind, dict[str, Record]] = defaultdict(dict)
        self._votes: defaultdict[str, list[Record]] = defaultdict(list)
        self._by_staff = {r.facts["result"]: r for r in self._all(Kind.REVIEW)}
        for vote in self._all(Kind.VOTE):
            self._votes[vote.facts["verdict"]].append(vote)
        self._by = FIRST_RELEASE  # the constants in force
        self.applied: list[Constants] = []  # those that anything was worked out by
        self._most_facts: dict[int, int] = {}  # of a document, by the size of its sample
        self._size = 0  # of the latest sample
        self._sizes: dict[str, int] = {}  # of the sample that brought each claim
        self._test_of: dict[str, str] = {}  # by claim: the test in force
        self._verdict_of: dict[str, str] = {}  # by test: the verdict in force
        self._supported: dict[str, list[tuple[Relation, Stance]]] = {}  # verified evidence, by test
        rounds = (Round.from_facts(record.facts) for record in self._all(Kind.ROUND))
        self._rules = {each.size: each.rule for each in rounds}  # of a full sample, by its size
        self._stopped: set[int] = set()  # the sizes of those whose last round took nothing
        self._registered: set[str] = set()  # claims of threads that no smaller sample had
        self._waiting: set[str] = set()  # those that are due, and that no round has taken
        self._withdrawn: set[str] = set()

    def faults(self) -> Iterator[str]:
        rules: dict[Kind, Callable[[Record], Iterator[str]]] = {
            Kind.SAMPLE: self._sample,
            Kind.CLAIM: self._claim,
            Kind.ROUND: self._round,
            Kind.TEST: self._test,
            Kind.EVIDENCE: self._evidence,
            Kind.VERDICT: self._verdict,
            Kind.VOTE: self._vote,
            Kind.REVIEW: self._review,
            Kind.EDITION: self._edition,
        }
        for entry in self._entries:
            if entry.row in self._seen[entry.kind]:
                yield f"{entry} is in the chain twice."
            if entry.kind is Kind.CONSTANTS:
                self._by = Constants(entry.record.facts)
            elif entry.kind in BY_CONSTANTS and self._by not in self.applied[-1:]:
                self.applied.append(self._by)
            if rule := rules.get(entry.kind):
                yield from (f"{entry}: {fault}." for fault in rule(entry.record))
            self._seen[entry.kind][entry.row] = entry.record
        yield from self._facts_drawn()

    def _all(self, kind: Kind) -> list[Record]:
        return [entry.record for entry in self._entries if entry.kind is kind]

    def _sample(self, sample: Record) -> Iterator[str]:
        facts = sample.facts
        self._size = facts["size"]
        self._most_facts[self._size] = self._by.facts_per_document
        if not sample.texts["candidates"]:  # erased
            return
        urls = json.loads(sample.texts["candidates"])
        draws = sampling.draw_documents(
            map(sampling.Candidate, urls, facts["years"], facts["plans"]),
            size=facts["size"],
            seed=facts["seed"],
            unreadable={urls[index] for index in facts["unreadable"]},
            per_plan=self._by.places_per_plan,
        )
        if [draw.url for draw in draws] != [urls[index] for index in facts["drawn"]]:
            yield "these are not the documents that its seed draws"

    def _claim(self, claim: Record) -> Iterator[str]:
        self._sizes[claim.row] = self._size
        yield from _quote_faults(claim)
        if not (samples := list(self._seen[Kind.SAMPLE].values())):
            yield "no sample came before it"
        elif claim.facts["sha256"] not in samples[-1].facts["read"]:
            yield "its document is not in the sample"
        elif self._size in self._rules:
            yield from self._register(claim, samples[-1])

    def _register(self, claim: Record, sample: Record) -> Iterator[str]:
        facts = claim.facts
        if facts["kind"] not in LOOKING_AHEAD:
            if facts["sha256"] not in self._read_whole(self._size):
                yield "only promises and predictions are taken from its document"
        elif (link := facts["repeat_of"] or facts.get("displaces")) in self._registered or not link:
            self._registered.add(claim.row)
            if _is_due(claim, sample):
                self._waiting.add(claim.row)

    def _sample_of(self, size: int) -> Record:
        return {each.facts["size"]: each for each in self._seen[Kind.SAMPLE].values()}[size]

    def _read_whole(self, size: int) -> list[str]:
        return self._sample_of(size).facts["read"][: self._rules[size].whole_documents]

    def _round(self, record: Record) -> Iterator[str]:
        taken = Round.from_facts(record.facts)
        sample, known = self._sample_of(taken.size), self._seen[Kind.CLAIM]
        if taken.rule != self._rules[taken.size]:
            yield "its rule is not that of the other rounds"
        if taken.rule != self._by.rule_after(taken.rule.whole_documents):
            yield "its rule is not that of the constants in force"
        left_out = self._withdrawn | self._repeats(set(known))
        due = [c for row, c in known.items() if row not in left_out and _is_due(c, sample)]
        for kind, batch in taken.batches.items():
            threads = [self._thread(claim) for claim in due if claim.facts["kind"] == kind]
            if batch != next_batch(threads, seed=sample.facts["seed"], rule=taken.rule):
                yield f"its {kind}s are not what the seeded order and the stop rule give"
        self._waiting -= set(taken.claims)
        if not taken.claims:
            self._stopped.add(taken.size)

    def _thread(self, claim: Record) -> Thread:
        facts, published = claim.facts, claim.facts["published"]
        return Thread(
            claim.row,
            place_of(facts["sha256"], facts["start"]),
            date.fromisoformat(published).year if published else None,
            taken=claim.row not in self._waiting,
            resolved=self._is_resolved(claim.row),
        )

    def _is_resolved(self, claim: str) -> bool:
        verdict = self._verdict_of.get(self._test_of.get(claim, ""))
        answer = self._seen[Kind.VERDICT][verdict].facts["answer"] if verdict else None
        return answer not in (None, Verdict.UNRESOLVABLE)

    def _test(self, test: Record) -> Iterator[str]:
        claim = test.facts["claim"]
        if claim not in self._seen[Kind.CLAIM]:
            yield "its claim did not come before it"
        if claim in self._waiting:
            yield "no round took its claim"
        if test.facts["supersedes"] != self._test_of.get(claim):
            yield "it does not supersede the test that was in force"
        self._test_of[claim] = test.row

    def _evidence(self, evidence: Record) -> Iterator[str]:
        yield from _quote_faults(evidence)
        test = self._seen[Kind.TEST].get(evidence.facts["test"])
        if test is None or _time(test, "fixed_at") > _time(evidence, "found_at"):
            yield "it was found before its test was fixed"
        elif (
            evidence.facts["sha256"] == self._seen[Kind.CLAIM][test.facts["claim"]].facts["sha256"]
        ):
            yield "it is from the claim's own page"
        elif evidence.facts["verified"]:
            passage = Relation(evidence.facts["relation"]), Stance(evidence.facts["stance"])
            self._supported.setdefault(test.row, []).append(passage)

    def _verdict(self, verdict: Record) -> Iterator[str]:
        facts, votes = verdict.facts, self._votes[verdict.row]
        if facts["test"] not in self._seen[Kind.TEST]:
            yield "its test did not come before it"
        if facts["supersedes"] != self._verdict_of.get(facts["test"]):
            yield "it does not supersede the verdict that was in force"
        self._verdict_of[facts["test"]] = verdict.row
        if facts["answer"] != Verdict.UNRESOLVABLE and facts["test"] not in self._supported:
            yield "no verified evidence came before it"
        if verdict.row in self._by_staff:
            return
        if 0 < len(votes) < (fewest := self._by.fewest_judges):
            yield f"it has fewer than {fewest} votes"
            return
        decision = decide([_ballot(vote) for vote in votes], fewest) if votes else NO_EVIDENCE
        names = ("confidence", "on_time", "disagreement", "needs_review")
        stated = dict(facts) | {"confidence": facts["confidence"] and float(facts["confidence"])}
        if facts["answer"] != decision.verdict or any(
            not _same(stated[name], getattr(decision, name)) for name in names
        ):
            yield f"it is not what its votes give, which is {decision.verdict}"
        rated = list(map(_grounding, votes))
        kept = confidence_kept(self._agreement(facts["test"]), rated, self._by.signals)
        kept = 1 if decision.confidence is None else kept
        if not _same(float(facts.get("confidence_kept", 1)), kept):
            yield "its confidence is not lowered as its agreement and its votes' grounding give"

    def _vote(self, vote: Record) -> Iterator[str]:
        grounding = _grounding(vote)
        if grounding and not _same(float(vote.facts["risk"]), grounding.risk_by(self._by.signals)):
            yield "its grounding risk is not what its parts give"

    def _agreement(self, test: str) -> float | None:
        fixed = self._seen[Kind.TEST].get(test)
        claim = self._seen[Kind.CLAIM].get(fixed.facts["claim"]) if fixed else None
        return float(claim.facts["agreement"]) if claim and "agreement" in claim.facts else None

    def _review(self, review: Record) -> Iterator[str]:
        if review.facts["claim"] not in self._seen[Kind.CLAIM]:
            yield "its claim did not come before it"
        if review.facts["action"] == "withdraw":
            self._withdrawn.add(review.facts["claim"])

    def _edition(self, edition: Record) -> Iterator[str]:
        facts, known = edition.facts, self._seen[Kind.CLAIM]
        claims = {row for row, size in self._sizes.items() if size <= facts["size"]}
        counted = claims - self._withdrawn
        scored = counted - self._repeats(claims)
        in_force = {row: self._verdict_of.get(self._test_of.get(row, "")) for row in scored}
        verdicts = {row: verdict for row, verdict in in_force.items() if verdict}
        lists = {"claims": claims, "withdrawn": claims - counted, "verdicts": verdicts.values()}
        for name, rows in lists.items():
            if facts[name] != sorted(rows):
                yield f"its list of {name} is not what the chain held at the time"
        answers = {
            kind: [
                Verdict(self._seen[Kind.VERDICT][verdict].facts["answer"])
                for row, verdict in verdicts.items()
                if known[row].facts["kind"] == kind
            ]
            for kind in ClaimKind
        }
        if facts.get("constants", FIRST_RELEASE.facts) != self._by.facts:
            yield "its constants are not those that were in force"
        by = self._by.scoring
        scores = {kind.value: score_of(given, by) for kind, given in answers.items()}
        silence = asdict(silence_of(answers[ClaimKind.PROMISE], by))
        if facts["scores"][ClaimKind.PROMISE].get("silence", silence) != silence:
            yield "its promises with no outcome are not what its verdicts give"
        for name, score in (scores | {"overall": overall_of(scores.values(), by)}).items():
            if any(facts["scores"][name][part] != getattr(score, part) for part in _FIGURES):
                yield f"its {name} score is not what its verdicts give"
        yield from self._own_word(edition, verdicts)
        if facts["size"] in self._rules:
            if facts["size"] not in self._stopped:
                yield "it was published before the stop rule was met"
            whole = self._read_whole(facts["size"])
            counted = {row for row in counted if known[row].facts["sha256"] in whole}
        statuses = (known[row].facts["status"].replace(TO_CHECK, Status.PENDING) for row in counted)
        share = facts["checkable_share"] and float(facts["checkable_share"])
        if not _same(share, checkable_share(map(Status, statuses))):
            yield "its checkable share is not what its statements give"

    def _own_word(self, edition: Record, claims: Iterable[str]) -> Iterator[str]:
        scores = edition.facts["scores"]
        counts = Counter(
            self._seen[Kind.CLAIM][row].facts["kind"]
            for row in filter(self._is_resolved, claims)
            if is_own_word(self._supported.get(self._test_of[row], []))
        )
        counts["overall"] = sum(
            n for kind, n in counts.items() if scores[kind]["score"] is not None
        )
        for name, score in scores.items():
            if score.get("own_word", counts[name]) != counts[name]:
                yield f"its {name} verdicts on the subject's own word are not as many as it says"

    def _repeats(self, claims: set[str]) -> set[str]:
        threaded = (
            Said(
                row,
                facts["published"] and date.fromisoformat(facts["published"]),
                facts["repeat_of"] or facts.get("displaces"),
                row in self._withdrawn,
                "displaces" in facts,
            )
            for row, claim in self._seen[Kind.CLAIM].items()
            if row in claims and (facts := claim.facts)["kind"] in self._by.threaded
        )
        return set(counted_instead(threaded))

    def _facts_drawn(self) -> Iterator[str]:
        """Of each document's checkable facts, those that were checked are those that were drawn."""
        seeds = {sample.facts["seed"] for sample in self._all(Kind.SAMPLE)}
        if len(seeds) != 1:
            yield "The chain does not have one sample with one seed."
            return
        pages: defaultdict[tuple[str, int], list[Record]] = defaultdict(list)
        for claim in self._all(Kind.CLAIM):
            facts = claim.facts
            if facts["kind"] == ClaimKind.FACTUAL and facts["status"] in _FOR_THE_DRAW:
                pages[facts["document"], self._sizes[claim.row]].append(claim)
        for (_, size), claims in pages.items():
            quotes, url = [claim.texts["quote"] for claim in claims], claims[0].texts["url"]
            kept = {n for n, claim in enumerate(claims) if claim.facts["status"] == TO_CHECK}
            most = self._most_facts.get(size)
            drawn = sampling.draw_facts(quotes, url=url, seed=min(seeds), most=most)
            if url and all(quotes) and kept != drawn:
                yield f"{claims[0]}: the facts checked from its page are not those that were drawn."


def _is_due(claim: Record, sample: Record) -> bool:
    due, as_of = claim.facts["due"], sample.facts["as_of"]
    return claim.facts["status"] == TO_CHECK and due is not None and due < as_of


def _quote_faults(quoted: Record) -> Iterator[str]:
    facts, quote, passage = quoted.facts, quoted.texts["quote"], quoted.texts["passage"]
    if facts["verified"] and quote and passage:
        start, end = (facts[name] - facts["passage_start"] for name in ("start", "end"))
        if start < 0 or passage[start:end] != quote:
            yield "its quote is not in its paragraph"


def _grounding(vote: Record) -> Grounding | None:
    if "risk" not in vote.facts:
        return None
    return Grounding(*(float(vote.facts[part.name]) for part in fields(Grounding)))


def _ballot(vote: Record) -> Ballot:
    facts = vote.facts
    answer, confidence = Verdict(facts["answer"]), float(facts["confidence"])
    return Ballot(facts["judge"], answer, confidence, "", facts["on_time"])


def _same(one: float | None, other: float | None) -> bool:
    """Python 3.12 changed how `sum` rounds."""
    return one is other if one is None or other is None else abs(one - other) < 1e-9


def _time(record: Record, name: str) -> datetime:
    return datetime.fromisoformat(record.facts[name])
