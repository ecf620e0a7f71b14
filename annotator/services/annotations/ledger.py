"""The only way in for what people say: entries are appended, and their pairs follow."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from uuid import UUID

from django.db import transaction
from django.db.models import Max
from django.db.models.functions import Coalesce

from annotator.models import Entry, Membership, Pair, Project, State, Verdict
from annotator.models.pair import ACCEPTED
from annotator.services.annotations import pair_state
from annotator.services.common import locks
from annotator.services.datasets import coverage, mined_pairs
from annotator.services.training import schedule
from bootstrapping.errors import InputError
from bootstrapping.runtime.parallel import batched
from bootstrapping.text.cleaning import clean
from bootstrapping.text.english import fold_english

BATCH = 500
DERIVED = [
    *("native", "english", "state", "origin", "confidence", "flags", "changed_at"),
    *("name_type", "is_gold", "revision"),
]


def check_counts(author: Membership) -> None:
    """Refuse what would change nothing now, and take effect unnoticed on a restore."""
    if Membership.objects.filter(pk=author.pk).exclude(set_aside_at=None).exists():
        raise InputError("Nothing was changed: your work is set aside, until a lead restores it.")


@transaction.atomic(savepoint=False)
def record(author: Membership, act: UUID, entries: Sequence[Entry]) -> None:
    """Append unsaved entries. Those with a native side are given the pair that they are about."""
    project = locks.project(author.project_id)
    for entry in entries:
        entry.project, entry.author, entry.act = project, author, act
    repeats = [(entry, earlier) for entry in entries if (earlier := _swapped_original(entry))]
    for entry, earlier in repeats:
        if hasattr(earlier, "respelling"):
            entry.respelling = copy(earlier.respelling)
    _attach_pairs(project, [entry for entry in entries if entry.native])
    Entry.objects.bulk_create(entries, BATCH)
    for entry, earlier in repeats:
        entry.swaps.set(earlier.swaps.all())
        if hasattr(earlier, "respelling"):
            entry.respelling.save(force_insert=True)
    _follow(project, {entry.pair_id for entry in entries if entry.pair_id})


def undo(author: Membership, act: UUID) -> int:
    """Take back all that was said in one act, and return how many entries that was."""
    standing_entries = Entry.objects.filter(
        project=author.project_id, act=act, undone_by=None
    ).exclude(verdict=Verdict.UNDO)
    undone = 0
    while True:
        # In batches, since an import may be too large to hold up other people's answers for.
        with locks.project_lock(author.project_id):
            undoings = [
                Entry(verdict=Verdict.UNDO, undoes_id=entry, pair_id=pair)
                for entry, pair in standing_entries.values_list("pk", "pair")[: 4 * BATCH]
            ]
            if not undoings:
                return undone
            record(author, act, undoings)
        undone += len(undoings)


def reconsider(member: Membership) -> None:
    """Derive again every pair that they spoke of, after their work is set aside or restored."""
    pairs = sorted(set(member.entries.exclude(pair=None).values_list("pair", flat=True)))
    rederive(member.project_id, pairs)


def rederive(project_id: int, pair_ids: Sequence[int]) -> None:
    for batch in batched(pair_ids, 4 * BATCH):
        with transaction.atomic():
            _follow(locks.project(project_id), batch)


def rekey(project: Project) -> None:
    """Sort entries into pairs again, after a new alphabet has changed which names are the same."""
    key = project.orthography.key
    said = project.entries.exclude(native="").values_list(
        "pk", Coalesce("respelling__native", "native"), "pair__key"
    )
    refile(project, [pk for pk, native, old_key in said if key(native) != old_key])


@transaction.atomic
def refile(project: Project, entry_ids: Sequence[int]) -> None:
    """Move entries to the pairs that they are now read as, with their pairs' marks."""
    locked = locks.project(project.pk)
    moved: dict[int, Entry] = {}
    left: set[int] = set()
    for ids in batched(entry_ids, BATCH):
        entries = Entry.objects.select_related("respelling").in_bulk(ids)
        left |= {entry.pair_id for entry in entries.values() if entry.pair_id}
        _attach_pairs(project, list(entries.values()))
        moved |= entries
    moved |= {mark.pk: mark for mark in _marks_that_follow(project, sorted(left), moved)}
    for ids in batched(list(moved), BATCH):
        undoings = list(Entry.objects.filter(undoes__in=ids))
        for undoing in undoings:
            undoing.pair_id = moved[undoing.undoes_id or 0].pair_id
        Entry.objects.bulk_update([*(moved[pk] for pk in ids), *undoings], ["pair", "follows"])
    _follow(locked, left | {entry.pair_id for entry in moved.values() if entry.pair_id})


