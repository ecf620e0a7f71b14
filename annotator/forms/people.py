from django import forms


class InvitationForm(forms.Form):
    name = forms.CharField(
        label="Informant’s name",
        max_length=150,
        widget=forms.TextInput({"autocomplete": "off", "dir": "auto"}),
    )
