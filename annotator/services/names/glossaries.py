"""A project's glossary as the engine takes it, read again whenever it has changed."""

from __future__ import annotations

from datetime import datetime
from functools import lru_cache
from typing import TYPE_CHECKING

from django.db.models import Count, Max

from annotator.models import GlossaryEntry, Project

if TYPE_CHECKING:
    from bootstrapping.names import Glossary

ORDER = ("-priority", "pk")


def current(project: Project) -> Glossary:
    edition = project.glossary.aggregate(terms=Count("pk"), changed_at=Max("changed_at"))
    return _load(project.pk, **edition)


@lru_cache(maxsize=4)
def _load(project_id: int, terms: int, changed_at: datetime | None) -> Glossary:
    from bootstrapping.names.glossary import Glossary, Term  # loads NumPy

    rows = GlossaryEntry.objects.filter(project=project_id).order_by(*ORDER)
    return Glossary(Term(*row).plain for row in rows.values_list("native", "english"))
