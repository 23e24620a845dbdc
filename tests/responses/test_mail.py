import socketserver
import threading

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.utils import timezone

from reliability.mail_server import mail_settings
from reports.jobs import retry_errands
from reports.models import Job
from tests.support.reviewing import run_errands


class Smtp(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            if line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                self.server.received.append(b"".join(iter(self.rfile.readline, b".\r\n")))
            is_busy = self.server.busy and line.upper().startswith(b"RCPT")
            self.wfile.write(b"451 not now for " + line if is_busy else b"250 ok\r\n")


@pytest.fixture
def use(stand_in, settings, monkeypatch, tmp_path):
    def use(url):
        monkeypatch.setenv("RELIABILITY_SMTP_URL", url)
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        for name, value in mail_settings(tmp_path, "https://reports.example").items():
            setattr(settings, name, value)

    return use


def test_with_no_server_mail_goes_to_files(use, send, settings, tmp_path):
    use("")
    settings.RELIABILITY_SITE_URL = "https://reports.example"
    send(None, "challenges", email="ann@tern.example")
    run_errands()
    (letter,) = (path.read_text() for path in tmp_path.glob("mail/*"))
    assert "To: ann@tern.example" in letter
    assert "https://reports.example/replies/confirm/" in letter


def test_a_server_that_is_busy_loses_no_mail_and_no_error_keeps_the_address(use, send):
    with socketserver.TCPServer(("127.0.0.1", 0), Smtp) as server:
        server.received, server.busy = [], True
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        use(f"smtp://127.0.0.1:{server.server_address[1]}")
        send(None, "challenges", email="ann@tern.example")
        waits = []
        while not Job.objects.failed().exists():
            Job.objects.update(next_run=timezone.now())
            run_errands()
            waits.append(round((Job.objects.get().next_run - timezone.now()).total_seconds() / 60))
        assert waits == [1, 4, 16, 60, 60, 0]
        job = Job.objects.get()
        assert (job.state, job.attempts, "ann@" in job.error) == ("failed", 6, False)
        server.busy = False
        retry_errands(Job.objects.all())
        run_errands()
        server.shutdown()
    (letter,) = server.received
    assert b"From: Reliability <no-reply@reports.example>" in letter


def test_a_server_elsewhere_gets_tls_and_a_bad_address_is_named(use, settings):
    use("smtp://ops%40a.example:p%23ss@mail.example")
    assert (settings.EMAIL_PORT, settings.EMAIL_USE_TLS) == (587, True)
    assert (settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD) == ("ops@a.example", "p#ss")
    with pytest.raises(ImproperlyConfigured, match="RELIABILITY_SMTP_URL") as error:
        use("smtp://ops:hunter#2@mail.example")
    assert "hunter" not in str(error.value)
