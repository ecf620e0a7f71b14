"""Exchanging letters between spelling traditions, such as Western and Eastern Armenian.

A swap changes how entries are read, never the entries, so reversing it loses nothing. Each swap
reads what the earlier ones left.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from annotator.models import Entry, Membership, Respelling, Swap
from annotator.models.pair import ACCEPTED
from annotator.services.annotations import ledger, rulings
from annotator.services.common import audit_log, locks
from annotator.services.training import schedule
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

# Native and English.
Spelling = tuple[str, str]
Rules = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Change:
    """One pair, before and after."""

    native: str
    english: str
    new_native: str
    new_english: str


class Plan(NamedTuple):
    # The ids of the entries that a swap would read, and what it would make of those it changes.
    covered: list[int]
    changes: dict[int, Change]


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
    return list(dict.fromkeys(_plan(swap).changes.values()))


@transaction.atomic
def apply(swap: Swap) -> None:
    locks.hold(swap.project_id)
    covered, changes = _plan(swap)
    if not changes:
        raise InputError("No pair would change, so nothing was done.")
    swap.pairs = len(set(changes.values()))
    swap.save()
    swap.entries.add(*covered)
    _reread(swap.author, swap.entries.all(), f"Swapped letters in {swap.pairs:,} pairs: {swap}")


@transaction.atomic
def reverse(lead: Membership, swap: Swap) -> None:
    locks.hold(lead.project_id)
    if Swap.objects.filter(pk=swap.pk, reversed_at=None).update(reversed_at=timezone.now()):
        _reread(lead, swap.entries.all(), f"Reversed the swap {swap}")
        swap.entries.clear()


def _reread(lead: Membership, entries: QuerySet[Entry], what: str) -> None:
    """Put entries through the swaps that now stand, and file those that read differently."""
    stale = Respelling.objects.filter(entry__in=entries)
    were = {row.pk: (row.native, row.english) for row in stale}
    respellings, moved = [], []
    for pk, typed, swaps in _with_swaps(lead, entries):
        spelling, last = _read(typed, swaps)
        if last:
            native, english = spelling
            respellings.append(Respelling(entry_id=pk, swap=last, native=native, english=english))
        if spelling != were.get(pk, typed):
            moved.append(pk)
    stale.delete()
    Respelling.objects.bulk_create(respellings)
    ledger.refile(lead.project, moved)
    schedule.after_new_inputs(lead.project)
    audit_log.note(lead, what)


def _plan(swap: Swap) -> Plan:
    answers = _open_to(swap)
    if answers.count() > MAX_ANSWERS:
        raise InputError(f"One swap reads at most {MAX_ANSWERS:,} answers. Choose one person.")
    plan, standing = Plan([], {}), set(answers.filter(undone_by=None).values_list("pk", flat=True))
    for pk, typed, earlier in _with_swaps(swap.author, answers):
        if any(old != new for old, new in _rules_left(swap, earlier)):
            plan.covered.append(pk)
            before, _ = _read(typed, earlier)
            if (after := _swapped(before, swap, earlier)) != before and pk in standing:
                plan.changes[pk] = Change(*before, *after)
    return plan


def _with_swaps(
    lead: Membership, entries: QuerySet[Entry]
) -> Iterator[tuple[int, Spelling, list[Swap]]]:
    """Each entry's id, what was typed, and the standing swaps that cover it, oldest first."""
    covering = defaultdict(list)
    for swap in lead.project.swaps.filter(reversed_at=None).order_by("pk"):
        for pk in swap.entries.values_list("pk", flat=True):
            covering[pk].append(swap)
    for pk, native, english in entries.order_by("pk").values_list("pk", "native", "english"):
        yield pk, (clean(native), clean(english)), covering[pk]


def _read(spelling: Spelling, swaps: Sequence[Swap]) -> tuple[Spelling, Swap | None]:
    """What the swaps make of it in turn, and the last that changed it."""
    last = None
    for place, swap in enumerate(swaps):
        if (after := _swapped(spelling, swap, swaps[:place])) != spelling:
            spelling, last = after, swap
    return spelling, last


def _swapped(spelling: Spelling, swap: Swap, earlier: Sequence[Swap]) -> Spelling:
    (native, english), respell = spelling, _respeller(_rules_left(swap, earlier))
    new = (
        (respell(native), english) if swap.side == Swap.Side.NATIVE else (native, respell(english))
    )
    return new if max(map(len, new)) <= MAX_NAME_LENGTH else spelling


def _rules_left(swap: Swap, earlier: Sequence[Swap]) -> Rules:
    """No rule is applied to an answer twice, or repeating a swap would swap it back."""
    done = {rule for other in earlier if other.side == swap.side for rule in other.letters.items()}
    return tuple((old, old if (old, new) in done else new) for old, new in swap.letters.items())


@lru_cache
def _respeller(rules: Rules) -> Callable[[str], str]:
    return respeller(dict(rules))


def _open_to(swap: Swap) -> QuerySet[Entry]:
    """A ruling, set aside or not, is about the spelling that the reviewer saw."""
    ruled_on = rulings.standing_rulings().filter(pair=OuterRef("pair"))
    # An answer that was changed comes back if the change is undone.
    may_count = Q(undone_by=None) | Q(question__isnull=False)
    entries = swap.project.entries.filter(
        may_count, ~Exists(ruled_on), verdict__in=ACCEPTED, is_ruling=False
    )
    return entries.filter(author=swap.member) if swap.member else entries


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
