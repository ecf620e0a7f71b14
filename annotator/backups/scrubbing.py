"""Taking what was erased out of the copies that Onoma made: database files, backups, the cache."""

import logging
import zipfile
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from annotator.backups import archive, compacting, restoring, saving
from annotator.backups.archive import Manifest
from annotator.models import Erasure
from annotator.services.projects import erasure

logger = logging.getLogger(__name__)


def scrub() -> None:
    """What is done already is not done again, so this may be cut short at any point."""
    erasures = list(Erasure.objects.order_by("made_at"))
    clear_cache()
    try:
        for path in saving.automatic():
            _scrub_backup(path, erasures)
    finally:
        if fresh := [each.pk for each in erasures if not each.is_compacted]:
            compacting.compact()
            Erasure.objects.filter(pk__in=fresh).update(is_compacted=True)


def clear_cache() -> None:
    """It holds no answers, but it does hold a project's word lists, titles and sheets' words."""
    kinds = [Erasure.Kind.PROJECT, Erasure.Kind.SHEET, Erasure.Kind.SHEET_FILE]
    if last := Erasure.objects.filter(kind__in=kinds).order_by("made_at").last():
        from bootstrapping.runtime import cache  # loads NumPy

        cache.forget_contents(before=last.made_at.timestamp())


def _scrub_backup(path: Path, erasures: Sequence[Erasure]) -> None:
    try:
        if not _holds_any(path, erasures):
            return
        with restoring.in_scratch(path):
            erasure.repeat(erasures)
            saving.save(path)
        logger.info("Took what was erased out of %s", path)
    except archive.Unreadable as error:
        path.unlink()
        logger.warning("Deleted %s, since what was erased cannot be taken out: %s", path, error)


def _holds_any(path: Path, erasures: Sequence[Erasure]) -> bool:
    with restoring.refusing_damage(path), zipfile.ZipFile(path) as zipped:
        manifest = Manifest.read(zipped)
        followed = {pk for (pk,) in archive.read_columns(zipped, manifest, Erasure, "id")}
        held = {
            (table, pk, datetime.fromisoformat(created_at))
            for table in set(erasure.SUBJECTS.values())
            for pk, created_at in archive.read_columns(zipped, manifest, table, "id", "created_at")
        }
    return any(
        (erasure.SUBJECTS[each.kind], each.subject_id, each.subject_created_at) in held
        for each in erasures
        if str(each.pk) not in followed
    )
