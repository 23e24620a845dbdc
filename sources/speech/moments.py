"""The addresses of videos and recordings, and of a moment in one."""

import re
from urllib.parse import SplitResult, parse_qs, urlsplit

_YOUTUBE = re.compile(r"(?:(?:www|m|music)\.)?youtube(?:-nocookie)?\.com")
_VIDEO_PATH = re.compile(r"/(?:embed|shorts|live|v)/([^/]+)/?")
_VIDEO_ID = re.compile(r"[A-Za-z0-9_-]{11}")
_RECORDING = re.compile(
    r"\.(?:mp[34]|m4[abv]|aac|wav|aiff?|flac|og[agv]|opus|webm|mk[av]|mov|avi|wm[av])$", re.I
)


def link_to(url: str, seconds: float) -> str:
    """An address that plays from that moment, or "" if there is none, as for a subtitle file."""
    second = max(int(seconds), 0)
    if video := video_id(url):
        return f"{watch_url(video)}&t={second}s"
    return f"{url.strip().partition('#')[0]}#t={second}" if names_recording(url) else ""


def video_id(url: str) -> str:
    """The video that a YouTube address shows, or ""."""
    parts = _on_the_web(url)
    host, found = parts.hostname or "", ""
    if host == "youtu.be":
        found = parts.path.strip("/")
    elif _YOUTUBE.fullmatch(host):
        if in_path := _VIDEO_PATH.fullmatch(parts.path):
            found = in_path[1]
        elif parts.path.rstrip("/") == "/watch":
            found = parse_qs(parts.query).get("v", [""])[0]
    return found if _VIDEO_ID.fullmatch(found) else ""


def watch_url(video: str) -> str:
    return f"https://www.youtube.com/watch?v={video}"


def names_recording(url: str) -> bool:
    return bool(_RECORDING.search(_on_the_web(url).path))


def _on_the_web(url: str) -> SplitResult:
    try:
        parts = urlsplit(url.strip())
    except ValueError:
        return urlsplit("")
    return parts if parts.scheme in ("http", "https") else urlsplit("")
