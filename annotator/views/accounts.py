import secrets
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView, PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.views.decorators.http import require_http_methods

from annotator.forms.people import AccountForm
from annotator.services.access import accounts, sign_in
from annotator.services.projects import team
from bootstrapping.errors import InputError

BROWSER_COOKIE = "onoma_browser"
BROWSER_COOKIE_AGE = timedelta(days=365)


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    redirect_authenticated_user = True
    extra_context = {"is_first_run": accounts.is_first_run}
    # Django's view would also check a password that came by PUT.
    http_method_names = ["get", "head", "post"]

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        blank = AuthenticationForm(request)
        # As the form will read it, so that another way of writing a name gains no tries.
        username = blank.fields["username"].to_python(request.POST.get("username", "")) or ""
        browser = request.get_signed_cookie(BROWSER_COOKIE, None, salt=username)
        if wait := sign_in.count_try(username, browser):
            blank.initial["username"] = username
            context = self.get_context_data(form=blank, wait=wait)
            return self.render_to_response(context, status=429, headers={"Retry-After": wait})
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        return _know_browser(self.request, super().form_valid(form))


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
        return _know_browser(request, redirect("home"))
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
            return _know_browser(request, redirect(member.project))
    context = {"form": form, "member": member}
    return render(request, "accounts/join_team.html", context)


def _know_browser(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Give it tries of its own at this account's password. The cookie opens nothing."""
    if request.user.is_authenticated:
        response.set_signed_cookie(
            BROWSER_COOKIE,
            secrets.token_urlsafe(16),
            salt=request.user.get_username(),
            max_age=BROWSER_COOKIE_AGE,
            path=reverse("sign-in"),
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
    return response
