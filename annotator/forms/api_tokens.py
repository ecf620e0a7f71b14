from django import forms


class TokenForm(forms.Form):
    name = forms.CharField(
        label="What will use it?",
        max_length=100,
        widget=forms.TextInput(
            {"autocomplete": "off", "dir": "auto", "placeholder": "Nightly export"}
        ),
    )
    can_write = forms.BooleanField(
        label="It may also add pairs, fill in spreadsheets, and start and cancel runs",
        required=False,
    )
