"""The job that looks for each row of a sheet in its English lists."""

import time
from collections.abc import Collection

from annotator.models import Sheet, SheetResult
from annotator.services.inference import served_models
from annotator.services.jobs.job_queue import Claim
from annotator.services.sheets import filling, matches, stored
from annotator.services.sheets.matches import Candidate, Side
from bootstrapping.errors import InputError
from bootstrapping.files.layout import Layout
from bootstrapping.files.named_rows import english_rows

CANDIDATES = 3
LEAST_SHOWN = 0.001  # of a probability
MOST_NAMESAKES = 20
# Of a row's other cells, a page shows so many. A download has them all.
SHOWN_CELLS, SHOWN_CHARACTERS = 8, 60
_READ, _INDEXED, _MATCHED = 0.05, 0.2, 0.95  # shares of the work


def match_all(claim: Claim) -> None:
    """Without a model the lists wait: the one that is published asks for this job again."""
    project, problems = claim.job.project, []
    for sheet in matches.lists_of(project):
        project.refresh_from_db()
        try:
            if project.model_run_id:
                _match(claim, sheet)
        except InputError as problem:
            if matches.lists_of(project).filter(pk=sheet.pk).exists():
                problems.append(f"{sheet.name}: {problem}")
    if problems:
        raise InputError(problems[0])
    with claim.finishing():
        pass


def _match(claim: Claim, sheet: Sheet) -> None:
    from bootstrapping.linking import Matcher  # loads NumPy

    started, revision = time.monotonic(), filling.revision_of(sheet.project)
    model, left = served_models.in_use(sheet.project), matches.left_of(sheet)
    claim.report(f"Reading {sheet.name}", 0)
    listed = stored.lay_out(sheet, stored.data_of(sheet))
    english = list(english_rows(listed))
    claim.report(f"Indexing {sheet.name}", _READ)
    matcher = Matcher(model, (names for _, names in english))
    names = matches.sought(sheet)

    def report(done: int) -> None:
        share = _INDEXED + (_MATCHED - _INDEXED) * done / len(names)
        claim.report(f"Matching {left.name} with {sheet.name}", share)

    found = [
        [
            Candidate(
                each.name,
                round(each.probability, 4),
                sorted(english[at][0] for at in each.rows)[:MOST_NAMESAKES],
            )
            for each in result.candidates
            if each.probability >= LEAST_SHOWN
        ]
        for result in matcher.match_all(names.values(), CANDIDATES, report)
    ]
    shown = {row for some in found for each in some for row in each.rows}
    shown.update(filter(None, sheet.decisions.values_list("english_row", flat=True)))
    own = stored.lay_out(left, stored.data_of(left))
    packed = matches.pack(
        found,
        {row: some[0] for row, some in english if row in shown},
        _others(own, sheet.sought_columns or (), names),
        _others(listed, listed.roles["name"], shown),
    )
    filling.publish(claim, SheetResult(sheet.pk, revision=revision, packed=packed), started)


def _others(layout: Layout, named: Collection[int], rows: Collection[int]) -> Side:
    columns = [c for c in layout.columns if c.filled and c.index not in named][:SHOWN_CELLS]
    cells = {
        row.number: "\t".join(_short(row.cell(column.index)) for column in columns)
        for row in (layout.table.rows() if columns else ())
        if row.number in rows
    }
    return Side([_short(column.heading) for column in columns], cells)


def _short(cell: str) -> str:
    return " ".join(cell[:SHOWN_CHARACTERS].split()) + "…" * (len(cell) > SHOWN_CHARACTERS)
