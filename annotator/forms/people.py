from typing import Any

from django import forms
from django.contrib.auth.forms import UserCreationForm

from annotator.models import Membership

Role = Membership.Role

# In the order in which they are offered.
ROLES = {
    Role.INFORMANT: "A speaker who answers questions, with no account. Sees only their own work.",
    Role.REVIEWER: "Also sees the overview, rules on pairs, settles conflicts and marks gold.",
    Role.LEAD: "Also manages people, uploads, runs, settings and exports, as you do.",
}


class InvitationForm(forms.Form):
    name = forms.CharField(
        label="Their name",
        max_length=150,
        widget=forms.TextInput({"autocomplete": "off", "dir": "auto"}),
    )
    role = forms.ChoiceField(choices=ROLES, initial=Role.INFORMANT, required=False)

    def clean_role(self) -> str:
        return str(self.cleaned_data["role"] or Role.INFORMANT)


class AccountForm(UserCreationForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = self.fields["password2"].help_text = ""
        self.fields["password1"].help_text = "At least 8 characters, and not a common password."
