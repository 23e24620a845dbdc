"""What staff fill in. Every decision needs a reason."""

from typing import Any

from django import forms
from django.contrib.auth.models import User

from claims.models import Action, Claim
from claims.models.findings import ANSWERS
from claims.standing import Standing
from method.answers import Side, Verdict
from method.quotes import LONGEST_QUOTE
from method.statements import Kind
from method.terms import Terms
from responses.admin.terms import fields_for, starting_terms, terms_from
from responses.deciding import Ruling, actions_for
from responses.fields import Link, StaffWords
from responses.models import Recheck

_VERBS = {
    Action.UPHOLD: "Uphold the finding: it stands, and is marked as reviewed",
    Action.CORRECT: "Correct the verdict: yours takes its place",
    Action.VOID: "Void the test: you mend its terms, and the claim is researched afresh",
    Action.WITHDRAW: "Withdraw the claim: it counts for nothing, and this can’t be undone",
}
_TERM = "terms_"
_TIMING = {"": "Not on record", "yes": "On time", "no": "Not on time"}


def reason_field(help_text: str) -> StaffWords:
    return StaffWords("Reason", 2000, rows=4, missing="Give a reason.", help_text=help_text)


class DecisionForm(forms.Form):
    seen = forms.CharField(widget=forms.HiddenInput)
    action = forms.ChoiceField(
        label="Decision",
        widget=forms.RadioSelect,
        error_messages={"required": "Choose a decision."},
    )
    answer = forms.ChoiceField(
        label="Corrected verdict", choices=[("", "Choose"), *ANSWERS], required=False
    )
    on_time = forms.ChoiceField(label="Timing", choices=_TIMING.items(), required=False)
    missing_context = forms.BooleanField(
        label="The claim holds as worded, but leaves out decisive context (say what below)",
        required=False,
    )
    recheck = forms.BooleanField(
        label="Put the new run on the record, with its evidence (if you uphold or correct)",
        required=False,
    )
    shown_recheck = forms.IntegerField(widget=forms.HiddenInput, required=False)
    replies = forms.TypedMultipleChoiceField(
        label="Messages that this decision answers",
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    reason = reason_field("It is published on the claim’s page. Say nothing of motive.")

    def __init__(
        self, *args: Any, claim: Claim, user: User, recheck: Recheck | None, **kwargs: Any
    ) -> None:
        super().__init__(*args, **kwargs)
        self._user, self._recheck, self._verdict = user, recheck, claim.verdict
        allowed = [each for each in actions_for(claim) if user.has_perm(f"responses.{each}")]
        replies = [(reply.pk, f"{reply}, from {reply.writer}") for reply in claim.replies.open()]
        self.fields["action"].choices = [(each, _VERBS[each]) for each in allowed]  # type: ignore[attr-defined]
        self.fields["replies"].choices = replies  # type: ignore[attr-defined]
        self.initial.update(replies=[pk for pk, _ in replies], recheck=True)
        review = Standing.now(claim).review
        self.initial["missing_context"] = bool(review and review.missing_context)
        self.initial["shown_recheck"] = recheck and recheck.pk
        self._before = starting_terms(claim) if claim.verdict else None
        self._terms: Terms | None = None
        self._term_fields = fields_for(self._before) if self._before else {}
        self.fields |= {_TERM + name: field for name, field in self._term_fields.items()}
        if claim.kind != Kind.PROMISE:
            del self.fields["on_time"]

    @property
    def terms(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith(_TERM)]

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("action") == Action.CORRECT:
            self._check_correction()
        if data.get("missing_context"):
            self._check_context()
        if data.get("action") == Action.VOID:
            self._check_terms()
        else:
            for field in self.terms:
                self.errors.pop(field.name, None)
        if data.get("recheck") and data.get("shown_recheck") != (
            self._recheck and self._recheck.pk
        ):
            self.add_error(None, "The panel has been run again since. Read that run first.")

    def ruling(self) -> Ruling:
        data = self.cleaned_data
        return Ruling(
            action=Action(data["action"]),
            reason=data["reason"],
            reviewer=self._user,
            answer=Verdict(data["answer"]) if data["answer"] else None,
            on_time={"yes": True, "no": False}.get(data.get("on_time", "")),
            missing_context=data["missing_context"],
            terms=self._terms,
            recheck=self._recheck if data["recheck"] else None,
            replies=data["replies"],
        )

    def _check_terms(self) -> None:
        if self._before is None or any(field.errors for field in self.terms):
            return
        data = {name: self.cleaned_data[_TERM + name] for name in self._term_fields}
        try:
            self._terms = terms_from(data, before=self._before)
        except forms.ValidationError as error:
            for name, messages in error.message_dict.items():
                self.add_error(_TERM + name, messages[0])

    def _check_context(self) -> None:
        data = self.cleaned_data
        answers = {Action.UPHOLD: self._verdict and self._verdict.answer}
        answer = (answers | {Action.CORRECT: data.get("answer")}).get(data.get("action", ""))
        if not answer:
            data["missing_context"] = False
        elif Verdict(answer).side is not Side.HELD:
            self.add_error("missing_context", "Only a true or mostly true claim can lack context.")

    def _check_correction(self) -> None:
        answer, timing = self.cleaned_data.get("answer"), self.cleaned_data.get("on_time")
        if answer == "":
            self.add_error("answer", "Choose the corrected verdict.")
        elif answer and timing:
            unlike = {"yes": Verdict(answer).side is Side.FAILED, "no": answer == Verdict.TRUE}
            if unlike[timing] or answer == Verdict.UNRESOLVABLE:
                self.add_error("on_time", "That timing does not fit that verdict.")


class RecheckForm(forms.Form):
    link = Link("Link", help_text="Leave it empty to run the panel on the same evidence.")
    words = StaffWords(
        "Words on that page (optional)",
        LONGEST_QUOTE,
        rows=2,
        help_text="The engine picks quotes itself. Any that you give are checked in the same way.",
    )

    def clean(self) -> None:
        if self.cleaned_data.get("words") and self.cleaned_data.get("link") == "":
            self.add_error("link", "Give the link to the page that has these words.")


class GradeForm(forms.Form):
    seen = forms.CharField(widget=forms.HiddenInput)
    answer = forms.ChoiceField(
        label="Your answer",
        choices=ANSWERS,
        widget=forms.RadioSelect,
        error_messages={"required": "Choose an answer."},
    )
    reason = reason_field("It is published if your answer is the panel’s.")


class SettleForm(forms.Form):
    reason = reason_field("An answer is published. A reason for hiding goes only to the sender.")
