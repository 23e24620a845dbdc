"""Emails to a reply's sender. They hold none of its text, so they can't carry anyone's spam."""

from smtplib import SMTPAuthenticationError, SMTPRecipientsRefused

from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse

from reports.errors import ReportError
from reports.models import Errand, Job
from reports.steps import Save
from responses.models import Reply
from sources.web import Outage

RECEIVED, DECIDED = "received", "decided"
_SUBJECTS = {RECEIVED: "We have your message", DECIDED: "Staff have decided on your message"}


def queue(letter: str, reply: Reply) -> None:
    """A job, so that a mail server that is down loses nothing and keeps no visitor waiting."""
    if reply.email:
        Job.objects.create(stage=Errand.MAIL, item=f"{letter} {reply.pk}")


def send(job: Job) -> Save:
    letter, pk = job.item.split()
    reply = Reply.objects.get(pk=pk)
    context = {"reply": reply, "confirm_url": reverse("reply-confirm", args=[reply.email_token])}
    message = EmailMessage(
        subject=f"Reliability: {_SUBJECTS[letter]} ({reply.reference})",
        body=render_to_string(f"mail/{letter}.txt", context),
        to=[reply.email],  # if it has been erased since, nothing is sent
        headers={"Auto-Submitted": "auto-generated"},
    )
    # What a server says can repeat the address, so none of it is kept.
    try:
        message.send()
    except SMTPAuthenticationError:
        raise ReportError("The mail server refused the login in RELIABILITY_SMTP_URL.") from None
    except SMTPRecipientsRefused as error:
        lasting = all(code >= 500 for code, _ in error.recipients.values())
        raise (ReportError if lasting else Outage)("The mail server refused the address.") from None
    except OSError as error:
        raise Outage(f"The mail could not be sent ({type(error).__name__}).") from None
    return lambda: None
