"""Wikidata: the items that go by a name, and the facts about one of them."""

import hashlib
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import Any, TypeVar
from urllib.parse import urlsplit

from pydantic import TypeAdapter, ValidationError

from method.scope import Facts, Post, Trait
from sources.net.fetcher import Fetcher
from sources.net.storage import LOOK_UP_KEPT, Storage
from sources.privacy import drop_private
from sources.services import mediawiki
from sources.services.replies import field, malformed, rows
from sources.services.wikidata_entities import (
    IDENTIFIERS,
    ITEM_ID,
    LANGUAGES,
    Entity,
    read_entity,
    text,
)
from sources.web import Outage

MOST_MATCHES = 10
MOST_SECONDS = 20  # for a whole search or look-up, since a visitor is waiting

_SERVICE = "Wikidata"
_SEARCH_PAGES = 2
_BATCH = 50  # the API's limit
_MOST_RELATIVES = 15  # each comes with all its statements, which can run to half a megabyte
# How many levels of the class hierarchy are fetched.
_LEVELS_OF_A_KIND, _LEVELS_ONCE_AN_ORGANISATION, _LEVELS_OF_A_POST = 6, 2, 3
_HOUR = 3600
_HOUSEKEEPING = tuple(IDENTIFIERS["housekeeping"])
_TRAITS = {item: Trait(name) for name, items in IDENTIFIERS["traits"].items() for item in items}

_Kept = TypeVar("_Kept")


@dataclass(frozen=True)
class Match:
    id: str
    label: str
    description: str
    matched: str  # the label or alias that the search found


@dataclass(frozen=True)
class Relative:
    name: str
    websites: tuple[str, ...]
    above: bool  # a parent, controlling owner or employer, and not a subsidiary


@dataclass(frozen=True)
class Item:
    """`facts.has_website` is left to the caller, who decides which websites are the item's own."""

    id: str
    name: str
    description: str
    aliases: tuple[str, ...]
    wikipedia_title: str
    websites: tuple[str, ...]
    relatives: tuple[Relative, ...]
    facts: Facts
    isins: tuple[str, ...] = ()
    leis: tuple[str, ...] = ()


_MATCHES, _ENTITY = TypeAdapter(list[Match]), TypeAdapter(Entity)


class Wikidata:
    """`storage` is the fetcher's. Both methods raise Outage or SourceError on failure."""

    def __init__(
        self,
        fetcher: Fetcher,
        storage: Storage,
        base: str,
        *,
        identified: bool,
        most_seconds: float = MOST_SECONDS,
    ) -> None:
        self._fetcher, self._storage = fetcher, storage
        self._api = f"{base.rstrip('/')}/w/api.php"
        self._gap, self._most_seconds = mediawiki.gap_for(identified=identified), most_seconds

    def search(self, name: str) -> list[Match]:
        """Items with a label or alias that begins so, the likeliest first."""
        key = f"search:{name.casefold()}"
        if (kept := self._kept(key, _MATCHES)) is not None:
            return kept
        deadline = time.monotonic() + self._most_seconds
        params: dict[str, Any] = {
            "action": "wbsearchentities",
            "search": name,
            "type": "item",
            "language": LANGUAGES[0],
            "uselang": LANGUAGES[0],
            "limit": 2 * MOST_MATCHES,
        }
        found: dict[str, Match] = {}
        for _ in range(_SEARCH_PAGES):
            reply = self._ask(params, deadline)
            for match in map(_match, rows(reply.get("search"), having="id", service=_SERVICE)):
                if ITEM_ID.fullmatch(match.id) and not match.description.startswith(_HOUSEKEEPING):
                    found.setdefault(match.id, match)
            params["continue"] = reply.get("search-continue")
            if len(found) >= MOST_MATCHES or not isinstance(params["continue"], int):
                break
        matches = list(found.values())[:MOST_MATCHES]
        self._keep(key, _MATCHES.dump_json(matches), _HOUR)
        return matches

    def item(self, item_id: str, *, today: date) -> Item | None:
        """None if there is no such item. One that was merged into another gives that other."""
        deadline = time.monotonic() + self._most_seconds
        entity = self._entities([item_id], deadline, whole=True).get(item_id)
        if entity is None:
            return None
        ties = [tie for tie in (*entity.above, *entity.below) if tie.holds(today)]
        related = list(dict.fromkeys(tie.to for tie in ties))[:_MOST_RELATIVES]
        above = {tie.to for tie in entity.above if tie.holds(today)}
        known: dict[str, Entity | None] = {}
        wanted = [*related, *_walk(entity, known)[1]]
        while wanted:
            fetched = self._entities(wanted, deadline, whole=False)
            known |= {each: fetched.get(each) for each in wanted}
            wanted = _walk(entity, known)[1]
        return Item(
            id=entity.id,
            name=entity.label or entity.wikipedia_title,
            description=entity.description,
            aliases=tuple(entity.aliases),
            wikipedia_title=entity.wikipedia_title,
            websites=_websites(entity, today),
            relatives=tuple(
                Relative(other.label, _websites(other, today), each in above)
                for each in related
                if (other := known[each])
            ),
            facts=_facts(entity, known, today),
            isins=tuple(entity.isins),
            leis=tuple(entity.leis),
        )

    def _entities(self, ids: list[str], deadline: float, *, whole: bool) -> dict[str, Entity]:
        """By the id that was asked for. Classes and relatives change slowly, so are kept longer."""
        kind = "item" if whole else "part"
        found = {each: kept for each in ids if (kept := self._kept(f"{kind}:{each}", _ENTITY))}
        missing = [each for each in dict.fromkeys(ids) if each not in found]
        props = "info|labels|claims" + ("|aliases|descriptions|sitelinks" if whole else "")
        params = {"action": "wbgetentities", "props": props, "languages": "|".join(LANGUAGES)}
        for start in range(0, len(missing), _BATCH):
            batch = missing[start : start + _BATCH]
            try:
                reply = self._ask(params | {"ids": "|".join(batch)}, deadline)
            except mediawiki.ApiError as error:
                if whole and error.code == "no-such-entity":
                    return {}
                raise
            for each in batch:
                if entity := _entity(reply, each):
                    found[each] = entity
                    self._keep(
                        f"{kind}:{each}",
                        _ENTITY.dump_json(entity),
                        _HOUR if whole else LOOK_UP_KEPT,
                    )
        return found

    def _ask(self, params: Mapping[str, Any], deadline: float) -> dict[str, Any]:
        # A call's timeout leaves out the wait for its turn. Booking with no gap only asks how long.
        queued = self._storage.book(urlsplit(self._api).netloc, gap=0, most_wait=0)
        left = deadline - time.monotonic() - max(queued, 0)
        if left <= 0:
            raise Outage(f"{_SERVICE} could not answer in time.", retry_after=queued or None)
        return mediawiki.ask(
            self._fetcher, self._api, params, service=_SERVICE, gap=self._gap, timeout=left
        )

    def _kept(self, key: str, form: TypeAdapter[_Kept]) -> _Kept | None:
        with suppress(ValidationError):  # absent, or kept by a release that had another form
            return form.validate_json(self._storage.get(self._key(key)) or b"")
        return None

    def _keep(self, key: str, value: bytes, seconds: float) -> None:
        self._storage.put(self._key(key), value, seconds=seconds)

    def _key(self, key: str) -> str:
        """Hashed, so that what a visitor typed is not stored."""
        return "wikidata:" + hashlib.sha256(ascii([self._api, key]).encode()).hexdigest()


