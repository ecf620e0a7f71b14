from django.urls import include, path

from annotator.views import answering, joining

for_members = [
    path("", answering.ask, name="question"),
    path("consent/", joining.consent, name="consent"),
    path("history/", answering.history, name="history"),
    path("questions/<int:question_id>/", answering.answer, name="answer"),
    path("questions/<int:question_id>/change/", answering.correct, name="change"),
]

urlpatterns = [
    path("join/<str:token>/", joining.join, name="join"),
    path("answer/<int:member_id>/", include(for_members)),
]
