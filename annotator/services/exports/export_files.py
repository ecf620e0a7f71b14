"""What leaves a project. Unchecked pairs only ever leave with a label."""

import io
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.db.models import Count, Exists, OuterRef, QuerySet
from django.utils.text import slugify

from annotator.models import Band, Origin, Pair, Project, Proposal, State
from annotator.models.pair import ACCEPTED, HUMAN, NO_SPELLING
from annotator.services.datasets import borrowed, mined_pairs, sheet_names
from annotator.services.exports import data_card
from annotator.services.inference import served_models
from bootstrapping.errors import InputError
from bootstrapping.files.formats import FORMATS, PairSet
from bootstrapping.files.pairs import GOLD, PairRow
from bootstrapping.files.splits import OVERLAP, split_pairs

DEFAULT_SHARE = 10
MAX_SHARE = 40
ABOUT_OVERLAP = (
    f"The pairs in {OVERLAP} belong to no set: each shares a word with the project’s test set, "
    "so do not train or tune on them."
)


@dataclass(frozen=True)
class Selection:
    label: str
    description: str
    states: tuple[State, ...]
    # With the run's unchecked pairs, and so with the header and columns that say which they are.
    has_unchecked: bool = False
    # With other projects' pairs, which nobody has checked in this language.
    has_borrowed: bool = False

    @property
    def is_labelled(self) -> bool:
        """A pair without a state is imported as typed."""
        return self.has_unchecked or self.has_borrowed or State.BULK in self.states


SELECTIONS = {
    "pairs": Selection("Checked pairs", "Only what a person typed or checked.", HUMAN),
    "accepted": Selection(
        "Checked and bulk-accepted pairs",
        "What a person typed or checked, and what was accepted in bulk without a check of each.",
        ACCEPTED,
    ),
    "unchecked": Selection(
        "Unchecked pairs",
        "The model’s confident and uncertain guesses, and pairs imported as unchecked. "
        "Nobody has checked them, and many are wrong.",
        (State.UNCHECKED,),
        has_unchecked=True,
    ),
    "full": Selection(
        "Everything",
        "Every pair with its state, rejected and unchecked ones too.",
        tuple(state for state in State if state != State.WITHDRAWN),
        has_unchecked=True,
    ),
    "borrowed": Selection(
        "Borrowed pairs",
        "The pairs of related languages that the model learns from. No other export has them.",
        (),
        has_borrowed=True,
    ),
}


@dataclass(frozen=True)
class Order:
    """What to export. `dev` and `test` are percentages, and count only with `split`."""

    selection: str = "pairs"
    format: str = "tsv"
    split: bool = False
    dev: int = DEFAULT_SHARE
    test: int = DEFAULT_SHARE


@dataclass(frozen=True)
class Download:
    filename: str
    content_type: str
    data: bytes


def pairs(project: Project, order: Order) -> Download:
    """One file; or with splits, a zip of a file for each set and the data card."""
    if order.selection == "full" and order.format == "xml":
        raise InputError(
            "NEWS tools take every spelling for a right one, so rejected pairs cannot go in "
            "NEWS XML. Choose other pairs or another format."
        )
    name, format_ = f"{stem(project)}-{order.selection}", FORMATS[order.format]
    is_plain = not SELECTIONS[order.selection].is_labelled
    parts = _parts(project, order)
    files = {
        part: format_.write(PairSet(rows, name, project.language_name, part, is_plain))
        for part, rows in parts.items()
    }
    if not order.split:
        return Download(f"{name}.{order.format}", format_.content_type, files["train"])
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(f"{name}/README.md", _card(project, order, parts))
        for part, data in files.items():
            archive.writestr(f"{name}/{part}.{order.format}", data)
    return Download(f"{name}-{order.format}.zip", "application/zip", buffer.getvalue())


