from django.urls import path

from responses.views import corrections, replies

urlpatterns = [
    path("claims/<slug:public_id>/reply/", replies.reply, name="reply"),
    path("claims/<slug:public_id>/error/", replies.report_error, name="report-error"),
    path("challenges/", replies.challenges, name="challenges"),
    path("replies/<slug:token>/", replies.status, name="reply-status"),
    path("replies/confirm/<slug:token>/", replies.confirm, name="reply-confirm"),
    path("corrections/", corrections.register, name="corrections"),
    path("corrections/<int:year>/", corrections.register, name="corrections"),
]