def _match(row: dict[str, Any]) -> Match:
    matched = drop_private(text(field(row, "match", "text")))
    label = text(row.get("label")) or matched or row["id"]
    return Match(row["id"], label, drop_private(text(row.get("description"))), matched or label)


def _entity(reply: dict[str, Any], item_id: str) -> Entity | None:
    entities = reply.get("entities")
    if not isinstance(entities, dict):
        raise malformed(_SERVICE)
    merged = (raw for raw in entities.values() if field(raw, "redirects", "from") == item_id)
    raw = entities.get(item_id) or next(merged, None)
    if not isinstance(raw, dict):
        raise malformed(_SERVICE)
    if "missing" in raw:
        return None
    if not isinstance(raw.get("id"), str) or not ITEM_ID.fullmatch(raw["id"]):
        raise malformed(_SERVICE)
    return read_entity(raw)


def _websites(entity: Entity, today: date) -> tuple[str, ...]:
    return tuple(tie.to for tie in entity.websites if tie.holds(today))


def _facts(entity: Entity, known: Mapping[str, Entity | None], today: date) -> Facts:
    kinds, occupations, *posts = _walk(entity, known)[0]
    return Facts(
        kinds=kinds,
        has_profession=bool(entity.occupations),
        occupations=occupations,
        posts=tuple(
            Post(traits, tie.start, tie.end, tie.left)
            for tie, traits in zip(entity.positions, posts, strict=True)
        ),
        party_member=any(tie.holds(today) for tie in entity.parties),
        born=entity.born,
        ended=entity.ended,
        articles=entity.articles,
    )


def _walk(
    entity: Entity, known: Mapping[str, Entity | None]
) -> tuple[list[frozenset[Trait]], list[str]]:
    """The traits of its kinds, its occupations and each post; and the classes to fetch next."""
    climbs = [
        _climb(entity.instance_of, known, _LEVELS_OF_A_KIND),
        _climb(entity.occupations, known, 1),
        *(_climb([tie.to], known, _LEVELS_OF_A_POST, post=True) for tie in entity.positions),
    ]
    wanted = dict.fromkeys(each for _, unknown in climbs for each in unknown)
    return [traits for traits, _ in climbs], list(wanted)


def _climb(
    start: Iterable[str], known: Mapping[str, Entity | None], levels: int, *, post: bool = False
) -> tuple[frozenset[Trait], list[str]]:
    level, seen, traits = set(start) - {""}, set[str](), set[Trait]()
    for height in range(levels + 1):
        seen |= level
        found = {_TRAITS[each] for each in level if each in _TRAITS}
        traits |= found - {Trait.HUMAN, Trait.PRIVATE_POST} if height else found
        unlisted = sorted(level - _TRAITS.keys())[:_BATCH]
        settled = Trait.ORGANISATION in traits and height >= _LEVELS_ONCE_AN_ORGANISATION
        if height == levels or settled:
            break
        if unknown := [each for each in unlisted if each not in known]:
            return frozenset(traits), unknown
        classes = [entity for each in unlisted if (entity := known[each])]
        level = {parent for entity in classes for parent in entity.subclass_of}
        level |= {entity.id for entity in classes}  # new only where a class was merged
        if post and not height:
            level |= {kind for entity in classes for kind in entity.instance_of}
        level -= seen
    return frozenset(traits), []
