"""Every sentence that an informant reads. Templates use them as {{ say.key }}."""

import json
import re
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from annotator.models import Project
from annotator.models.project import DEFAULT_CONVENTION

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise

PLACEHOLDER = re.compile(r"\{(\w*)\}")
# What a sentence may name in braces, and the field of the project that fills it in.
FILLED_IN = {"language": "language_name", "licence": "licence", "project": "name"}
CONSENT = ("consent_use", "consent_licence", "consent_privacy", "consent_choice", "consent_end")

SECTIONS: Mapping[str, Mapping[str, "StrPromise"]] = {
    "Welcome and consent": {
        "title": _("{language} names"),
        "welcome": _("Help write {language} names in English"),
        "welcome_detail": _(
            "You will see one short question at a time. Stop whenever you like: "
            "your link brings you back to where you were."
        ),
        "instructions": _("Instructions"),
        "consent_heading": _("How your answers are used"),
        "consent_use": _(
            "The names and spellings that you give will train a program that writes "
            "{language} names in English."
        ),
        "consent_licence": _("They may be published and shared under this licence: {licence}."),
        "consent_privacy": _(
            "The people who run this project see your name beside your answers, and how long "
            "each took. Your name is published only if you ask to be credited."
        ),
        "consent_choice": _("Taking part is your choice. You can skip any question."),
        "consent_end": _(
            "Later you can erase your name or withdraw your answers, under “About you”."
        ),
        "agree": _("I agree, let’s start"),
        "profile": _("About you"),
        "dialect": _("Your dialect or region (optional)"),
        "credit": _("Credit me by name when the data is published"),
        "page_language": _("Language of these pages"),
        "page_language_automatic": _("Automatic"),
        "link_dead": _("This link no longer works"),
        "link_dead_detail": _(
            "Open the newest link that you were sent, or ask the person who invited you for "
            "another. Your earlier answers are safe, unless you withdrew them."
        ),
    },
    "Erasing and withdrawing": {
        "erase": _("Erase your name or your answers"),
        "erase_name": _("Erase my name"),
        "erase_name_detail": _(
            "Your name and dialect are deleted. Your answers stay, and you can go on answering."
        ),
        "name_erased": _("Your name is erased."),
        "withdraw": _("Withdraw all my answers"),
        "withdraw_detail": _(
            "Your name and all your answers are deleted, and the program is trained again "
            "without them. Your link stops working."
        ),
        "erase_copies": _(
            "Copies that were made earlier do not change. Ask the person who invited you about "
            "those."
        ),
        "erase_understood": _("I understand that this cannot be undone"),
        "withdrawn": _("Your answers are deleted"),
        "withdrawn_detail": _("Thank you for your time. You can close this page."),
    },
    "Questions and examples": {
        "ask_initial": _("Think of a name that starts with"),
        "ask_inside": _("Think of a name that has this letter, but not at the start"),
        "ask_letter_hint": _("Any person or place will do."),
        "helpers": _("Stuck? Tap one of these, if it is a name."),
        "ask_local": _("Think of one from where you live"),
        "topic_given": _("A given name"),
        "topic_family": _("A family name"),
        "topic_village": _("A village or town"),
        "topic_river": _("A river or mountain"),
        "ask_local_hint": _("One that you have not given yet."),
        "ask_english": _("How is this name written in {language}?"),
        "ask_english_hint": _("The same name, as a newspaper would print it."),
        "ask_verify": _("How does English write this?"),
        "example": _("Example"),
        "example_letter": _(
            "For a letter that sounds like M, you could give Maria: first in {language}, "
            "then in English."
        ),
        "example_local": _(
            "Ordinary names teach the program most. Write the name first in {language}, "
            "then in English."
        ),
        "example_english": _(
            "Write London in your own letters. If your name for a place does not sound like the "
            "English one, choose “We use another name”."
        ),
        "example_verify": _(
            "For a name that sounds like Maria, tap Maria if you see it. If you see only Marya, "
            "tap its pencil and mend it. Otherwise type the name."
        ),
        "native_label": _("In {language}"),
        "english_label": _("In English"),
        "convention": _("Write the name as English writes it: John rather than Jon."),
        "other_label": _("Or type it yourself"),
        "none_right_detail": _(
            "The crossed-out spellings will be saved as wrong. If you know the right one, "
            "write it in full."
        ),
        "suggestions": _("Tap the right spelling"),
    },
    "Buttons": {
        "save": _("Save"),
        "save_anyway": _("Save anyway"),
        "save_without": _("Save without a spelling"),
        "separate": _("Make them separate spellings"),
        "edit": _("Edit"),
        "add_spelling": _("Add another spelling"),
        "several": _("More than one is right"),
        "outcome_none_right": _("None of these"),
        "outcome_not_a_name": _("Not a name"),
        "outcome_other_name": _("English uses another name"),
        "outcome_own_name": _("We use another name"),
        "outcome_no_more": _("I can’t think of any more"),
        "outcome_unknown": _("I don’t know"),
        "outcome_no_such_name": _("No such name"),
        "outcome_skipped": _("Skip"),
        "palette": _("{language} letters"),
        "palette_space": _("Space"),
        "palette_delete": _("Delete"),
        "palette_enter": _("Next"),
    },
    "Saving and progress": {
        "saved": _("Saved"),
        "skipped": _("Skipped"),
        "kept": _("Kept as it was"),
        "sending": _("Sending…"),
        "unsent": _("No connection. Answers kept on this device, to be sent later:"),
        "undo": _("Undo"),
        "undone": _("Undone. Answer it again."),
        "returned": _("An earlier answer needs another look. It comes next."),
        "change": _("Change"),
        "correcting": _("You are changing an earlier answer."),
        "keep": _("Keep it as it was"),
        "history": _("Your answers"),
        "history_empty": _("You have not answered anything yet."),
        "history_offline": _(
            "No connection. These are the latest answers given on this device. You can change "
            "them when the connection is back."
        ),
        "not_sent": _("Not sent yet"),
        "needs_connection": _("That page needs a connection. You can go on answering."),
        "back": _("Back to the questions"),
        "back_to_project": _("Project"),
        "newer": _("Newer"),
        "older": _("Older"),
        "names_progress": _("names"),
        "letters_progress": _("letters"),
        "coverage_none": _("no name yet"),
        "coverage_half": _("one name to go"),
        "coverage_full": _("done"),
        "target_reached": _("There are enough names now, thank you! More answers still help."),
        "done": _("That is all for now. Thank you!"),
        "done_detail": _("New questions appear here by themselves when there is more to check."),
        "waiting": _("Someone else has the last questions open"),
        "waiting_detail": _("If they leave them, the questions will appear here in a few minutes."),
        "fetching": _("Waiting for a connection"),
        "fetching_detail": _("Your answers are safe. The next question will appear by itself."),
    },
    "Errors and warnings": {
        "error_server": _("Not saved. Please try again: your text is still here."),
        "error_mismatch": _("That answer does not belong to this question. Please try again."),
        "error_no_native": _("Please type the name in {language}."),
        "error_no_english": _("Please type the name in English too."),
        "error_no_choice": _("Choose a spelling, or type one."),
        "error_picked_and_none": _("You chose a spelling. Untick it if none is right."),
        "error_too_many": _("That is more spellings than one answer can hold."),
        "error_too_long": _("That is too long for a name."),
        "error_native_letters": _("The {language} name has no letters in it."),
        "error_english_letters": _("The English spelling needs English letters."),
        "error_not_initial": _("This name does not start with the letter above."),
        "error_not_inside": _("This name does not have the letter above after its first letter."),
        "warning_wrong_script": _("This does not look like {language} writing."),
        "warning_mixed_script": _("This name has letters from another alphabet."),
        "warning_swapped": _("The two boxes seem to be swapped."),
        "warning_not_english": _("The English spelling has letters that English does not use."),
        "warning_translation": _(
            "These do not sound alike. We need one name in both alphabets, not a translation."
        ),
        "warning_typo": _("There may be a typing mistake in the English spelling."),
        "warning_duplicate": _("This name has been given before."),
        "warning_several_spellings": _("This looks like more than one spelling in one box."),
        "warning_digits_or_signs": _("Names do not usually have digits or signs like this."),
        "warning_one_letter": _("This is only one letter. Is it the whole name?"),
        "warning_loose_jamo": _("A letter stands alone, outside any syllable."),
        "warning_answered_elsewhere": _(
            "You have already answered this question, perhaps on another device. "
            "Saving replaces that answer."
        ),
    },
}
SENTENCES = {key: text for section in SECTIONS.values() for key, text in section.items()}


