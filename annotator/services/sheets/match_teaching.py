"""Confirmed matches as pairs, if the lead so chooses. They are as private as the native sheet.

They enter the ledger under the English list's act, so that they go when it does.
"""

from collections import defaultdict
from collections.abc import Mapping

from annotator.models import Entry, Membership, Origin, Sheet, SheetName, State, Verdict
from annotator.services.annotations import ledger
from annotator.services.datasets import sheet_names
from annotator.services.inference import served_models
from annotator.services.sheets import matches
from annotator.services.sheets.filling import MOST_LEARNT
from annotator.services.sheets.matches import Decision
from bootstrapping.text.cleaning import MAX_NAME_LENGTH, clean

Pair = tuple[str, str]


def taught(sheet: Sheet) -> dict[Pair, Entry]:
    entries = sheet.project.entries.filter(act=sheet.act, verdict=Verdict.CHECKED, undone_by=None)
    return {
        (entry.native, entry.english): entry for entry in entries.only("native", "english", "pair")
    }


def spellings(sheet: Sheet, decisions: Mapping[int, Decision]) -> dict[Pair, int]:
    """The confirmed matches that spell their names, each with who confirmed it.

    A match with initials, another order or a missing word is the same person, but no spelling.
    """
    pairs = list(_confirmed(sheet, decisions).items())[:MOST_LEARNT]
    if not pairs:
        return {}
    model = served_models.in_use(sheet.project)
    pairs = [
        (p, by) for p, by in pairs if model.reads(p[0]) and max(map(len, p)) <= MAX_NAME_LENGTH
    ]
    aligned = model.memory.align(model.direction, [pair for pair, _ in pairs])
    return {
        (native, english): author
        for ((native, english), author), words in zip(pairs, aligned, strict=True)
        if words.is_word_for_word and all(native.count(s) == english.count(s) for s in ".,(")
    }


def follow(by: Membership, sheet: Sheet, new: Mapping[Pair, int]) -> None:
    """Call with the project locked. Teaches these, and takes back what is no longer confirmed."""
    teaches = Sheet.objects.filter(pk=sheet.pk, teaches=True).exists()
    wanted = _confirmed(sheet, matches.decisions_of(sheet)) if teaches else {}
    known = taught(sheet)
    gone = [entry for pair, entry in known.items() if pair not in wanted]
    if gone:
        undoings = [Entry(verdict=Verdict.UNDO, undoes=each, pair_id=each.pair_id) for each in gone]
        ledger.record(by, sheet.act, undoings)
    room = MOST_LEARNT - len(known) + len(gone)
    added = [pair for pair in new if pair in wanted and pair not in known][:room]
    _keep_private(matches.left_of(sheet), [native for native, _ in added])
    by_author = defaultdict[int, list[Entry]](list)
    for native, english in added:
        entry = Entry(verdict=Verdict.CHECKED, native=native, english=english, origin=Origin.MATCH)
        by_author[new[native, english]].append(entry)
    for author in Membership.objects.filter(pk__in=by_author):
        ledger.record(author, sheet.act, by_author[author.pk])


def _confirmed(sheet: Sheet, decisions: Mapping[int, Decision]) -> dict[Pair, int]:
    """Many lists are in capitals, which no one would want as a spelling."""
    names = matches.sought(sheet)
    return {
        (clean(names[row]), clean(english.title() if english.isupper() else english)): author
        for row, (_, _, english, author) in decisions.items()
        if english
    }


def _keep_private(left: Sheet, names: list[str]) -> None:
    """The sheet knows the name of each cell, but not those that are joined from several."""
    by_key = {sheet_names.key_of(left, name): name for name in names}
    public = sheet_names.public_pairs(left.project).exclude(state=State.WITHDRAWN)
    known = {
        key
        for rows in (left.names, public)
        for key in rows.filter(key__in=by_key).values_list("key", flat=True)
    }
    SheetName.objects.bulk_create(
        SheetName(sheet=left, key=key, text=name)
        for key, name in by_key.items()
        if key not in known
    )
