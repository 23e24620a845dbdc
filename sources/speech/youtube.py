"""A YouTube video's captions, where robots.txt and YouTube let them be read."""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from urllib.parse import urljoin

from lxml import etree

from sources.decoding import decode, tidy
from sources.net.fetcher import Fetcher
from sources.pages import Medium, Page
from sources.privacy import drop_private
from sources.services.replies import field
from sources.speech.captions import spoken_cues
from sources.speech.moments import watch_url
from sources.speech.transcripts import Cue, read_cues
from sources.web import Blocked, Outage, UnreadablePage

_PLAYER = re.compile(r"ytInitialPlayerResponse\s*=\s*(?=\{)")
_SECONDS = re.compile(r"\d{1,6}(?:\.\d+)?")
_INSTEAD = "Upload its subtitles, as an SRT or VTT file, or the recording itself."
_WITHHELD = "YouTube did not give them to us."


def read_video(fetcher: Fetcher, video: str) -> Page:
    """Raises UnreadablePage, which says what to do instead, or Outage."""
    try:
        return _read(fetcher, watch_url(video))
    except UnreadablePage as error:
        kind = Blocked if isinstance(error, Blocked) else UnreadablePage
        raise kind(f"The video's captions can't be read. {error} {_INSTEAD}") from None
    except Outage as error:
        message = f"YouTube is refusing our requests, or is down. {_INSTEAD}"
        raise Outage(message, retry_after=error.retry_after) from None


def _read(fetcher: Fetcher, url: str) -> Page:
    player = _player(decode(fetcher.get(url).body))
    if (status := _text(player, "playabilityStatus", "status")) != "OK":
        if status in ("ERROR", "UNPLAYABLE"):
            raise UnreadablePage("The video is not available.")
        raise Blocked("YouTube asks for a login, or for consent, before it shows the video.")
    track = _track(player)
    raw = fetcher.get(urljoin(url, _text(track, "baseUrl"))).body
    page = read_cues(
        spoken_cues(list(_captions(raw))),
        url=url,
        sha256=hashlib.sha256(raw).hexdigest(),
        medium=Medium.TRANSCRIPT if _is_generated(track) else Medium.SUBTITLES,
        language=_language(track),
    )
    return replace(
        page,
        title=drop_private(_text(player, "videoDetails", "title")),
        author=drop_private(_text(player, "videoDetails", "author")),
        site_name="YouTube",
        published=_day(_text(player, "microformat", "playerMicroformatRenderer", "publishDate")),
    )


def _player(html: str) -> object:
    if found := _PLAYER.search(html):
        with suppress(ValueError, RecursionError):
            return json.JSONDecoder().raw_decode(html, found.end())[0]
    return None


def _track(player: object) -> object:
    """A person's captions before a machine's, but never a translation of what was said."""
    listed = field(player, "captions", "playerCaptionsTracklistRenderer", "captionTracks")
    tracks = [each for each in listed if _text(each, "baseUrl")] if isinstance(listed, list) else []
    if not tracks:
        raise UnreadablePage("It has none.")
    spoken = _language(next(filter(_is_generated, tracks), tracks[0]))
    return min((track for track in tracks if _language(track) == spoken), key=_is_generated)


def _captions(raw: bytes) -> Iterator[Cue]:
    try:
        root = etree.fromstring(raw, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.LxmlError:
        raise Blocked(_WITHHELD) from None  # to all but its own player, it may send an empty file
    for element in root.iter("text"):
        start, length = element.get("start", ""), element.get("dur", "0")
        if _SECONDS.fullmatch(start) and _SECONDS.fullmatch(length):
            text = etree.tostring(element, method="text", encoding="unicode", with_tail=False)
            yield Cue(float(start), float(start) + float(length), text)


def _is_generated(track: object) -> bool:
    return _text(track, "kind") == "asr"


def _language(track: object) -> str:
    return _text(track, "languageCode").partition("-")[0]


def _day(text: str) -> date | None:
    try:
        return date.fromisoformat(text[:10])
    except ValueError:
        return None


def _text(data: object, *path: str) -> str:
    found = field(data, *path)
    return tidy(found) if isinstance(found, str) else ""
