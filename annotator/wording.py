"""Every sentence that an informant reads. Templates use them as {{ say.key }}."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from annotator.models import Project

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise

# {language}, {licence} and {project} are filled in from the project.
SENTENCES: Mapping[str, "StrPromise"] = {
    "welcome": _("Help write {language} names in English"),
    "welcome_detail": _(
        "You will see one short question at a time. Stop whenever you like: "
        "your link brings you back to where you were."
    ),
    "consent_heading": _("How your answers are used"),
    "consent_use": _(
        "The names and spellings that you give will train a program that writes "
        "{language} names in English."
    ),
    "consent_licence": _("They may be published and shared under this licence: {licence}."),
    "consent_privacy": _(
        "The people who run this project see your name beside your answers, and when you gave "
        "them. Your name is not in the files that they download."
    ),
    "consent_choice": _("Taking part is your choice. You can skip any question."),
    "agree": _("I agree, let’s start"),
    "link_dead": _("This link no longer works"),
    "link_dead_detail": _(
        "Open the newest link that you were sent, or ask the person who invited you for another. "
        "Your earlier answers are safe."
    ),
    "tasks": _("Kinds of question"),
    "task_letter": _("Letters"),
    "task_english": _("Names"),
    "task_verify": _("Checking"),
    "task_empty": _("There are no questions of that kind just now. Here is another kind."),
    "names_progress": _("names"),
    "letters_progress": _("letters"),
    "coverage_none": _("no name yet"),
    "coverage_half": _("one name to go"),
    "coverage_full": _("done"),
    "ask_initial": _("Think of a name that starts with"),
    "ask_inside": _("Think of a name that has this letter, but not at the start"),
    "ask_letter_hint": _("Any person or place will do."),
    "ask_english": _("How is this name written in {language}?"),
    "ask_english_hint": _("Write how it sounds, not what it means."),
    "ask_verify": _("How does English write this?"),
    "ask_verify_hint": _("Choose every spelling that is right."),
    "native_label": _("In {language}"),
    "english_label": _("In English"),
    "other_label": _("Or type it yourself"),
    "add_spelling": _("Add another spelling"),
    "palette": _("{language} letters"),
    "palette_space": _("Space"),
    "palette_delete": _("Delete"),
    "palette_enter": _("Next"),
    "save": _("Save"),
    "save_anyway": _("Save anyway"),
    "outcome_none_right": _("None of these"),
    "outcome_not_a_name": _("Not a name"),
    "outcome_other_name": _("English uses another name"),
    "outcome_unknown": _("I don’t know"),
    "outcome_no_such_name": _("No such name"),
    "outcome_skipped": _("Skip"),
    "skipped": _("Skipped"),
    "saved": _("Saved"),
    "already_saved": _("That question already had an answer"),
    "change": _("Change"),
    "correcting": _("You are changing an earlier answer."),
    "keep": _("Keep it as it was"),
    "history": _("Your answers"),
    "history_empty": _("You have not answered anything yet."),
    "back": _("Back to the questions"),
    "back_to_project": _("Project"),
    "newer": _("Newer"),
    "older": _("Older"),
    "done": _("That is all for now. Thank you!"),
    "done_detail": _("New questions appear here by themselves when there is more to check."),
    "waiting": _("Someone else has the last questions open"),
    "waiting_detail": _("If they leave them, the questions will appear here in a few minutes."),
    "target_reached": _("There are enough names now, thank you! Checking helps most from here."),
    "more_names": _("Give more names"),
    "error_network": _("Not saved. Check your connection and try again: your text is still here."),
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
    "warning_translation": _("This may be a translation. Write how the name sounds."),
}


def for_project(project: Project | None) -> dict[str, str]:
    values = {
        "language": project.language_name if project else "",
        "licence": project.licence if project else "",
        "project": project.name if project else "",
    }
    return {key: str(sentence).format_map(values) for key, sentence in SENTENCES.items()}


def consent(project: Project) -> list[str]:
    say = for_project(project)
    return [say[f"consent_{part}"] for part in ("use", "licence", "privacy", "choice")]
