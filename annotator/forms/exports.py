from django import forms

from annotator.services.exports.export_files import DEFAULT_SHARE, MAX_SHARE, SELECTIONS, Order
from bootstrapping.files.formats import FORMATS


class ExportForm(forms.Form):
    selection = forms.ChoiceField(
        choices=[(name, selection.label) for name, selection in SELECTIONS.items()], initial="pairs"
    )
    format = forms.ChoiceField(
        choices=[(ending, format_.label) for ending, format_ in FORMATS.items()], initial="tsv"
    )
    split = forms.BooleanField(required=False)
    dev = forms.IntegerField(
        label="Dev, % of the pairs",
        min_value=0,
        max_value=MAX_SHARE,
        initial=DEFAULT_SHARE,
        required=False,
    )
    test = forms.IntegerField(
        label="Test, % of the pairs",
        min_value=1,
        max_value=MAX_SHARE,
        initial=DEFAULT_SHARE,
        required=False,
    )

    def order(self) -> Order:
        return Order(**{name: v for name, v in self.cleaned_data.items() if v is not None})
