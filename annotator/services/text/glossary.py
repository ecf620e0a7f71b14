"""A project's glossary: how names are called in its language."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from django.db import transaction
from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from annotator.models import GlossaryEntry, Membership, Project
from annotator.services.common import audit_log, locks
from annotator.services.exports import export_files
from annotator.services.names import glossaries
from bootstrapping.errors import InputError
from bootstrapping.files.formats import FORMATS, PairSet
from bootstrapping.files.pairs import PairRow
from bootstrapping.files.reading import Reading
from bootstrapping.text.cleaning import clean
from bootstrapping.text.scripts import in_script

if TYPE_CHECKING:
    from bootstrapping.sentences import Term

MAX_TERMS = 100_000
BATCH = 500


def search(project: Project, text: str) -> QuerySet[GlossaryEntry]:
    """The terms that hold every word of the text, on either side and in any order."""
    is_ahead = Q(priority__gt=OuterRef("priority")) | Q(
        priority=OuterRef("priority"), pk__lt=OuterRef("pk")
    )
    ahead = project.glossary.filter(is_ahead)
    same_name = (ahead.filter(key=OuterRef("key")), ahead.filter(native=OuterRef("native")))
    rows = project.glossary.order_by("key", *glossaries.ORDER).annotate(
        is_second=Exists(same_name[0]) | Exists(same_name[1])
    )
    for word in clean(text).split():
        # Spelt out, since the databases may fold the case of ASCII alone.
        cases = ({c, c.lower(), c.upper(), c.casefold()} for c in word)
        pattern = "".join(f"({'|'.join(map(re.escape, forms))})" for forms in cases)
        found = Q(native__regex=pattern) | Q(english__regex=pattern)
        rows = rows.filter(found | Q(key__contains=key) if (key := _key(word)) else found)
    return rows


def draft(project: Project, entry: GlossaryEntry, searched: str) -> dict[str, str]:
    """What a term's form opens with. A new one starts from the search that did not find it."""
    side = "native" if in_script(searched, project.script) else "english"
    own = {"native": entry.native, "english": entry.english}
    return own if entry.pk else own | {side: searched}


def take_in(
    lead: Membership, name: str, data: bytes, *, replaces: bool
) -> tuple[int, Reading[Term]]:
    """How many terms were new, and what was read. A file that cannot be used changes nothing."""
    from bootstrapping.sentences import read_glossary

    project = lead.project
    reading = read_glossary(data, name, script=project.script)
    terms = dict.fromkeys(reading.items)
    _check_room(len(terms))
    rows = {
        term: GlossaryEntry(
            project=project, key=term.key, priority=-term.is_qualified, **term._asdict()
        )
        for term in terms
    }
    with locks.project_lock(project.pk):
        if replaces:
            project.glossary.all().delete()
        had = set(project.glossary.values_list("native", "english"))
        new = [row for term, row in rows.items() if term not in had]
        _check_room(len(had) + len(new))
        GlossaryEntry.objects.bulk_create(new, BATCH)
        done = "Replaced the glossary with" if replaces else "Added to the glossary"
        audit_log.note(lead, f"{done} {name}: {len(new):,} terms")
    return len(new), reading


@transaction.atomic
def save(lead: Membership, entry: GlossaryEntry, native: str, english: str) -> None:
    """A new entry, or a change to one."""
    project = lead.project
    entry.project, entry.native, entry.english = project, clean(native), clean(english)
    entry.key, entry.changed_at = _key(entry.english), timezone.now()
    entry.priority = max(entry.priority, 0) or _priority(entry.english)
    locks.hold(project.pk)
    others = project.glossary.exclude(pk=entry.pk)
    if others.filter(native=entry.native, english=entry.english).exists():
        raise InputError("The glossary already has this term.")
    _check_room(others.count() + 1)
    entry.save()
    audit_log.note(lead, f"Saved a glossary term: {entry}")


@transaction.atomic
def put_first(lead: Membership, entry: GlossaryEntry) -> None:
    """Ahead of the other terms for its English name, and for its native one."""
    locks.hold(lead.project_id)
    terms = lead.project.glossary
    highest = terms.aggregate(highest=Max("priority", default=0))["highest"]
    terms.filter(pk=entry.pk).update(priority=max(highest, 0) + 1, changed_at=timezone.now())
    audit_log.note(lead, f"Put a glossary term first: {entry}")


@transaction.atomic
def delete(lead: Membership, entry: GlossaryEntry) -> None:
    locks.hold(lead.project_id)
    entry.delete()
    audit_log.note(lead, f"Deleted a glossary term: {entry}")


@transaction.atomic
def clear(lead: Membership) -> None:
    locks.hold(lead.project_id)
    count, _ = lead.project.glossary.all().delete()
    audit_log.note(lead, f"Deleted the whole glossary: {count:,} terms")


def download(project: Project) -> export_files.Download:
    terms = project.glossary.order_by(*glossaries.ORDER).values_list("native", "english")
    tsv = FORMATS["tsv"]
    data = tsv.write(PairSet([PairRow(*term) for term in terms], is_plain=True))
    return export_files.Download(
        f"{export_files.stem(project)}-glossary.tsv", tsv.content_type, data
    )


def _key(english: str) -> str:
    from bootstrapping.sentences import Term  # loads NumPy

    return Term("", english).key


def _priority(english: str) -> int:
    """Georgia comes before Georgia (country)."""
    from bootstrapping.sentences import Term

    return -Term("", english).is_qualified


def _check_room(total: int) -> None:
    if total > MAX_TERMS:
        raise InputError(
            f"A glossary holds at most {MAX_TERMS:,} terms, and this would make {total:,}."
        )
