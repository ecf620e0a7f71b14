from typing import Any

from django import forms

from annotator.forms.fields import name_input
from annotator.models import Project
from bootstrapping.text import scripts
from bootstrapping.text.cleaning import MAX_NAME_LENGTH
from bootstrapping.text.english import fold_english

INTO_ENGLISH, FROM_ENGLISH = "into-english", "from-english"


class PairForm(forms.Form):
    native = forms.CharField(max_length=MAX_NAME_LENGTH)
    english = forms.CharField(label="English", max_length=MAX_NAME_LENGTH, widget=name_input())
    may_stay_in_latin = False  # as BBC does

    def __init__(self, project: Project, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.project = project
        self.fields["native"].label = project.language_name
        self.fields["native"].widget = name_input(project)

    def clean_native(self) -> str:
        native: str = self.cleaned_data["native"]
        script = self.project.script
        allowed = [script, scripts.LATIN] if self.may_stay_in_latin else [script]
        is_readable = any(scripts.in_script(native, each) for each in allowed)
        if not self.project.orthography.key(native) or not is_readable:
            raise forms.ValidationError(f"This is not in the {scripts.script_name(script)} script.")
        return native

    def clean_english(self) -> str:
        english: str = self.cleaned_data["english"]
        if not fold_english(english) or not scripts.in_script(english, "Latn"):
            raise forms.ValidationError("The English spelling needs English letters.")
        return english


class CorrectionForm(PairForm):
    replace = forms.BooleanField(label="Reject the present spelling", required=False, initial=True)


class NameForm(forms.Form):
    name = forms.CharField(max_length=MAX_NAME_LENGTH)

    def __init__(self, project: Project, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].label = f"A name in {project.language_name}"
        self.fields["name"].widget = name_input(project, autofocus=True)


class EitherNameForm(NameForm):
    direction = forms.ChoiceField(required=False, widget=forms.RadioSelect)

    def __init__(self, project: Project, *args: Any, **kwargs: Any) -> None:
        super().__init__(project, *args, **kwargs)
        self.project, language = project, project.language_name
        self.fields["name"].label = f"A name in {language} or in English"
        self.fields["name"].widget.attrs["dir"] = "auto"
        choices = {"": "By its script", INTO_ENGLISH: "Into English", FROM_ENGLISH: "From English"}
        self.fields["direction"].choices = choices.items()  # type: ignore[attr-defined]

    @property
    def is_reverse(self) -> bool:
        """Native names hold Latin initials and acronyms, and English ones no native letters."""
        if direction := self.cleaned_data["direction"]:
            return bool(direction == FROM_ENGLISH)
        name = self.cleaned_data["name"]
        is_native = any(scripts.in_script(letter, self.project.script) for letter in name)
        return not is_native and scripts.in_script(name, scripts.LATIN)
