import shutil
import subprocess
from datetime import date

import pytest

from engines.hosted.config import Model
from method.subjects import Profile
from reports.making import make_analysis
from reports.output import analysis_json
from reports.steps.describe import admissible
from tests.support.archives import DOMAIN, NAME, paper, write_archive
from tests.support.internet import Reply, json_reply
from tests.support.reports import AS_OF
from tests.support.speech import hum, hush, recording, subtitled

SUBJECT = Profile(NAME, domains=(DOMAIN,))


def test_a_machine_transcript_is_never_evidence(db):
    written, heard = subtitled("They sold 15 looms."), subtitled("they sold 50 looms")
    assert admissible([written, heard], SUBJECT) == (written,)


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_a_linked_recording_goes_to_hosted_whisper_and_counts_against_the_budget(live, settings):
    settings.RELIABILITY_HOSTED_WHISPER = Model("openai/whisper-1", f"{live.base}/v1")
    words, address = "We will build S1 by 2020.", f"https://{DOMAIN}/call.wav"
    segments = [{"start": 1, "end": 3, "text": words, "no_speech_prob": 0.1}]
    live.serve("/v1/audio/transcriptions", json_reply({"text": words, "segments": segments}))
    live.serve(address, Reply(recording(hush(10.2), hum(3.8))))
    report = make_analysis(
        addresses=[address], subject=SUBJECT, archive=None, as_of=AS_OF, extract_only=True
    )
    (claim,) = analysis_json(report)["claims"]
    assert (claim["quote"], claim["place"]["link"]) == (words, f"{address}#t=11")
    call = report.calls.get()
    assert (call.outcome, call.input_tokens, call.cost) == ("ok", 100, pytest.approx(0.0004))


@pytest.mark.slow
@pytest.mark.models
@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="It needs espeak-ng, for a voice.")
def test_a_voice_goes_through_whisper_to_a_checked_claim_with_its_time(db, settings, tmp_path):
    settings.RELIABILITY_WHISPER = "openai/whisper-tiny"
    talk = tmp_path / "talk"
    speech = 'Good morning.<break time="6s"/>We will open a new factory in London by June 2022.'
    subprocess.run(["espeak-ng", "-m", "-ven-us", "-s140", "-w", talk, speech], check=True)
    news = paper("factory", "2022-05-11", f"{NAME} opened a new factory in London on 10 May 2022.")
    report = make_analysis(
        addresses=[str(talk)],
        subject=SUBJECT,
        archive=write_archive(tmp_path / "web", [news]),
        as_of=AS_OF,
        said_on=date(2021, 3, 1),
    )
    (claim,) = (each for each in analysis_json(report)["claims"] if "factory" in each["quote"])
    assert (claim["status"], claim["due"], claim["verdict"]) == ("checked", "2022-06-30", "true")
    assert 6 < claim["place"]["seconds"] < 8.5
    assert claim["place"]["machine_transcript"]
