from typing import Any

from django import forms

from annotator.forms.fields import name_input
from annotator.models import Project
from annotator.services.text import marking, sentences
from bootstrapping.text.scripts import LATIN, in_script, script_name


class TextForm(forms.Form):
    # No `max_length`: a browser would cut a longer text short without a word.
    text = forms.CharField()

    def __init__(self, project: Project, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.script, self.limit = self.script_and_limit(project)
        self.fields["text"].label = f"A text in {project.language_name}"
        self.fields["text"].help_text = f"Up to {self.limit:,} characters. It is not kept."
        self.fields["text"].widget = forms.Textarea(name_input(project, rows=6).attrs)

    def script_and_limit(self, project: Project) -> tuple[str, int]:
        return project.script, marking.most_characters(project)

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"].replace("\r\n", "\n")
        if len(text) > self.limit:
            raise forms.ValidationError(
                f"This text has {len(text):,} characters, and the limit is {self.limit:,}."
            )
        if not any(in_script(letter, self.script) for letter in set(text)):
            raise forms.ValidationError(
                f"This has no words in the {script_name(self.script)} script."
            )
        return text


class EnglishTextForm(TextForm):
    def __init__(self, project: Project, *args: Any, **kwargs: Any) -> None:
        super().__init__(project, *args, **kwargs)
        self.fields["text"].label = "A text in English"
        self.fields["text"].widget = forms.Textarea(name_input(rows=4).attrs)

    def script_and_limit(self, project: Project) -> tuple[str, int]:
        return LATIN, sentences.MAX_CHARACTERS
