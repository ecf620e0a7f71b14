from typing import Any

from django import forms

from annotator.forms.fields import name_input
from annotator.models import Project
from annotator.services.text import marking, sentences


class TextForm(forms.Form):
    limit = marking.MAX_CHARACTERS
    # No `max_length`: a browser would cut a longer text short without a word.
    text = forms.CharField()

    def __init__(self, project: Project, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["text"].label = f"A text in {project.language_name}"
        self.fields["text"].help_text = f"Up to {self.limit:,} characters. It is not kept."
        self.fields["text"].widget = forms.Textarea(name_input(project, rows=6).attrs)

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"].replace("\r\n", "\n")
        if len(text) > self.limit:
            raise forms.ValidationError(
                f"This text has {len(text):,} characters, and the limit is {self.limit:,}."
            )
        return text


class EnglishTextForm(TextForm):
    limit = sentences.MAX_CHARACTERS

    def __init__(self, project: Project, *args: Any, **kwargs: Any) -> None:
        super().__init__(project, *args, **kwargs)
        example = "Mohit is going to Haryana with Kunal."
        self.fields["text"].label = "A text in English"
        self.fields["text"].widget = forms.Textarea(name_input(rows=4, placeholder=example).attrs)
