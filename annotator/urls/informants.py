from django.urls import include, path

from annotator.views import answering, customising, erasing, joining
from annotator.views.access import for_the_member

for_members = [
    path("", answering.ask, name="question"),
    path("ahead/", answering.ahead, name="ahead"),
    path("consent/", joining.consent, name="consent"),
    path("profile/", joining.profile, name="profile"),
    path("profile/erase/", erasing.own, name="erase"),
    path("history/", answering.history, name="history"),
    path("questions/<int:question_id>/", answering.answer, name="answer"),
    path("questions/<int:question_id>/undo/", answering.undo, name="undo-answer"),
    path("questions/<int:question_id>/change/", answering.correct, name="change"),
    path("font/sheet.css", for_the_member(customising.font_sheet), name="font-sheet"),
    path("font/<slug:digest>", for_the_member(customising.font), name="font"),
    path("offline.js", answering.service_worker, name="service-worker"),
]

urlpatterns = [
    path("join/<str:token>/", joining.join, name="join"),
    path("answer/<int:member_id>/", include(for_members)),
]
