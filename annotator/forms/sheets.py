from typing import Any

from django import forms

from annotator.forms.fields import NAME_ATTRIBUTES
from annotator.forms.uploads import FileForm

# Django takes 2.5 MB of a form's text, and a character may have four bytes.
MAX_PASTED = 500_000
PASTED_NAME = "Pasted names"


class SheetForm(FileForm):
    pasted = forms.CharField(
        label="Or paste names, one a line, or cells from a spreadsheet",
        required=False,
        strip=False,
        max_length=MAX_PASTED,
        widget=forms.Textarea({**NAME_ATTRIBUTES, "rows": 4, "dir": "auto"}),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["file"].required = False
        # A browser would cut a longer list short without a word.
        del self.fields["pasted"].widget.attrs["maxlength"]

    def clean(self) -> None:
        file, pasted = self.cleaned_data.get("file"), self.cleaned_data.get("pasted", "").strip()
        if not self.errors and bool(file) == bool(pasted):
            self.add_error("file", f"Choose a file or paste names{', not both' if file else ''}.")

    def table(self) -> tuple[str, bytes]:
        """Its name and its bytes."""
        if file := self.cleaned_data["file"]:
            return file.name, file.read()
        return PASTED_NAME, self.cleaned_data["pasted"].encode()


class CorrectionForm(forms.Form):
    row = forms.IntegerField(min_value=1)
    column = forms.IntegerField(min_value=0)
    spelling = forms.CharField(required=False)
    scope = forms.ChoiceField(choices=[(each, each) for each in ("row", "everywhere", "back")])
