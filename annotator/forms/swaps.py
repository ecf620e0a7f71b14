from typing import Any, cast

from django import forms

from annotator.forms.fields import NAME_ATTRIBUTES
from annotator.models import Membership, Swap
from annotator.services.annotations import swaps
from bootstrapping.errors import InputError

MAX_LENGTH = 2000


class SwapForm(forms.Form):
    rules = forms.CharField(
        label="Letters, one swap a line",
        max_length=MAX_LENGTH,
        widget=forms.Textarea({**NAME_ATTRIBUTES, "rows": 4, "dir": "auto", "class": "alphabet"}),
        help_text="With = between two letters, each becomes the other. "
        "With >, the first becomes the second.",
    )
    side = forms.ChoiceField(label="Change", choices=Swap.Side.choices)
    member = forms.ModelChoiceField(
        Membership.objects.none(), label="In the answers of", required=False, empty_label="Everyone"
    )

    def __init__(self, lead: Membership, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.lead = lead
        choice = cast("forms.ModelChoiceField[Membership]", self.fields["member"])
        choice.queryset = lead.project.members.order_by("pk")

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if "rules" in data and "side" in data:
            script = self.lead.project.script if data["side"] == Swap.Side.NATIVE else "Latn"
            try:
                data["letters"] = swaps.parse(data["rules"], script)
            except InputError as error:
                self.add_error("rules", str(error))
        return data

    def swap(self) -> Swap:
        """Not yet saved."""
        chosen = {name: self.cleaned_data[name] for name in ("letters", "side", "member")}
        return Swap(project=self.lead.project, author=self.lead, **chosen)