def for_project(project: Project | None, own: Mapping[str, str] | None = None) -> dict[str, str]:
    """In the active language, except where the lead has given their own words."""
    changed = dict(own or {})
    if project and project.convention != DEFAULT_CONVENTION:
        changed.setdefault("convention", project.convention)
    values = {name: str(getattr(project, field)) for name, field in FILLED_IN.items() if project}
    if project:
        english = project.language_name
        values["language"] = _language_names(get_language()).get(english, english)
        if project.name != f"{english} names":
            changed.setdefault("title", "{project}")
    return dict(_filled(get_language(), tuple(changed.items()), tuple(values.items())))


@cache
def _language_names(locale: str) -> dict[str, str]:
    """By their English names. A name that the lead made up stays as they wrote it."""
    path = Path(__file__).parent / "locale" / locale / "languages.json"
    return json.loads(path.read_text("utf-8")) if path.exists() else {}


@lru_cache(maxsize=64)
def _filled(
    language: str, changed: tuple[tuple[str, str], ...], values: tuple[tuple[str, str], ...]
) -> dict[str, str]:
    """`language` is the active one, in which the sentences come out."""
    by_name = dict(values)
    return {
        key: PLACEHOLDER.sub(lambda found: by_name.get(found[1], found[0]), str(text))
        for key, text in {**SENTENCES, **dict(changed)}.items()
    }
