from typing import Any

from django import forms

from annotator.models import Project

# A phone that "corrects" a name has changed the data.
NAME_ATTRIBUTES = {
    "autocomplete": "off",
    "autocorrect": "off",
    "autocapitalize": "off",
    "spellcheck": "false",
}


def name_input(project: Project | None = None, **attributes: Any) -> forms.TextInput:
    """A box for a name in the project's language, or without a project in English."""
    language = (project.language_tag, project.direction) if project else ("en", "ltr")
    return forms.TextInput(
        {**NAME_ATTRIBUTES, "lang": language[0], "dir": language[1], **attributes}
    )