def _marks_that_follow(
    project: Project, pair_ids: Sequence[int], moved: Mapping[int, Entry]
) -> Iterator[Entry]:
    """Call before the move is saved. Each mark comes with its new pair.

    A mark keeps to the answer that it has followed before. Otherwise it goes where the pair's
    weightiest entry goes, and stays if one as weighty stays.
    """
    set_aside = _set_aside(project)

    def weight(entry: Entry) -> tuple[bool, bool, bool, int]:
        stands = not hasattr(entry, "undone_by")
        accepts = stands and entry.verdict in ACCEPTED and entry.author_id not in set_aside
        return accepts, stands, entry.pk not in moved, -entry.pk

    for ids in batched(pair_ids, BATCH):
        marks = list(Entry.objects.filter(pair__in=ids, verdict=Verdict.CLASSIFIED))
        said: dict[int | None, list[Entry]] = defaultdict(list)
        marked = Entry.objects.filter(pair__in={mark.pair_id for mark in marks})
        for entry in marked.exclude(native="").select_related("undone_by"):
            said[entry.pair_id].append(entry)
        for mark in marks:
            entries = said[mark.pair_id]
            followed = [
                e for e in entries if e.pk == mark.follows_id and not hasattr(e, "undone_by")
            ]
            if answer := moved.get(max(followed or entries, key=weight).pk):
                mark.pair_id, mark.follows = answer.pair_id, answer
                yield mark


def _swapped_original(entry: Entry) -> Entry | None:
    """The entry that this one repeats, if letter swaps have read it.

    Changing an answer, or undoing the change, gives its spellings again. They stay swapped.
    """
    question = entry.question if entry.verdict in ACCEPTED else None
    while question and (question := question.corrects):
        same = question.entries.filter(native=entry.native, english=entry.english)
        if earlier := same.filter(verdict__in=ACCEPTED).first():
            return earlier if earlier.swaps.exists() else None
    return None


def _attach_pairs(project: Project, entries: Sequence[Entry]) -> None:
    key = project.orthography.key
    for batch in batched(entries, BATCH):
        read_as = [getattr(entry, "respelling", entry) for entry in batch]
        identities = [(key(said.native), clean(said.english).casefold()) for said in read_as]
        known = project.pairs.filter(key__in={native for native, _ in identities})
        pairs = {(pair.key, pair.english_key): pair for pair in known}
        new = {
            (native, english): Pair(
                project=project,
                key=native,
                english_key=english,
                folded=fold_english(english),
                # For a pair that nothing standing gives a form to, its author being set aside.
                native=clean(said.native),
                english=clean(said.english),
            )
            for (native, english), said in zip(identities, read_as, strict=True)
            if (native, english) not in pairs
        }
        Pair.objects.bulk_create(new.values())
        pairs |= new
        for entry, identity in zip(batch, identities, strict=True):
            entry.pair = pairs[identity]


def _follow(project: Project, pair_ids: Iterable[int]) -> None:
    """Bring pairs, proposals, letter coverage and the schedule up to date with the entries."""
    gained: list[str] = []
    lost: list[str] = []
    changes = 0
    set_aside = _set_aside(project)
    revision = (project.pairs.aggregate(last=Max("revision"))["last"] or 0) + 1
    for ids in batched(sorted(pair_ids), BATCH):
        histories = defaultdict(list)
        for entry in Entry.objects.filter(pair__in=ids).select_related("respelling").order_by("pk"):
            # What was taken back stays so, whoever took it back.
            if entry.author_id not in set_aside or entry.verdict == Verdict.UNDO:
                histories[entry.pair_id].append(entry)
        pairs = list(Pair.objects.filter(pk__in=ids))
        for pair in pairs:
            was_accepted, taught = pair.is_accepted, _training_effect(pair)
            _derive(pair, histories[pair.pk])
            pair.revision = revision
            changes += taught != _training_effect(pair)
            if pair.is_accepted != was_accepted:
                (gained if pair.is_accepted else lost).append(pair.native)
        # An upsert, since bulk_update builds a CASE for each cell and is ten times slower.
        Pair.objects.bulk_create(
            pairs, update_conflicts=True, unique_fields=["id"], update_fields=DERIVED
        )
        mined_pairs.settle(project, {pair.key for pair in pairs})
    if lost:
        coverage.remove(project, lost)
    if gained:
        coverage.add(project, gained)
    if changes:
        schedule.after_changes(project, changes)


def _derive(pair: Pair, history: list[Entry]) -> None:
    pair.state, source = pair_state.decide(history)
    if history:
        pair.changed_at = history[-1].created_at
    if source:
        said = getattr(source, "respelling", source)
        pair.native, pair.english = clean(said.native), clean(said.english)
        pair.origin, pair.confidence, pair.flags = source.origin, source.confidence, source.flags
        pair.name_type = pair_state.name_type(history)
    pair.is_gold = pair.is_accepted and pair_state.is_gold(history)


def _training_effect(pair: Pair) -> str:
    """What training makes of a pair; a change in this is worth a new model."""
    if pair.is_accepted:
        return "accepted"
    return "" if pair.state in (State.WITHDRAWN, State.UNCHECKED) else pair.state


def _set_aside(project: Project) -> set[int]:
    return set(project.members.exclude(set_aside_at=None).values_list("pk", flat=True))