def card(project: Project, order: Order) -> Download:
    filename = f"{stem(project)}-{order.selection}-card.md"
    text = _card(project, order, _parts(project, order))
    return Download(filename, "text/markdown; charset=utf-8", text.encode())


def model(project: Project, *, reverse: bool = False) -> Download:
    from bootstrapping.sheets.privacy import without_names  # loads NumPy

    served = served_models.in_use(project, reverse=reverse)
    # Also those that were taken back, which the model may have been trained on.
    private = list(sheet_names.private_pairs(project).values_list("native", "english"))
    data = (without_names(served, private) if private else served).to_bytes()
    filename = f"{stem(project)}{'-reverse' * reverse}.onoma"
    return Download(filename, "application/octet-stream", data)


def stem(project: Project) -> str:
    return slugify(project.name) or slugify(project.language_name) or "names"


def sizes(project: Project) -> dict[str, int]:
    by_state = dict(sheet_names.public_pairs(project).values_list("state").annotate(Count("pk")))
    guesses = _exported_proposals(project).count()
    lent = borrowed.pairs(project).count()
    return {
        name: sum(by_state.get(state, 0) for state in chosen.states)
        + chosen.has_unchecked * guesses
        + chosen.has_borrowed * lent
        for name, chosen in SELECTIONS.items()
    }


def _parts(project: Project, order: Order) -> dict[str, list[PairRow]]:
    selection = SELECTIONS[order.selection]
    rows = list(_pair_rows(sheet_names.public_pairs(project).filter(state__in=selection.states)))
    if selection.has_unchecked:
        rows += _mined_rows(project)
    if selection.has_borrowed:
        rows += _borrowed_rows(project)
    if not order.split:
        return {"train": rows}
    held_out = [PairRow(*pair) for pair in project.held_out_pairs.values_list("native", "english")]
    return split_pairs(rows, project.orthography, dev=order.dev, test=order.test, held_out=held_out)


def _card(project: Project, order: Order, parts: dict[str, list[PairRow]]) -> str:
    contents = SELECTIONS[order.selection].description
    if OVERLAP in parts:
        contents += f" {ABOUT_OVERLAP}"
    return data_card.write(project, contents, parts)


def _pair_rows(pairs: QuerySet[Pair]) -> Iterator[PairRow]:
    columns = ("native", "english", "state", "origin", "confidence", "name_type", "is_gold")
    for native, english, state, origin, confidence, type_, is_gold in (
        pairs.order_by("key", "english_key").values_list(*columns).iterator()
    ):
        english, gold = english or NO_SPELLING, GOLD if is_gold else ""
        yield PairRow(native, english, 0, state, origin, confidence, type_, gold=gold)


def _mined_rows(project: Project) -> Iterator[PairRow]:
    proposals = _exported_proposals(project).order_by("-confidence", "key")
    for row in proposals.only("native", "english", "confidence").iterator():
        origin = f"{Origin.MINED}, {mined_pairs.band_of(row)}"
        yield PairRow(row.native, row.english, 0, State.UNCHECKED, origin, row.confidence)


def _borrowed_rows(project: Project) -> Iterator[PairRow]:
    for source in borrowed.sources(project):
        origin = f"{Origin.BORROWED}, {source.name}"
        for row in _pair_rows(sheet_names.public_pairs(source).filter(state__in=ACCEPTED)):
            yield replace(row, state=State.UNCHECKED, origin=origin, gold="")


def _exported_proposals(project: Project) -> QuerySet[Proposal]:
    # An unchecked pair that was imported and then mined again is listed once, as imported.
    imported = project.pairs.filter(
        state=State.UNCHECKED, key=OuterRef("key"), folded=OuterRef("folded")
    )
    waiting = mined_pairs.in_band(project, Band.WAITING)
    proposals = mined_pairs.unchecked(project).filter(~waiting, ~Exists(imported))
    # Where a whole name is one word, as in Korean, it is mined as it stands.
    return proposals.exclude(key__in=sheet_names.private([project]).values("key"))
