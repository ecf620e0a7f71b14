from django.contrib.auth.views import LogoutView
from django.urls import include, path, register_converter
from django.urls.converters import StringConverter

from annotator.views import (
    accounts,
    erasing,
    loans,
    overview,
    pairs,
    people,
    projects,
    review,
    runs,
    second_look,
    swaps,
    trying,
    uploads,
)
from annotator.views.access import for_accounts


class ReviewTab(StringConverter):
    regex = "human|mined"


register_converter(ReviewTab, "tab")

in_a_project = [
    path("", overview.overview, name="overview"),
    path("activity/", overview.activity, name="activity"),
    path("train/", overview.train, name="train"),
    path("jobs/<int:job_id>/cancel/", overview.cancel, name="cancel"),
    path("settings/", projects.edit, name="settings"),
    path("settings/delete/", erasing.delete_project, name="delete-project"),
    path("log/", projects.log, name="log"),
    path("swaps/", swaps.index, name="swaps"),
    path("swaps/<int:swap_id>/reverse/", swaps.reverse, name="reverse-swap"),
    path("related/", loans.index, name="loans"),
    path("related/<int:source_id>/borrow/", loans.start, name="borrow"),
    path("related/<int:source_id>/stop/", loans.stop, name="stop-borrowing"),
    path("runs/", runs.index, name="runs"),
    path("runs/compare/", runs.compare, name="compare"),
    path("runs/differences/", runs.differences, name="differences"),
    path("runs/newest/", runs.follow_newest, name="follow-newest"),
    path("runs/<int:run_id>/restore/", runs.restore, name="restore-model"),
    path("uploads/", uploads.index, name="uploads"),
    path("uploads/<int:upload_id>/", uploads.report, name="upload"),
    path("uploads/<int:upload_id>/confirm/", uploads.confirm, name="confirm-upload"),
    path("uploads/<int:upload_id>/remove/", uploads.remove, name="remove-upload"),
    path("people/", people.index, name="people"),
    path("people/<int:member_id>/reissue/", people.reissue, name="reissue"),
    path("people/<int:member_id>/revoke/", people.revoke, name="revoke"),
    path("people/<int:member_id>/", people.person, name="person"),
    path("people/<int:member_id>/role/", people.change_role, name="role"),
    path("people/<int:member_id>/set-aside/", people.set_aside, name="set-aside"),
    path("people/<int:member_id>/restore/", people.restore_work, name="restore-work"),
    path("people/<int:member_id>/erase/", erasing.on_request, name="erase-person"),
    path("review/conflicts/", second_look.conflicts, name="conflicts"),
    path("review/suspects/", second_look.doubtful, name="suspects"),
    path("review/rulings/", review.past_rulings, name="rulings"),
    path("review/settle/", second_look.settle, name="settle"),
    path("review/gold/", review.gold, name="gold"),
    path("review/type/", review.classify, name="classify"),
    path("review/<tab:tab>/", review.index, name="review"),
    path("review/<tab:tab>/rule/", review.rule, name="rule"),
    path("review/<tab:tab>/undo/<uuid:act>/", review.undo, name="undo"),
    path("review/<tab:tab>/<int:row_id>/", pairs.detail, name="pair"),
    path("try/", trying.try_model, name="try"),
    path("try/text/", trying.mark, name="mark"),
    path("try/link/", trying.link, name="link"),
    path("explain/", trying.explain, name="explain"),
]

urlpatterns = [
    path("", projects.home, name="home"),
    path("first-run/<str:token>/", accounts.first_run, name="first-run"),
    path("team/<str:token>/", accounts.join_team, name="join-team"),
    path("sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("password/", for_accounts(accounts.ChangePassword.as_view()), name="password"),
    path("projects/new/", projects.create, name="new-project"),
    path("projects/demo/", projects.open_demo, name="demo"),
    path("projects/<int:project_id>/", include(in_a_project)),
]
