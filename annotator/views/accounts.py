from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView, PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.views.decorators.http import require_http_methods

from annotator.forms.people import AccountForm
from annotator.services import accounts, team
from bootstrapping.errors import InputError

sign_in = LoginView.as_view(
    template_name="accounts/sign_in.html",
    redirect_authenticated_user=True,
    extra_context={"is_first_run": accounts.is_first_run},
)


class ChangePassword(SuccessMessageMixin, PasswordChangeView):  # type: ignore[type-arg]
    template_name = "accounts/password.html"
    success_url = reverse_lazy("home")
    success_message = "Your password is changed."


@require_http_methods(["GET", "HEAD", "POST"])
def first_run(request: HttpRequest, token: str) -> HttpResponse:
    if not accounts.is_first_run_token(token):
        return render(request, "accounts/link_used.html", status=404)
    form = AccountForm(request.POST or None)
    if form.is_valid():
        if user := accounts.create_first_lead(token, form.save):
            login(request, user)
        return redirect("home")
    return render(request, "accounts/first_run.html", {"form": form})


@require_http_methods(["GET", "HEAD", "POST"])
def join_team(request: HttpRequest, token: str) -> HttpResponse:
    """Only a post uses the invitation up, so that a chat app's preview does not."""
    member = team.invited_by(token)
    if member is None:
        return render(request, "accounts/link_used.html", {"is_invitation": True}, status=404)
    user = request.user if isinstance(request.user, User) else None
    form = AccountForm(request.POST if request.method == "POST" and not user else None)
    if request.method == "POST" and (user or form.is_valid()):
        try:
            member = team.accept(token, lambda: user or form.save())
        except InputError as error:
            messages.error(request, str(error))
        else:
            login(request, member.user)
            return redirect(member.project)
    context = {"form": form, "member": member}
    return render(request, "accounts/join_team.html", context)
