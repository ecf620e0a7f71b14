"""Files that a lead brings: read, previewed, and only then taken in."""

from collections import Counter
from dataclasses import asdict
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from annotator.models import Entry, Job, Membership, Origin, Project, State, Upload, Verdict
from annotator.models.pair import ACCEPTED, NO_SPELLING
from annotator.services.annotations import ledger
from annotator.services.common import audit_log, locks
from annotator.services.datasets import inputs, mined_pairs, test_set, word_lists
from annotator.services.jobs import job_queue
from annotator.services.names import surveys
from annotator.services.projects import project_setup
from annotator.services.training import schedule
from bootstrapping.errors import InputError
from bootstrapping.files.pairs import PairRow, read_pairs
from bootstrapping.files.reading import Reading, Skipped
from bootstrapping.files.titles import read_titles
from bootstrapping.files.words import RUNNING_TEXT, read_english_names, read_vocabulary

SAMPLE_SIZE = 10
SKIPPED_SAMPLE_SIZE = 50
PREVIEW_LIFE = timedelta(days=1)
# One batch of pairs enters or leaves within the request; a worker takes the rest.
IMPORT_BATCH = 2000
IMPORTED_STATES = set(State.values) - {State.WITHDRAWN}


def read(author: Membership, kind: str, name: str, data: bytes) -> Upload:
    """Raises InputError, and stores nothing, for a file that cannot be used."""
    script = author.project.script
    if kind == Upload.Kind.PAIRS:
        return preview(author, kind, name, read_pairs(data, name, script=script))
    if kind == Upload.Kind.TEST:
        return preview(author, kind, name, _as_test(author.project, data, name))
    if kind == Upload.Kind.VOCABULARY:
        words = read_vocabulary(data, name, script=script)
        upload = preview(author, kind, name, words)
        if RUNNING_TEXT in words.notes:
            surveys.keep_text(upload, data)
        return upload
    if kind == Upload.Kind.TITLES:
        return preview(author, kind, name, read_titles(data, name))
    return preview(author, kind, name, read_english_names(data, name))


def preview(author: Membership, kind: str, name: str, reading: Reading[Any]) -> Upload:
    uploads = author.project.uploads
    uploads.filter(confirmed_at=None, created_at__lt=timezone.now() - PREVIEW_LIFE).delete()
    items = [vars(item) if isinstance(item, PairRow) else item for item in reading.items]
    return uploads.create(
        author=author,
        kind=kind,
        name=name,
        taken=len(items),
        skipped=len(reading.skipped),
        packed_items=Upload.pack(items),
        report={
            "sample": items[:SAMPLE_SIZE],
            "skipped": [asdict(row) for row in reading.skipped[:SKIPPED_SAMPLE_SIZE]],
            "reasons": Counter(row.reason for row in reading.skipped).most_common(SAMPLE_SIZE),
            "notes": reading.notes,
        },
    )


def confirm(upload: Upload) -> None:
    project = upload.project
    with locks.project_lock(project.pk):
        if upload.kind == Upload.Kind.PAIRS:
            ledger.check_counts(upload.author)
        now = timezone.now()
        if not project.uploads.filter(pk=upload.pk, confirmed_at=None).update(confirmed_at=now):
            return
        audit_log.note(upload.author, f"Added {upload.name} ({upload.get_kind_display().lower()})")
        if upload.kind == Upload.Kind.TEST:
            test_set.add(upload)
            mined_pairs.settle(project, test_set.keys(project))
        if upload.kind == Upload.Kind.PAIRS:
            if _import_batch(upload, upload.items()):
                job_queue.request(project, Job.Kind.IMPORT)
            return
    _after_list_changed(project, upload.kind)


def remove(upload: Upload, author: Membership) -> bool:
    """Drop a preview or a list, or take back a file's pairs. False if a worker has to finish."""
    project = upload.project
    with locks.project_lock(project.pk):
        row = project.uploads.filter(pk=upload.pk)
        # Read again, since it may have been confirmed or imported further meanwhile.
        current = row.defer("packed_items").first()
        if current is None or not current.confirmed_at:
            row.delete()
            return True
        if not current.removed_by_id:
            audit_log.note(author, f"Removed {upload.name} ({upload.get_kind_display().lower()})")
            row.update(removed_by=author)
        if upload.kind in inputs.LEARNT:
            job_queue.restart_learning(project)
        schedule.replace_outdated_models(project)
        if current.imported > IMPORT_BATCH:
            job_queue.request(project, Job.Kind.REMOVE)
            return False
        _take_out(current, author)
    _after_list_changed(project, upload.kind)
    return True


