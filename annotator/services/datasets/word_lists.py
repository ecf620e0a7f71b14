"""A project's confirmed lists of words, in the forms that the engine takes."""

from collections import Counter
from collections.abc import Collection, Iterable

from django.db.models import QuerySet

from annotator.models import Project, Upload


def confirmed(project: Project, *kinds: Upload.Kind) -> QuerySet[Upload]:
    return project.uploads.filter(kind__in=kinds).exclude(confirmed_at=None).order_by("pk")


def vocabulary(
    project: Project, without: Collection[int] = (), extra: Iterable[tuple[str, int]] = ()
) -> list[tuple[str, int]]:
    """Each word once, in its commonest form, with its count over all uploads; commonest first."""
    key = project.orthography.key
    forms: dict[str, str] = {}
    counts: Counter[str] = Counter()
    uploads = confirmed(project, Upload.Kind.VOCABULARY).exclude(pk__in=without)
    for word, count in [*merged(uploads), *extra]:
        counts[forms.setdefault(key(word), word)] += count
    return counts.most_common()


def names_to_ask(project: Project) -> list[tuple[str, int]]:
    return merged(confirmed(project, Upload.Kind.PROMPTS))


def english_names(project: Project) -> list[tuple[str, dict[str, int]]]:
    """The name and contents of each list that joins the dictionary."""
    uploads = confirmed(project, Upload.Kind.ENGLISH, Upload.Kind.PROMPTS)
    return [(upload.name, dict(upload.items())) for upload in uploads]


def merged(uploads: Iterable[Upload]) -> list[tuple[str, int]]:
    counts: Counter[str] = Counter()
    for upload in uploads:
        counts.update(dict(upload.items()))
    return counts.most_common()
