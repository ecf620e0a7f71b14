"""A project's confirmed lists of words, in the forms that the engine takes."""

from collections import Counter

from django.db.models import QuerySet

from annotator.models import Project, Upload


def confirmed(project: Project, *kinds: Upload.Kind) -> QuerySet[Upload]:
    return project.uploads.filter(kind__in=kinds).exclude(confirmed_at=None).order_by("pk")


def vocabulary(project: Project) -> list[tuple[str, int]]:
    """Each word once, in its commonest form, with its count over all uploads; commonest first."""
    key = project.orthography.key
    forms: dict[str, str] = {}
    counts: Counter[str] = Counter()
    for word, count in _merged(project, Upload.Kind.VOCABULARY):
        counts[forms.setdefault(key(word), word)] += count
    return counts.most_common()


def names_to_ask(project: Project) -> list[tuple[str, int]]:
    return _merged(project, Upload.Kind.PROMPTS)


def english_names(project: Project) -> list[tuple[str, dict[str, int]]]:
    """The name and contents of each list that joins the dictionary."""
    uploads = confirmed(project, Upload.Kind.ENGLISH, Upload.Kind.PROMPTS)
    return [(upload.name, dict(upload.items())) for upload in uploads]


def _merged(project: Project, kind: Upload.Kind) -> list[tuple[str, int]]:
    counts: Counter[str] = Counter()
    for upload in confirmed(project, kind):
        counts.update(dict(upload.items()))
    return counts.most_common()
