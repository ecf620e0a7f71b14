"""The whole names that came with a project's sheets, which are private until a lead shares them.

What anyone says of such a name trains the project's models, but does not leave the project.
A name that the project knew before the sheet came is not the sheet's.
"""

from collections import Counter
from collections.abc import Iterable

from django.db.models import Q, QuerySet

from annotator.models import Pair, Project, Respelling, Sheet, SheetName
from bootstrapping.text.english import fold_english
from bootstrapping.text.words import tokens

# Of all sheets together, the commonest. More would teach no more, and every run would spell them.
MOST_MINED = 20_000


def to_fill(project: Project) -> QuerySet[Sheet]:
    return project.sheets.filter(left=None).exclude(confirmed_at=None).order_by("pk")


def key_of(sheet: Sheet, name: str) -> str:
    return fold_english(name) if sheet.is_reverse else sheet.project.orthography.key(name)


def private(projects: Iterable[Project]) -> QuerySet[SheetName]:
    sheets = Sheet.objects.filter(project__in=projects, is_shared=False)
    # Listed, since SQLite parses only so many queries within queries.
    return SheetName.objects.filter(sheet__in=list(sheets.values_list("pk", flat=True)))


def about(names: QuerySet[SheetName]) -> Q:
    """For the pairs of these names, also those that a swap of letters has made of them."""
    keys, texts = names.values("key"), names.values("text")
    swapped = Respelling.objects.filter(Q(entry__native__in=texts) | Q(entry__english__in=texts))
    return Q(key__in=keys) | Q(folded__in=keys) | Q(pk__in=swapped.values("entry__pair"))


def private_pairs(project: Project) -> QuerySet[Pair]:
    return project.pairs.filter(about(private([project])))


def public_pairs(project: Project) -> QuerySet[Pair]:
    return project.pairs.exclude(about(private([project])))


def has_words(project: Project) -> bool:
    return _mined(project).exists()


def _mined(project: Project) -> QuerySet[Sheet]:
    """Speakers are asked about mined words, so a sheet that is kept from them is not mined."""
    return to_fill(project).filter(kind=Sheet.Kind.NATIVE, is_asked=True)


def words(project: Project) -> list[tuple[str, int]]:
    """To mine, each with the number of names that have it."""
    names = SheetName.objects.filter(sheet__in=_mined(project))
    texts = names.order_by("pk").values_list("text", flat=True).iterator()
    reads = project.orthography.key
    counts = Counter(word for text in texts for word in tokens(text) if not word.isascii())
    return [(word, count) for word, count in counts.most_common(MOST_MINED) if reads(word)]


def rekey(project: Project) -> None:
    for sheet in to_fill(project):
        for pk, text, old in list(sheet.names.values_list("pk", "text", "key")):
            if (key := key_of(sheet, text)) != old:
                sheet.names.filter(pk=pk).update(key=key)
