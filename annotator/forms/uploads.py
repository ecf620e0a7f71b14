from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from django import forms
from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.db.models import TextChoices
from django.http import QueryDict

from annotator.models import Sheet, Upload
from annotator.models.upload import PreviewFile
from annotator.services.projects import previews
from bootstrapping.files.choices import SEPARATORS, Choices
from bootstrapping.files.contents import MATCHED, SHEET
from bootstrapping.files.decoding import CODE_PAGES

ROLES = {
    "english": "English",
    "name": "Names or words",
    "spelling": "Spellings begun",
    "alias": "Aliases",
    "count": "Count",
    "state": "State, as exported",
    "origin": "Origin",
    "confidence": "Confidence",
    "type": "Type of name",
    "gold": "Gold",
    "group": "Group",
}


class FileForm(forms.Form):
    # The readers say more about an empty file than Django would.
    file = forms.FileField(allow_empty_file=True, max_length=255)

    def clean_file(self) -> "UploadedFile[bytes]":
        return within_limit(self.cleaned_data["file"])


def within_limit(file: "UploadedFile[bytes]") -> "UploadedFile[bytes]":
    if file and (file.size or 0) > settings.MAX_UPLOAD_BYTES:
        limit = settings.MAX_UPLOAD_BYTES // 2**20
        raise forms.ValidationError(f"{file.name} is too large: the limit is {limit} MB.")
    return file


class UploadForm(FileForm):
    kind = forms.ChoiceField(choices=Upload.Kind.choices, initial=Upload.Kind.VOCABULARY)


class ReadingForm(forms.Form):
    """How the file of a preview is read. It has only the fields that apply to that file."""

    def __init__(
        self, upload: Upload | Sheet, file: PreviewFile | Sheet, data: QueryDict | None = None
    ) -> None:
        super().__init__(data)
        table, self._before = file.table, Choices(**file.choices)
        self._columns, self._asks = table.get("columns", []), "problem" in table
        if isinstance(upload, Sheet):
            kinds: Sequence[TextChoices] = upload.possible_kinds()
            self._contents = MATCHED if upload.is_list else SHEET
        else:
            kinds = list(Upload.Kind)
            self._contents = previews.contents_of(upload.project, upload.kind)
        self._add("kind", "The file holds", [(k.value, k.label) for k in kinds], upload.kind)
        if upload.kind == Upload.Kind.VOCABULARY and "is_text" in table:
            ways = [("table", "A list or table"), ("text", "Running text")]
            self._add("read_as", "Read it as", ways, "text" if table["is_text"] else "table")
        if table.get("sheets", [])[1:]:
            self._add("sheet", "Sheet", [(s, s) for s in table["sheets"]], table["sheet"])
        if self._columns and not table["has_keys"]:
            numbers = [row["number"] for row in table["rows"]]
            rows = [("0", "None"), *((str(number), f"Row {number}") for number in numbers)]
            self._add("header_row", "Header row", rows, str(table["header_row"]))
        if self._columns and table["is_delimited"]:
            signs = [("", "Automatic"), *((name, name.title()) for name in SEPARATORS)]
            self._add("separator", "Separator", signs, self._before.separator or "")
        if table["is_delimited"]:
            pages = ((name, f"{page.label}: {name}") for name, page in CODE_PAGES.items())
            self._add(
                "encoding", "Encoding", [("", "Unicode"), *pages], self._before.encoding or ""
            )
        self._settings = [name for name in self.fields if name != "kind" or kinds[1:]]

        labels = ROLES | {"native": upload.project.language_name}
        roles = [("", "Not read"), *((role, labels[role]) for role in self._contents.roles)]
        for index, column in enumerate(self._columns):
            self._add(f"role_{index}", f"Column {column['letter']}", roles, column["role"] or "")

    def settings(self) -> list[forms.BoundField]:
        return [self[name] for name in self._settings]

    def columns(self) -> Iterator[tuple[forms.BoundField, str]]:
        return ((self[f"role_{at}"], column["heading"]) for at, column in enumerate(self._columns))

    def changes(self) -> set[str]:
        return set(self.changed_data).intersection(self.data)

    def chosen(self) -> tuple[str, Choices]:
        """The kind and the choices. Those that were about another table are guessed anew."""
        changes, choices = self.changes(), self._before
        now: dict[str, Any] = {
            name: self.cleaned_data[name] if name in self.data else field.initial
            for name, field in self.fields.items()
        }
        choices = replace(
            choices,
            encoding=now.get("encoding", choices.encoding) or None,
            separator=now.get("separator", choices.separator) or None,
            # Once the lead has seen it, the sheet on show is the one that is meant.
            sheet=now.get("sheet"),
        )
        if "header_row" in changes:
            choices = replace(choices, header_row=int(now["header_row"] or 0))
        elif "sheet" in changes:
            choices = replace(choices, header_row=None)
        if "read_as" in changes:
            choices = replace(choices, is_text=now["read_as"] == "text")
        if changes & {"kind", "sheet", "separator", "read_as"}:
            choices = replace(choices, columns={})
        elif any(name.startswith("role_") for name in changes) or (self._asks and not changes):
            choices = replace(choices, columns=self._columns_by_role(now, changes))
        return now["kind"] or self.fields["kind"].initial, choices

    def _columns_by_role(self, now: dict[str, str], changes: set[str]) -> dict[str, list[int]]:
        columns = {}
        for role in self._contents.roles:
            having = [at for at in range(len(self._columns)) if now[f"role_{at}"] == role]
            # A role that only one column can have moves to the one that was just given it.
            given = [at for at in having if f"role_{at}" in changes]
            columns[role] = having if self._contents.may_repeat(role) else given or having
        return columns if any(columns.values()) else {}

    def _add(self, name: str, label: str, choices: Any, initial: str) -> None:
        self.fields[name] = forms.ChoiceField(
            label=label, choices=choices, initial=initial, required=False
        )
