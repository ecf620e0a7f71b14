"""A project for the sheet's benchmarks, and a table that is brought to it."""

import csv
import io
import uuid
from collections.abc import Iterable

from django.contrib.auth.models import User

from annotator.models import Membership, Project, Sheet
from annotator.services.projects import project_setup, sheet_uploads
from bootstrapping.text.languages import language


def new_lead(code: str) -> Membership:
    """Of a project with no pairs."""
    spoken = language(code)
    assert spoken is not None
    project = Project(
        name=spoken.name,
        language_code=spoken.code,
        language_name=spoken.name,
        script=spoken.script,
        alphabet=list(spoken.alphabet),
        countries=list(spoken.countries),
        preset=Project.Preset.FAST,
    )
    return project_setup.create(project, User.objects.create_user(uuid.uuid4().hex))


def bring(lead: Membership, names: Iterable[str]) -> Sheet:
    table = io.StringIO()
    rows = ((f"{at:06}", name, 1900 + at % 100) for at, name in enumerate(names))
    csv.writer(table).writerows([("id", "name", "year"), *rows])
    sheet = sheet_uploads.read(lead, "names.csv", table.getvalue().encode())
    sheet_uploads.confirm(sheet, lead)
    return sheet