def resume(project: Project) -> None:
    """Ask again for the jobs that were given up, so that no file stays half in."""
    for upload in word_lists.confirmed(project, Upload.Kind.PAIRS).defer("packed_items", "report"):
        if upload.removed_by_id or upload.is_importing:
            kind = Job.Kind.REMOVE if upload.removed_by_id else Job.Kind.IMPORT
            if not job_queue.current(project).filter(kind=kind).exists():
                job_queue.request(project, kind)


def finish_removals(claim: job_queue.Claim) -> None:
    for upload in claim.job.project.uploads.defer("packed_items").order_by("pk"):
        if upload.removed_by:
            claim.report(upload.name, 0)
            _take_out(upload, upload.removed_by)
    with claim.finishing():
        schedule.after_new_inputs(locks.project(claim.job.project_id))


def finish_imports(claim: job_queue.Claim) -> None:
    for upload in word_lists.confirmed(claim.job.project, Upload.Kind.PAIRS).defer("packed_items"):
        if upload.is_importing:
            items = upload.items()
            while _import_batch(upload, items):
                claim.report(upload.name, upload.imported / upload.taken)
    with claim.finishing():
        schedule.after_new_inputs(claim.job.project)


def _take_out(upload: Upload, author: Membership) -> None:
    """The row goes last, so that this can be cut short and done again."""
    project = upload.project
    if upload.kind == Upload.Kind.PAIRS:
        ledger.undo(author, upload.act)
    with locks.project_lock(project.pk):
        held_out = list(test_set.keys(project).filter(upload=upload))
        Upload.objects.filter(pk=upload.pk).delete()
        mined_pairs.settle(project, held_out)
        if upload.kind == Upload.Kind.VOCABULARY:
            surveys.forget(project)


@transaction.atomic
def _import_batch(upload: Upload, items: list[dict[str, Any]]) -> bool:
    """Record the next batch of pairs, once, and say whether more are left."""
    locks.hold(upload.project_id)
    start, end = upload.imported, min(upload.imported + IMPORT_BATCH, upload.taken)
    row = Upload.objects.filter(pk=upload.pk, imported=start, removed_by=None)
    if not row.update(imported=end):
        return False
    entries = [_as_entry(PairRow(**item)) for item in items[start:end]]
    ledger.record(upload.author, upload.act, entries)
    upload.imported = end
    return upload.is_importing


def _as_test(project: Project, data: bytes, name: str) -> Reading[PairRow]:
    reading = read_pairs(data, name, script=project.script)
    # A full export also lists spellings that are wrong, or that nobody has judged.
    right = [row for row in reading.items if row.state in ("", *ACCEPTED)]
    if not right:
        raise InputError(f"{name} holds no accepted pairs.")
    test_set.check_room(project, len(right))
    skipped = [
        Skipped(row.row, row.native, "not an accepted pair")
        for row in reading.items
        if row.state not in ("", *ACCEPTED)
    ]
    notes = list(reading.notes)
    keys = {project.orthography.key(row.native) for row in right}
    if known := project.pairs.filter(key__in=keys).count_names():
        notes.append(
            f"{known:,} of these names are among the pairs, and will be left out of training."
        )
    return Reading(right, reading.skipped + skipped, notes)


def _as_entry(row: PairRow) -> Entry:
    if not row.state:
        verdict = Verdict.TYPED
    else:
        # A state that we do not know must not pass for checked.
        verdict = Verdict(row.state) if row.state in IMPORTED_STATES else Verdict.UNCHECKED
    is_about_the_word = row.english == NO_SPELLING and verdict.value not in ACCEPTED
    return Entry(
        verdict=verdict,
        native=row.native,
        english="" if is_about_the_word else row.english,
        origin=row.origin or Origin.UPLOAD,
        confidence=row.confidence,
        name_type=row.type,
        is_gold=row.is_gold or None,
    )


def _after_list_changed(project: Project, kind: str) -> None:
    if kind == Upload.Kind.TITLES:
        job_queue.request(project, Job.Kind.INDEX)
        return
    if kind == Upload.Kind.VOCABULARY:
        project_setup.refresh_letters(project)
    if kind == Upload.Kind.PROMPTS:
        project_setup.refresh_prompts(project)
    if kind == Upload.Kind.TEST:
        schedule.after_new_test_set(project)
    schedule.after_new_inputs(project)
