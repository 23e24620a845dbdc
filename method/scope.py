"""Who is covered: rules in a fixed order, of which the first that applies decides."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

ARTICLES_OF_THE_WELL_KNOWN = 5  # languages in which Wikipedia has an article on a person
ADULT_AGE = 18
YEARS_A_POST_STAYS_OPEN = 40  # past that, a missing end date is more likely an omission


class Trait(StrEnum):
    """What a class of things, an occupation or a position is known to be."""

    HUMAN = "human"
    ORGANISATION = "organisation"
    PARTY = "party"
    GOVERNING = "governing"  # a government, a territory or a political body other than a party
    OUTLET = "outlet"  # a title or brand, which may or may not speak for itself
    THING = "thing"
    POLITICIAN = "politician"
    PUBLIC_OFFICE = "public_office"
    PRIVATE_POST = "private_post"


class Outcome(StrEnum):
    COVERED = "covered"
    WAITING = "waiting"
    REFUSED = "refused"
    NOT_A_SUBJECT = "not_a_subject"  # refused, and says nothing about others of its name


@dataclass(frozen=True)
class Post:
    """A position held. A date that is known only in part is given as its last possible day."""

    traits: frozenset[Trait] = frozenset()
    start: date | None = None
    end: date | None = None
    left: bool = False  # it has a successor, or ended on a day that is unknown

    def is_over(self, today: date) -> bool:
        return self.end < today if self.end else self.left


@dataclass(frozen=True)
class Facts:
    kinds: frozenset[Trait] = frozenset()
    has_profession: bool = False
    occupations: frozenset[Trait] = frozenset()
    posts: tuple[Post, ...] = ()
    party_member: bool = False
    born: date | None = None
    ended: bool = False  # dead, or dissolved
    articles: int = 0
    has_website: bool = False


@dataclass(frozen=True)
class Ruling:
    outcome: Outcome
    reason: str


def rule_on(facts: Facts, *, today: date) -> Ruling:
    if Trait.PARTY in facts.kinds:
        return _refuse("Wikidata lists it as a political party, and parties are not covered.")
    if Trait.HUMAN in facts.kinds:
        return _politics(facts, today) or _person(facts, today)
    if Trait.ORGANISATION in facts.kinds or Trait.GOVERNING in facts.kinds:
        return _organisation(facts)
    if Trait.OUTLET in facts.kinds:
        return _wait("Wikidata lists it as a title or brand, so it is unclear who speaks for it.")
    if Trait.THING in facts.kinds:
        reason = "Wikidata lists it as neither an organisation nor a person."
        return Ruling(Outcome.NOT_A_SUBJECT, reason)
    return _wait("Wikidata does not make clear whether it is an organisation or a person.")


def _organisation(facts: Facts) -> Ruling:
    if Trait.GOVERNING in facts.kinds:
        return _wait("Wikidata lists it as a government, a territory or a political body.")
    if facts.ended:
        return _wait("Wikidata lists it as dissolved, so its website may have changed hands.")
    if not facts.articles:
        return _wait("It has no Wikipedia article, so it is unclear whether it has a public life.")
    if not facts.has_website:
        return _wait("Wikidata gives no website that is its own.")
    return Ruling(Outcome.COVERED, "It is an organisation with a public life.")


def _politics(facts: Facts, today: date) -> Ruling | None:
    offices = [post for post in facts.posts if Trait.PUBLIC_OFFICE in post.traits]
    held = [post for post in facts.posts if not facts.ended and not post.is_over(today)]
    if any(post in offices and not _is_stale(post, today) for post in held):
        return _refuse("Wikidata lists this person as in public office. Officials are not covered.")
    if Trait.POLITICIAN in facts.occupations and not offices and not facts.ended:
        return _refuse("Wikidata lists this person as a politician. Politicians are not covered.")
    if offices or facts.occupations & {Trait.POLITICIAN, Trait.PUBLIC_OFFICE}:
        return _wait("Wikidata lists a role in politics or public office, which may have ended.")
    if any(Trait.PRIVATE_POST not in post.traits for post in held):
        return _wait("Wikidata lists a position that may be a public office.")
    if facts.party_member:
        return _wait("It is unclear from Wikidata whether this person has a role in politics.")
    return None


def _person(facts: Facts, today: date) -> Ruling:
    if not facts.articles:
        return _refuse("A person who is not well known is covered only with their own consent.")
    if facts.born and _years_since(facts.born, today) < ADULT_AGE:
        return _wait("It is unclear whether this person can be covered without consent.")
    if facts.ended:
        return _wait("It is unclear whether this person still has a professional role.")
    if facts.articles < ARTICLES_OF_THE_WELL_KNOWN:
        return _wait("It is unclear whether this person is well known. If not, consent is needed.")
    if not facts.has_profession:
        return _wait("Wikidata gives no professional role for this person.")
    if not facts.has_website:
        return _wait("Wikidata gives no website that is this person’s own.")
    return Ruling(Outcome.COVERED, "This is a well-known person, in their professional role.")


def _is_stale(post: Post, today: date) -> bool:
    if post.end or not post.start:
        return False
    return _years_since(post.start, today) >= YEARS_A_POST_STAYS_OPEN


def _years_since(day: date, today: date) -> int:
    return today.year - day.year - ((today.month, today.day) < (day.month, day.day))


def _refuse(reason: str) -> Ruling:
    return Ruling(Outcome.REFUSED, reason)


def _wait(reason: str) -> Ruling:
    return Ruling(Outcome.WAITING, reason)
