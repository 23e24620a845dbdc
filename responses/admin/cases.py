"""The queue, the screen on which a claim is reviewed, and blind grading."""

import re
from collections import Counter
from typing import Any

from django.contrib import admin, messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path

from claims.admin_base import ReadOnlyAdmin
from claims.models import Action, Claim, Label
from claims.standing import Standing
from reports.jobs import retry_errands
from reports.models import Job
from responses import afresh, deciding, queue, rechecks
from responses.admin.forms import DecisionForm, GradeForm, RecheckForm
from responses.admin.screens import permitted, screen
from responses.models import Case, Recheck

_PAGE_SIZE = 50
_QUEUE, _CASE = "admin:responses_case_changelist", "admin:responses_case_change"


@admin.register(Case)
class CaseAdmin(ReadOnlyAdmin):
    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        return [
            path("", guarded(self._queue), name="responses_case_changelist"),
            path("blind/", guarded(self._blind), name="responses_case_blind"),
            path("<slug:public_id>/", guarded(self._review), name="responses_case_change"),
        ]

    def _queue(self, request: HttpRequest) -> HttpResponse:
        permitted(request, "view_case")
        if typed := request.GET.get("claim"):
            ids = re.findall(r"[0-9a-f]{20}", typed)
            if claim := queue.reviewable().filter(public_id__in=ids).first():
                return redirect(_CASE, claim.public_id)
            self.message_user(request, "No published claim has that address.", messages.WARNING)
        items = queue.queue()
        page = Paginator(items, _PAGE_SIZE).get_page(request.GET.get("page"))
        listed = Claim.objects.with_verdicts().select_related("subject")
        claims = listed.in_bulk([item.claim_id for item in page if item.claim_id])
        return screen(
            self,
            request,
            "queue",
            "Review queue",
            page=page,
            rows=[(item, claims.get(item.claim_id), Counter(item.why).items()) for item in page],
            overdue=sum(item.is_overdue for item in items),
            blind_left=queue.blind_sample().count(),
            blind_done=Label.objects.filter(blind=True).count(),
        )

    def _review(self, request: HttpRequest, public_id: str) -> HttpResponse:
        user = permitted(request, "view_case")
        claim = get_object_or_404(queue.reviewable().with_findings(), public_id=public_id)
        latest = claim.test.rechecks.select_related("job").last() if claim.test else None
        usable = latest if latest and rechecks.can_be_recorded(latest) else None
        asked = request.POST.get("form")
        decision = DecisionForm(
            request.POST if asked == "decide" else None,
            claim=claim,
            user=user,
            recheck=usable,
            initial={"seen": deciding.state_of(claim)},
        )
        links = [reply.link for reply in claim.replies.open() if reply.link]
        recheck = RecheckForm(
            request.POST if asked == "recheck" else None,
            initial={"link": request.GET.get("link") or next(iter(links), "")},
        )
        if asked:
            permitted(request, *Action.values)
        if decision.is_valid() and self._decide(request, claim, decision):
            return redirect(_QUEUE)
        if recheck.is_valid() and claim.test and claim.verdict:
            rechecks.ask_for(test=claim.test, by=user, **recheck.cleaned_data)
            return redirect(f"{request.path}#again")
        redo = afresh.job_of(claim.test) if claim.test else None
        if asked == "retry" and redo:
            retry_errands(Job.objects.filter(pk=redo.pk))
            return redirect(request.path)
        return screen(
            self,
            request,
            "review",
            f"Review a claim by {claim.subject}",
            **_about(claim),
            **_after(latest),
            standing=Standing.now(claim),
            verdict=claim.verdict,
            panel=claim.test and claim.test.panel,
            blind=Label.objects.filter(blind=True, verdict__test=claim.test).first(),
            replies=claim.replies.all(),
            decision=decision,
            recheck_form=recheck,
            usable=usable,
            redo=redo,
        )

    def _decide(self, request: HttpRequest, claim: Claim, form: DecisionForm) -> bool:
        try:
            review = deciding.decide(claim, form.ruling(), seen=form.cleaned_data["seen"])
        except deciding.CannotDecide as error:
            form.add_error(None, str(error))
            # The screen that comes back is up to date, so sending it again is a new decision.
            form.data = request.POST.copy()
            form.data["seen"] = deciding.state_of(claim)
            return False
        self.message_user(request, f"{review.get_action_display()}: “{claim}”", messages.SUCCESS)
        return True

    def _blind(self, request: HttpRequest) -> HttpResponse:
        """The next claim is not the reviewer's to choose, or the sample would not be random."""
        user = permitted(request, Action.UPHOLD)
        sample = queue.blind_sample().with_findings()
        if request.method == "POST":
            sample = sample.filter(public_id=request.POST.get("claim", "").replace("\0", ""))
        if (claim := sample.first()) is None:
            gone = "That claim has left the sample." if request.POST else "None is left to grade."
            self.message_user(request, gone, messages.WARNING)
            return redirect(_QUEUE)
        form = GradeForm(request.POST or None, initial={"seen": deciding.state_of(claim)})
        if form.is_valid():
            try:
                agrees = deciding.grade_blind(claim, reviewer=user, **form.cleaned_data)
            except deciding.CannotDecide as error:
                form.add_error(None, str(error))
            else:
                if agrees:
                    self.message_user(request, "The panel gave the same answer, so it is upheld.")
                    return redirect(request.path)
                self.message_user(request, "The panel differed. Review it.", messages.WARNING)
                return redirect(_CASE, claim.public_id)
        return screen(self, request, "blind", "Grade a claim blind", form=form, **_about(claim))


def _about(claim: Claim) -> dict[str, Any]:
    test = claim.test
    return {"claim": claim, "test": test, "evidence": list(test.evidence.all()) if test else []}


def _after(recheck: Recheck | None) -> dict[str, Any]:
    if recheck is None or recheck.review_id:
        return {}
    return {
        "recheck": recheck,
        "successor": rechecks.successor_of(recheck),
        "new_evidence": rechecks.evidence_of(recheck),
        "new_votes": [vars(b) | {"answer": b.verdict} for b in rechecks.ballots_of(recheck)],
        "new_decision": rechecks.decision_of(recheck) if recheck.engine else None,
    }
