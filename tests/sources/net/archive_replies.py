"""Replies in the Wayback Machine's formats."""

from tests.support.internet import Reply, json_reply

ARCHIVE = "https://archive.example"
INDEX = f"{ARCHIVE}/cdx/search/cdx"
COLUMNS = ["urlkey", "timestamp", "original", "mimetype", "statuscode", "digest", "length"]


def index(*captures, resume=""):
    """Each capture is an address and a timestamp."""
    rows = [[url.split("//")[-1], at, url, "text/html", "200", "ABCD", "-"] for url, at in captures]
    return json_reply([COLUMNS, *rows, *([[], [resume]] if resume else [])])


def replay(url, at):
    return f"{ARCHIVE}/web/{at}id_/{url}"


def moved(to, status=302):
    return Reply(status=status, headers={"Location": to})


def archive(internet, url, body, *, status=200, year=2019, asked=None):
    """A capture from 4 March, to which a request for the newest copy of `asked` is redirected."""
    place = replay(url, f"{year}0304090000")
    internet.serve(replay(asked or url, 2), moved(place.removeprefix(ARCHIVE)))
    internet.serve(place, Reply(body, status, {"Memento-Datetime": f"4 Mar {year} 09:00:00 GMT"}))
