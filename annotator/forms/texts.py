from typing import Any

from django import forms

from annotator.forms.fields import name_input
from annotator.models import Project
from annotator.services.marking import MAX_CHARACTERS


class TextForm(forms.Form):
    # No `max_length`: a browser would cut a longer text short without a word.
    text = forms.CharField(help_text=f"Up to {MAX_CHARACTERS:,} characters. It is not kept.")

    def __init__(self, project: Project, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["text"].label = f"A text in {project.language_name}"
        self.fields["text"].widget = forms.Textarea(name_input(project, rows=6).attrs)

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"].replace("\r\n", "\n")
        if len(text) > MAX_CHARACTERS:
            raise forms.ValidationError(
                f"This text has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}."
            )
        return text
