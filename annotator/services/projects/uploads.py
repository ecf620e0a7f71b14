"""Files that a lead brings: read, previewed, and only then taken in."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from datetime import timedelta
from itertools import islice
from typing import Any

from django.db import transaction
from django.utils import timezone

from annotator.models import Entry, Job, Membership, Origin, Project, State, Upload, Verdict
from annotator.models.pair import ACCEPTED, NO_SPELLING
from annotator.models.upload import PreviewFile, TextFile
from annotator.services.annotations import ledger
from annotator.services.common import audit_log, locks
from annotator.services.datasets import inputs, mined_pairs, test_set, word_lists
from annotator.services.jobs import job_queue
from annotator.services.names import surveys
from annotator.services.projects import previews, project_setup
from annotator.services.text import glossary
from annotator.services.training import schedule
from bootstrapping.errors import InputError
from bootstrapping.files.choices import NO_CHOICES, Choices, UnclearError
from bootstrapping.files.pairs import PairRow, write_pairs
from bootstrapping.files.reading import Reading

PREVIEW_LIFE = timedelta(days=1)
# One batch of pairs enters or leaves within the request; a worker takes the rest.
IMPORT_BATCH = 2000
IMPORTED_STATES = set(State.values) - {State.WITHDRAWN}


def read(author: Membership, kind: str, name: str, data: bytes) -> Upload:
    """A preview, which may ask how to read the file. One that is of no use raises InputError."""
    found = previews.read(author.project, kind, name, data, NO_CHOICES)
    if found.problem and not isinstance(found.problem, UnclearError):
        raise found.problem
    with locks.project_lock(author.project_id):
        drop_old_previews(author.project)
        upload = _create(author, name, found)
        PreviewFile.objects.create(upload=upload, choices={}, table=found.table, data=data)
    return upload


def read_again(upload: Upload, kind: str, choices: Choices) -> None:
    """Whatever is wrong with the choices is shown on the preview, where they can be changed."""
    file = PreviewFile.objects.filter(upload=upload)
    if (data := file.values_list("data", flat=True).first()) is None:
        return
    found = previews.read(upload.project, kind, upload.name, bytes(data), choices)
    del data  # the database makes copies of its own, as it writes the row again
    with locks.project_lock(upload.project_id):
        # Unless it was added or discarded meanwhile.
        if Upload.objects.filter(pk=upload.pk, confirmed_at=None).update(**found.fields):
            file.update(choices=asdict(choices), table=found.table)
            upload.parts.all().delete()
            TextFile.objects.filter(upload=upload).delete()
            _keep_items(upload, found)


def preview_file(upload: Upload) -> PreviewFile | None:
    return PreviewFile.objects.defer("data").filter(upload=upload).first()


def preview(author: Membership, kind: str, name: str, reading: Reading[Any]) -> Upload:
    """Of what came in no file."""
    return _create(author, name, previews.packed(kind, reading, reading.items))


def drop_old_previews(project: Project) -> None:
    old = project.uploads.filter(confirmed_at=None, created_at__lt=timezone.now() - PREVIEW_LIFE)
    old.only("pk").delete()


def confirm(upload: Upload) -> None:
    project = upload.project
    with locks.project_lock(project.pk):
        if upload.kind == Upload.Kind.PAIRS:
            ledger.check_counts(upload.author)
        if not _claim(upload):
            return
        audit_log.note(upload.author, f"Added {upload.name} ({upload.get_kind_display().lower()})")
        if upload.kind == Upload.Kind.TEST:
            test_set.add(upload)
            mined_pairs.settle(project, test_set.keys(project))
        if upload.kind == Upload.Kind.PAIRS:
            if _import_batch(upload, upload.each_item()):
                job_queue.request(project, Job.Kind.IMPORT)
            return
    _after_list_changed(project, upload.kind)


def add_to_glossary(upload: Upload, lead: Membership, *, replaces: bool) -> int:
    """How many terms were new. The glossary is edited term by term, so the upload is not kept."""
    with locks.project_lock(upload.project_id):
        if not _claim(upload):
            return 0
        terms = (replace(PairRow(**item), state=State.TYPED) for item in upload.each_item())
        data = "".join(write_pairs(terms, full=True)).encode()
        new, _ = glossary.take_in(lead, upload.name, data, replaces=replaces)
        Upload.objects.filter(pk=upload.pk).delete()
    return new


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
            items = islice(upload.each_item(), upload.imported, None)
            while _import_batch(upload, items):
                claim.report(upload.name, upload.imported / upload.taken)
    with claim.finishing():
        schedule.after_new_inputs(claim.job.project)


def _create(author: Membership, name: str, found: previews.Preview) -> Upload:
    upload = author.project.uploads.create(author=author, name=name, **found.fields)
    _keep_items(upload, found)
    return upload


def _keep_items(upload: Upload, found: previews.Preview) -> None:
    for packed in found.parts:
        upload.parts.create(packed_items=packed)
    if found.text:
        surveys.keep_text(upload, found.text)


def _claim(upload: Upload) -> bool:
    """Call under the project's lock. False if it has been added already."""
    waiting = Upload.objects.filter(pk=upload.pk, confirmed_at=None)
    if not (now := waiting.values_list("kind", "taken").first()):
        return False
    if not upload.taken or now != (upload.kind, upload.taken):
        raise InputError(f"Nothing was added. Look at the preview of {upload.name} again.")
    waiting.update(confirmed_at=timezone.now())
    PreviewFile.objects.filter(upload=upload).delete()
    return True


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
def _import_batch(upload: Upload, items: Iterator[dict[str, Any]]) -> bool:
    """Record the next batch of pairs, once, and say whether more are left."""
    locks.hold(upload.project_id)
    start, end = upload.imported, min(upload.imported + IMPORT_BATCH, upload.taken)
    row = Upload.objects.filter(pk=upload.pk, imported=start, removed_by=None)
    if not row.update(imported=end):
        return False
    entries = [_as_entry(PairRow(**item)) for item in islice(items, end - start)]
    ledger.record(upload.author, upload.act, entries)
    upload.imported = end
    return upload.is_importing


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
