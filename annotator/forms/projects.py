import re
from typing import Any, cast

from django import forms

import bootstrapping
from annotator.forms.fields import NAME_ATTRIBUTES
from annotator.models import Project
from annotator.services.projects import project_setup
from annotator.services.training import pipeline
from bootstrapping.errors import InputError
from bootstrapping.text import scripts
from bootstrapping.text.languages import Language, languages, parse_alphabet

MAX_ALPHABET_LENGTH = 5000


class WordsField(forms.CharField):
    """A list of strings, typed with spaces between them."""

    def prepare_value(self, value: Any) -> Any:
        return " ".join(value) if isinstance(value, list) else value


class ProjectForm(forms.ModelForm):  # type: ignore[type-arg]
    name = forms.CharField(
        label="Project name",
        max_length=100,
        required=False,
        help_text="Left empty, it is named after the language.",
    )
    alphabet = WordsField(
        required=False,
        max_length=MAX_ALPHABET_LENGTH,
        widget=forms.Textarea({**NAME_ATTRIBUTES, "rows": 3, "dir": "auto", "class": "alphabet"}),
        help_text="Letters with spaces between them. Informants are asked for names with each one.",
    )
    script = forms.ChoiceField(required=False)
    language_code = forms.RegexField(
        r"^[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8}){0,3}$",
        strip=True,
        required=False,
        error_messages={"invalid": "A language code looks like hy or pa-Arab."},
        help_text="Such as hy for Armenian.",
    )
    countries = WordsField(
        required=False,
        max_length=1000,
        help_text="Two-letter codes, such as AM. Informants are asked about places there.",
    )

    class Meta:
        model = Project
        fields = [
            *("name", "language_name", "language_code", "script", "alphabet", "countries"),
            *("variety", "convention", "licence", "target"),
        ]
        labels = {
            "convention": "Spelling convention",
            "licence": "Licence of the data",
            "target": "Names to collect",
        }
        help_texts = {
            "variety": "The dialect or spelling tradition, such as Eastern Armenian.",
            "convention": "Informants see this wherever they type English.",
            "licence": "Informants agree to this before they start.",
            "target": "How many different native names you aim for.",
        }
        widgets: dict[str, forms.Widget] = {"licence": forms.TextInput({"list": "licences"})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        codes = {listed.script for listed in languages()}.union(
            filter(None, [self.instance.script])
        )
        named = [
            (code, scripts.script_name(code)) for code in sorted(codes, key=scripts.script_name)
        ]
        cast(forms.ChoiceField, self.fields["script"]).choices = [
            ("", "The one that the letters are in"),
            *named,
        ]
        for name, field in self.fields.items():
            # The alphabet is needed in all but a few scripts.
            if not field.required and name != "alphabet":
                self[name].label = f"{self[name].label} (optional)"

    @staticmethod
    def proposal_for(language: Language) -> dict[str, Any]:
        return {
            "language_name": language.name,
            "language_code": language.code,
            "script": language.script,
            "alphabet": list(language.alphabet),
            "countries": list(language.countries),
        }

    def clean_alphabet(self) -> list[str]:
        try:
            return list(parse_alphabet(self.cleaned_data["alphabet"]))
        except InputError as error:
            raise forms.ValidationError(str(error)) from error

    def clean_countries(self) -> list[str]:
        codes = self.cleaned_data["countries"].upper().replace(",", " ").split()
        if not all(re.fullmatch("[A-Z]{2}", code) for code in codes):
            raise forms.ValidationError("Give each country as two letters, such as AM or IN.")
        return list(dict.fromkeys(codes))

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("name") == "" and "language_name" in data:
            data["name"] = f"{data['language_name'][:90]} names"
        if "alphabet" in data and "script" in data:
            data["script"] = data["script"] or scripts.main_script(data["alphabet"])
            if problem := _script_problem(data["script"], data["alphabet"]):
                del data["script"]
                self.add_error("alphabet", problem)
        super().clean()
        return data


class PercentField(forms.FloatField):
    """A fraction, typed as a percentage."""

    def __init__(self, *, most: int, **kwargs: Any) -> None:
        super().__init__(min_value=0, max_value=most, **kwargs)

    def prepare_value(self, value: Any) -> Any:
        return f"{100 * value:g}" if isinstance(value, float) else value

    def clean(self, value: Any) -> float:
        return float(super().clean(value)) / 100


class ChangeForm(forms.ModelForm):  # type: ignore[type-arg]
    @property
    def changed_fields(self) -> set[str]:
        # Not changed_data, which compares what was typed and misses a script that was inferred.
        return {name for name in self.fields if self.cleaned_data[name] != self.initial[name]}


class SettingsForm(ProjectForm, ChangeForm):
    double_share = PercentField(
        most=100,
        label="Questions put to a second person (%)",
        help_text="Their answers show how well people agree.",
    )
    gold_share = PercentField(
        most=50,
        label="Gold questions (%)",
        help_text="Their answer is known, so they show how reliable each person is.",
    )

    class Meta(ProjectForm.Meta):
        fields = [*ProjectForm.Meta.fields, "preset", "double_share", "gold_share"]
        labels = {**ProjectForm.Meta.labels, "preset": "Training"}

    def clean(self) -> dict[str, Any]:
        data, old = super().clean(), self.initial["script"]
        script = data.get("script", old)
        if script != old and (name := project_setup.name_outside(self.instance, script)):
            self.add_error(
                "script",
                f"This project holds names such as {name}, which are not in the "
                f"{scripts.script_name(script)} script. Start a new project for that script.",
            )
        return data


class MiningForm(ChangeForm):
    confident_from = PercentField(
        most=100,
        label="Confident from (%)",
        help_text="Only pairs at least this sure are mined to train the model.",
    )
    uncertain_from = PercentField(
        most=100,
        label="Uncertain from (%)",
        help_text="Other pairs at least this sure are put to informants. The rest wait.",
    )

    class Meta:
        model = Project
        fields = ["preset", "confident_from", "uncertain_from", *pipeline.OPTIONAL_CONSTRAINTS]
        labels = {
            "preset": "Training",
            "length_ratio": "Length ratio, give or take",
            "min_length": "Minimum length",
            "rounds": "Rounds, at most",
        }
        help_texts = {
            "length_ratio": "How far English letters per native letter may stray from the usual.",
            "min_length": "English letters, in the first round. It falls by one each round.",
            "rounds": "Mining stops sooner when accuracy stops rising.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        defaults = bootstrapping.PRESETS[self.instance.preset].constraints
        for name in pipeline.OPTIONAL_CONSTRAINTS:
            self.fields[name].widget.attrs["placeholder"] = f"{getattr(defaults, name)} (default)"

    def clean(self) -> dict[str, Any]:
        super().clean()
        data = self.cleaned_data
        if data.get("uncertain_from", 0) > data.get("confident_from", 1):
            self.add_error("uncertain_from", "This cannot be above the confident band.")
        return data


def _script_problem(script: str | None, alphabet: list[str]) -> str | None:
    if not script or not (alphabet or scripts.is_unspaced(script)):
        return "Type the language’s letters, with spaces between them."
    if alphabet and not any(scripts.in_script(letter, script) for letter in alphabet):
        name = scripts.script_name(script)
        return f"These letters are not in the {name} script. Change them, or choose another script."
    return None
