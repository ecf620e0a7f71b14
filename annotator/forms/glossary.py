from django import forms

from annotator.forms.review import PairForm
from annotator.forms.uploads import UploadForm


class TermForm(PairForm):
    field_order = ["english", "native"]
    may_stay_in_latin = True


class GlossaryFileForm(UploadForm):
    kind = None  # type: ignore[assignment]
    replaces = forms.BooleanField(label="Replace the whole glossary", required=False)
