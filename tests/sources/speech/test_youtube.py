import json
from datetime import date

import pytest

from sources.net.reader import PageReader
from sources.pages import Medium
from sources.web import Blocked
from tests.support.internet import Reply

SITE = "https://www.youtube.com"
XML = '<transcript><text start="61.5" dur="2">We&amp;#39;ll open a mill.</text></transcript>'


@pytest.fixture
def read(internet, fetcher, storage):
    def read(*tracks, captions=XML, status="OK"):
        listed = [
            {"baseUrl": f"{SITE}/api/timedtext?lang={code}", "languageCode": code, "kind": kind}
            for code, kind in tracks
        ]
        player = {
            "playabilityStatus": {"status": status},
            "captions": {"playerCaptionsTracklistRenderer": {"captionTracks": listed}},
            "microformat": {"playerMicroformatRenderer": {"publishDate": "2021-05-04T08:00:00Z"}},
        }
        script = f"<script>var ytInitialPlayerResponse = {json.dumps(player)};</script>"
        internet.serve(f"{SITE}/watch", Reply(script))
        internet.serve(f"{SITE}/api/timedtext", Reply(captions))
        reader = PageReader(fetcher, storage=storage, wayback=None)
        return reader.read("https://youtu.be/abcdefghijk")

    return read


def test_a_persons_captions_in_the_language_spoken_come_first(read, internet):
    page = read(("de", ""), ("en", "asr"), ("en-GB", ""))
    assert internet.asked(f"{SITE}/api/timedtext")[0].param("lang") == "en-GB"
    assert (page.text, page.marks) == ("We'll open a mill.", ((0, 61.5),))
    assert (page.medium, page.published) == (Medium.SUBTITLES, date(2021, 5, 4))


def test_generated_captions_are_a_machine_transcript(read):
    assert read(("en", "asr")).medium is Medium.TRANSCRIPT


def test_captions_that_robots_txt_forbids_are_not_asked_for(read, internet):
    internet.serve(f"{SITE}/robots.txt", Reply("User-agent: *\nDisallow: /api/\n"))
    with pytest.raises(Blocked, match=r"robots\.txt .* Upload its subtitles"):
        read(("en", ""))
    assert not internet.asked(f"{SITE}/api/timedtext")


@pytest.mark.parametrize("refusal", [{"captions": ""}, {"status": "LOGIN_REQUIRED"}])
def test_a_refusal_says_what_to_do_instead(read, refusal):
    with pytest.raises(Blocked, match=r"YouTube .* Upload its subtitles"):
        read(("en", ""), **refusal)
