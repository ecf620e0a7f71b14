"""Exchanging letters between spelling traditions, such as Western and Eastern Armenian.

A swap changes how entries are read, never the entries, so reversing it loses nothing.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from annotator.models import Entry, Membership, Respelling, Swap
from annotator.models.pair import ACCEPTED
from annotator.services import events, ledger, locks, rulings, schedule
from bootstrapping.errors import InputError
from bootstrapping.text import scripts
from bootstrapping.text.cleaning import MAX_NAME_LENGTH, clean
from bootstrapping.text.units import is_ethiopic, syllable_letters

MAX_ANSWERS = 10_000
MAX_RULES = 100
MAX_LETTER_LENGTH = 6
ETHIOPIC_ORDERS = 7
BOTH_WAYS = ("<>", "<->", "↔", "=")
RULE = re.compile(r"(\S+?)\s*(<->|<>|↔|=|->|>|→)\s*(\S+)")


@dataclass(frozen=True)
class Change:
    """One pair, before and after."""

    native: str
    english: str
    new_native: str
    new_english: str


def parse(typed: str, script: str) -> dict[str, str]:
    """What each letter becomes, from lines such as `բ = պ` (both ways) and `գ > կ` (one way)."""
    letters: dict[str, str] = {}
    for number, line in enumerate(typed.splitlines(), 1):
        if not (line := clean(line).lower()):
            continue
        if not (rule := RULE.fullmatch(line)):
            raise InputError(f"Line {number}: write two letters with = or > between them.")
        old, arrow, new = rule.groups()
        for letter in (old, new):
            if len(letter) > MAX_LETTER_LENGTH or not _is_letter(letter, script):
                name = scripts.script_name(script)
                raise InputError(f"Line {number}: {letter} is not a letter of the {name} script.")
        for source, target in [(old, new), (new, old)][: 2 if arrow in BOTH_WAYS else 1]:
            if letters.setdefault(source, target) != target:
                raise InputError(f"Line {number}: {source} already becomes {letters[source]}.")
    if not 0 < len(letters) <= MAX_RULES:
        raise InputError(f"Give from 1 to {MAX_RULES} letters to swap.")
    return letters


def respeller(letters: Mapping[str, str]) -> Callable[[str], str]:
    """Replaces all the letters at once, the longest first, and keeps capitals."""
    # Decomposed, so that a jamo is found within its syllable.
    parts = {
        _decomposed(old): _decomposed(new) for rule in letters.items() for old, new in _forms(*rule)
    }
    longest_first = sorted(parts, key=len, reverse=True)
    pattern = re.compile("|".join(map(re.escape, longest_first)), re.IGNORECASE)

    def replace(found: re.Match[str]) -> str:
        new = parts.get(found[0].lower(), found[0])
        if found.string.isupper():
            return new.upper()
        return new.capitalize() if found[0][0].isupper() else new

    return lambda text: unicodedata.normalize("NFC", pattern.sub(replace, _decomposed(text)))


def preview(swap: Swap) -> list[Change]:
    return list(dict.fromkeys(_changes(swap).values()))


@transaction.atomic
def apply(swap: Swap) -> None:
    locks.hold(swap.project_id)
    changes = _changes(swap)
    if not changes:
        raise InputError("No pair would change, so nothing was done.")
    swap.pairs = len(set(changes.values()))
    swap.save()
    Respelling.objects.bulk_create(
        Respelling(entry_id=entry, swap=swap, native=change.new_native, english=change.new_english)
        for entry, change in changes.items()
    )
    _refile(swap.author, list(changes), f"Swapped letters in {swap.pairs:,} pairs: {swap}")


@transaction.atomic
def reverse(lead: Membership, swap: Swap) -> None:
    locks.hold(lead.project_id)
    if Swap.objects.filter(pk=swap.pk, reversed_at=None).update(reversed_at=timezone.now()):
        entries = list(swap.respellings.values_list("entry", flat=True))
        swap.respellings.all().delete()
        _refile(lead, entries, f"Reversed the swap {swap}")


def _refile(lead: Membership, entries: list[int], what: str) -> None:
    ledger.refile(lead.project, entries)
    schedule.after_new_inputs(lead.project)
    events.note(lead, what)


def _changes(swap: Swap) -> dict[int, Change]:
    """By entry."""
    answers = list(_open_to(swap).values_list("pk", "native", "english")[: MAX_ANSWERS + 1])
    if len(answers) > MAX_ANSWERS:
        raise InputError(f"One swap reads at most {MAX_ANSWERS:,} answers. Choose one person.")
    respell = respeller(swap.letters)
    changes = {}
    for pk, *typed in answers:
        native, english = map(clean, typed)
        is_native = swap.side == Swap.Side.NATIVE
        new = (respell(native), english) if is_native else (native, respell(english))
        if new != (native, english) and max(map(len, new)) <= MAX_NAME_LENGTH:
            changes[pk] = Change(native, english, *new)
    return changes


def _open_to(swap: Swap) -> QuerySet[Entry]:
    """A ruling is about the spelling that the reviewer saw, and no answer is swapped twice."""
    ruled_on = rulings.standing_rulings().filter(pair=OuterRef("pair"))
    entries = swap.project.entries.filter(
        ~Exists(ruled_on), verdict__in=ACCEPTED, undone_by=None, respelling=None
    )
    return (entries.filter(author=swap.member) if swap.member else entries).order_by("pk")


def _forms(old: str, new: str) -> list[tuple[str, str]]:
    """An Ethiopic row stands for all its syllables, and a jamo for each place in a syllable."""
    if all(is_ethiopic(letter) and syllable_letters(letter) == letter for letter in (old, new)):
        return [(chr(ord(old) + order), chr(ord(new) + order)) for order in range(ETHIOPIC_ORDERS)]
    places = zip(_jamo(old), _jamo(new), strict=True)
    return [(old, new), *(pair for pair in places if all(pair))]


def _jamo(letter: str) -> Iterator[str]:
    """The letter at a syllable's start, middle and end; empty where it cannot stand."""
    name = unicodedata.name(letter, "") if len(letter) == 1 else ""
    for place in ("CHOSEONG", "JUNGSEONG", "JONGSEONG"):
        try:
            yield unicodedata.lookup(f"HANGUL {place} {name.removeprefix('HANGUL LETTER ')}")
        except KeyError:
            yield ""


def _is_letter(text: str, script: str) -> bool:
    is_word = all(unicodedata.category(character)[0] in "LM" for character in text)
    return is_word and scripts.in_script(text, script)


def _decomposed(text: str) -> str:
    return unicodedata.normalize("NFD", text)
