"""What an informant says about themselves, and what a lead changes about their pages."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.conf import settings
from django.forms import BoundField
from django.utils import translation

from annotator.i18n import wording
from annotator.models import Customisation, Membership, Question
from annotator.services.projects import customising
from annotator.services.questions import suggestions
from bootstrapping.errors import InputError
from bootstrapping.text.cleaning import MAX_NAME_LENGTH

MAX_SENTENCE, MAX_INSTRUCTIONS = 400, 3000


class ProfileForm(forms.ModelForm):  # type: ignore[type-arg]
    locale = forms.ChoiceField(choices=[("", ""), *settings.LANGUAGES], required=False)

    class Meta:
        model = Membership
        fields = ["dialect", "wants_credit", "locale"]


class Spellings(forms.Field):
    widget = forms.MultipleHiddenInput

    def to_python(self, value: list[str] | None) -> list[str]:
        one = forms.CharField(max_length=MAX_NAME_LENGTH)
        return [one.clean(spelling) for spelling in (value or [])[: suggestions.SENT]]


class AskedForm(forms.Form):
    """A question as the page showed it."""

    number = forms.IntegerField(min_value=1, max_value=2**62)
    kind = forms.ChoiceField(choices=Question.Kind.choices)
    text = forms.CharField(max_length=MAX_NAME_LENGTH)
    position = forms.ChoiceField(choices=[(p, p) for p in ("initial", "inside")], required=False)
    # The name for a letter, which is what the spellings are of.
    name = forms.CharField(required=False)
    offered = Spellings(required=False)


class WordingForm(forms.ModelForm):  # type: ignore[type-arg]
    locale = forms.ChoiceField(
        label="Language of the pages",
        choices=[("", "Each informant’s browser decides"), *settings.LANGUAGES],
        required=False,
        help_text="All but English are model-translated. Each informant can choose another.",
    )
    instructions = forms.CharField(
        max_length=MAX_INSTRUCTIONS,
        required=False,
        widget=forms.Textarea({"rows": 5, "dir": "auto"}),
        help_text="Shown before an informant starts, and under every question.",
    )
    new_font = forms.FileField(
        label="Upload a font",
        required=False,
        widget=forms.FileInput({"accept": ".woff2,.woff,.ttf,.otf"}),
        help_text=(
            "For a script that phones show as boxes. WOFF2, WOFF, TTF or OTF, up to "
            f"{customising.MAX_FONT_BYTES // 2**20} MB, under a licence that lets you share it."
        ),
    )
    remove_font = forms.BooleanField(required=False)

    class Meta:
        model = Customisation
        fields = ["locale", "direction", "instructions"]
        help_texts = {"direction": "Set this if you reword the pages in a right-to-left language."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for key, sentence in wording.SENTENCES.items():
            with translation.override(self.instance.locale or "en"):
                standard = str(sentence)
            self.fields[f"say_{key}"] = forms.CharField(
                label=str(sentence),
                initial=self.instance.sentences.get(key, ""),
                max_length=MAX_SENTENCE,
                required=False,
                validators=[_known_placeholders],
                widget=forms.TextInput(
                    {"dir": "auto", "placeholder": "" if standard == str(sentence) else standard}
                ),
            )

    def sections(self) -> Iterator[tuple[str, list[BoundField], bool]]:
        """Each with whether it holds anything that the lead should see at once."""
        for title, sentences in wording.SECTIONS.items():
            fields = [self[f"say_{key}"] for key in sentences]
            yield title, fields, any(field.value() for field in fields)

    def clean_new_font(self) -> Any:
        if upload := self.cleaned_data["new_font"]:
            try:
                data = upload.read(customising.MAX_FONT_BYTES + 1)
                customising.set_font(self.instance, upload.name, data)
            except InputError as error:
                raise forms.ValidationError(str(error)) from error
        return upload

    def save(self, commit: bool = True) -> Customisation:
        if self.cleaned_data["remove_font"] and not self.cleaned_data["new_font"]:
            customising.remove_font(self.instance)
        typed = {key: self.cleaned_data[f"say_{key}"] for key in wording.SENTENCES}
        self.instance.sentences = {key: text for key, text in typed.items() if text}
        saved: Customisation = super().save(commit)
        return saved


def _known_placeholders(text: str) -> None:
    for name in wording.PLACEHOLDER.findall(text):
        if name not in wording.FILLED_IN:
            known = ", ".join(f"{{{each}}}" for each in wording.FILLED_IN)
            raise forms.ValidationError(f"{{{name}}} cannot be filled in. These can: {known}.")
