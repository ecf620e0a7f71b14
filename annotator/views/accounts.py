from django.contrib.auth import login
from django.contrib.auth.forms import UserCreationForm
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView, PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.views.decorators.http import require_http_methods

from annotator.services import accounts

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
    form: UserCreationForm[User] = UserCreationForm(request.POST or None)
    form.fields["username"].help_text = form.fields["password2"].help_text = ""
    form.fields["password1"].help_text = "At least 8 characters, and not a common password."
    if form.is_valid():
        if user := accounts.create_first_lead(token, form.save):
            login(request, user)
        return redirect("home")
    return render(request, "accounts/first_run.html", {"form": form})
