from django import forms
from django.conf import settings
from django.core.files.uploadedfile import UploadedFile

from annotator.models import Upload


class UploadForm(forms.Form):
    kind = forms.ChoiceField(choices=Upload.Kind.choices, initial=Upload.Kind.VOCABULARY)
    # The readers say more about an empty file than Django would.
    file = forms.FileField(allow_empty_file=True, max_length=255)

    def clean_file(self) -> "UploadedFile[bytes]":
        file: UploadedFile[bytes] = self.cleaned_data["file"]
        if (file.size or 0) > settings.MAX_UPLOAD_BYTES:
            limit = settings.MAX_UPLOAD_BYTES // 2**20
            raise forms.ValidationError(f"{file.name} is too large: the limit is {limit} MB.")
        return file
