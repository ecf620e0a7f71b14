from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from annotator.forms.uploads import FileForm, within_limit
from annotator.models import MatchDecision, Project, Sheet
from annotator.services.datasets import sheet_names


class ListsForm(FileForm):
    """Its `file` is the English list. The native names are in a sheet, or in a new file."""

    sheet = forms.ModelChoiceField(Sheet.objects.none(), required=False, empty_label="A new file")
    native = forms.FileField(allow_empty_file=True, max_length=255, required=False)

    def __init__(self, project: Project, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field: Any = self.fields["sheet"]
        field.queryset = sheet_names.to_fill(project).filter(kind=Sheet.Kind.NATIVE).defer("table")

    def clean_native(self) -> "UploadedFile[bytes]":
        return within_limit(self.cleaned_data["native"])

    def clean(self) -> None:
        sheet, file = self.cleaned_data.get("sheet"), self.cleaned_data.get("native")
        if not self.errors and bool(sheet) == bool(file):
            both = "Choose a spreadsheet or a new file, not both."
            self.add_error("native", both if file else "Choose a file.")


class DecisionForm(forms.Form):
    """A button that names an English row confirms it."""

    row = forms.IntegerField(min_value=1)
    english_row = forms.IntegerField(min_value=1, required=False)
    verdict = forms.ChoiceField(choices=MatchDecision.Verdict.choices, required=False)

    def clean(self) -> None:
        if self.cleaned_data.get("english_row"):
            self.cleaned_data["verdict"] = MatchDecision.Verdict.CONFIRMED
        elif not self.cleaned_data.get("verdict"):
            raise forms.ValidationError("Say what is decided.")
