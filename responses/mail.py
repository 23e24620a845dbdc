"""Emails to a reply's sender. They hold none of its text, so they can't carry anyone's spam."""

from email.utils import parseaddr
from smtplib import SMTPAuthenticationError, SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.encoding import punycode

from reports.errors import ReportError
from reports.models import Errand, Job
from reports.steps import Save
from responses.models import Reply
from sources.web import Outage

RECEIVED, DECIDED = "received", "decided"
_SUBJECTS = {RECEIVED: "We have your message", DECIDED: "Staff have decided on your message"}
_FIRST_WAIT = 60  # seconds; servers that put off new senders do so for some minutes


def queue(letter: str, reply: Reply) -> None:
    """A job, so that a mail server that is down loses nothing and keeps no visitor waiting."""
    if reply.email:
        Job.objects.create(stage=Errand.MAIL, item=f"{letter} {reply.pk}")


def send(job: Job) -> Save:
    letter, pk = job.item.split()
    reply = Reply.objects.get(pk=pk)
    context = {"reply": reply, "confirm_url": reverse("reply-confirm", args=[reply.email_token])}
    return deliver(
        job,
        subject=f"{_SUBJECTS[letter]} ({reply.reference})",
        body=render_to_string(f"mail/{letter}.txt", context),
        to=[reply.email],  # if it has been erased since, nothing is sent
    )


def deliver(job: Job, *, subject: str, body: str, to: list[str]) -> Save:
    """A worker that dies just after sending will send again. The copy has the same Message-ID,
    by which a mailbox can drop it.
    """
    name = salted_hmac("mail", f"{job.pk} {subject} {body}", algorithm="sha256").hexdigest()[:32]
    domain = punycode(parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2])
    headers = {"Auto-Submitted": "auto-generated", "Message-ID": f"<{name}@{domain}>"}
    message = EmailMessage(f"Reliability: {subject}", body, to=to, headers=headers)
    wait = _FIRST_WAIT * 4 ** (job.attempts - 1)
    # What a server says can repeat the address, so none of it is kept.
    try:
        message.send()
    except SMTPAuthenticationError:
        raise ReportError("The mail server refused the login in RELIABILITY_SMTP_URL.") from None
    except SMTPRecipientsRefused as error:
        refused = "The mail server refused the address."
        lasting = all(code >= 500 for code, _ in error.recipients.values())
        raise (ReportError(refused) if lasting else Outage(refused, retry_after=wait)) from None
    except OSError as error:
        cause = f"The mail could not be sent ({type(error).__name__})."
        raise Outage(cause, retry_after=wait) from None
    return lambda: None
