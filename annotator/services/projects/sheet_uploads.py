"""Tables that a lead brings to be filled in or matched: read, previewed, and then taken in."""

from dataclasses import asdict

from django.db import connection
from django.utils import timezone

from annotator.models import Membership, Project, Sheet, SheetFile, SheetName
from annotator.services.annotations import ledger
from annotator.services.common import audit_log, locks
from annotator.services.datasets import sheet_names
from annotator.services.jobs import sheet_jobs
from annotator.services.projects import previews
from annotator.services.projects.uploads import PREVIEW_LIFE
from annotator.services.sheets import matches, stored
from annotator.services.training import schedule
from bootstrapping import sheets
from bootstrapping.errors import InputError
from bootstrapping.files.cells import written_in
from bootstrapping.files.choices import NO_CHOICES, Choices, UnclearError
from bootstrapping.files.layout import Layout
from bootstrapping.files.named_rows import english_rows
from bootstrapping.text.cleaning import MAX_NAME_LENGTH
from bootstrapping.text.scripts import LATIN, script_name

# The site keeps a sheet's names in memory. The shell takes more.
MAX_NAMES = 300_000
MAX_ENGLISH_NAMES = 1_000_000  # in a list to match, aliases included
MAX_SHEETS = 20


def read(
    author: Membership, name: str, data: bytes, kind: str = "", left: Sheet | None = None
) -> Sheet:
    """A preview, which may ask how to read the file. One that is of no use raises InputError.

    Without a kind, a table with no native names is taken for one of English names.
    """
    _check_room(author.project)
    sheet = Sheet(project=author.project, author=author, name=name, left=left)
    sheet.choices, problems = asdict(NO_CHOICES), []
    kinds = [kind] if kind else sheet.possible_kinds()
    for sheet.kind in kinds:
        packed, problem = _preview(sheet, data)
        if not problem or isinstance(problem, (UnclearError, _TooLarge)):
            _keep(sheet, data, packed)
            return sheet
        problems.append(problem)
    raise problems[0]


def add(sheet: Sheet, data: bytes, choices: Choices) -> None:
    """An unsaved sheet, with no preview: what a preview would ask is raised."""
    sheet.project, sheet.choices = sheet.author.project, asdict(choices)
    _check_room(sheet.project)
    packed, problem = _preview(sheet, data)
    if problem:
        raise problem
    if sheet.is_list:
        sheet.sought_columns = _sought_columns(sheet)
    _keep(sheet, data, packed)
    confirm(sheet, sheet.author)


def read_again(sheet: Sheet, kind: str, choices: Choices) -> None:
    """Whatever is wrong with the choices is shown on the preview, where they can be changed."""
    sheet.kind, sheet.choices = kind, asdict(choices)
    packed, _ = _preview(sheet, stored.data_of(sheet))
    fields = {name: getattr(sheet, name) for name in ("kind", "choices", "table", "notes", "rows")}
    with locks.project_lock(sheet.project_id):
        # Unless it was added or discarded meanwhile.
        if Sheet.objects.filter(pk=sheet.pk, confirmed_at=None).update(**fields):
            SheetFile.objects.filter(sheet=sheet).update(packed_names=packed)


def seek(sheet: Sheet, columns: list[int]) -> None:
    """Says which columns of its left sheet make up the names that a list is to be matched with."""
    sheet.sought_columns = columns
    with locks.project_lock(sheet.project_id):
        Sheet.objects.filter(pk=sheet.pk, confirmed_at=None).update(sought_columns=columns)


def confirm(sheet: Sheet, lead: Membership) -> None:
    """Doing it twice changes nothing."""
    project = sheet.project
    with locks.project_lock(project.pk):
        waiting = Sheet.objects.filter(pk=sheet.pk, confirmed_at=None)
        if not (now := waiting.values_list("kind", "rows").first()):
            return
        if not sheet.rows or now != (sheet.kind, sheet.rows):
            raise InputError(f"Nothing was added. Look at the preview of {sheet.name} again.")
        if sheet.is_list:
            sheet.sought_columns = _sought_columns(sheet)
        sheet.confirmed_at = timezone.now()
        waiting.update(confirmed_at=sheet.confirmed_at, sought_columns=sheet.sought_columns)
        if not sheet.is_list and stored.names_of(sheet).given:
            ledger.check_counts(lead)
        audit_log.note(lead, f"Added the spreadsheet {sheet.name}")
        if sheet.is_list:
            start_matching(project)
        else:
            _note_names(sheet)
            start_filling(project)


def start_filling(project: Project) -> None:
    """With the model that there is, and again with one that has mined the sheets' words."""
    sheet_jobs.request(project, at_once=True)
    schedule.after_new_inputs(project)


def start_matching(project: Project) -> None:
    sheet_jobs.request_matching(project, at_once=True)
    if not project.model_run_id:
        schedule.retrain(project)


def choose(sheet: Sheet, lead: Membership, *, is_shared: bool, is_asked: bool) -> None:
    with locks.project_lock(sheet.project_id):
        row = Sheet.objects.filter(pk=sheet.pk)
        if row.exclude(is_asked=is_asked).update(is_asked=is_asked):
            if not is_asked:  # Questions also come from the mined words, and its own are there.
                Project.objects.filter(pk=sheet.project_id).update(mining_run=None)
            schedule.after_new_inputs(sheet.project)
        if row.exclude(is_shared=is_shared).update(is_shared=is_shared):
            verb = "Let the names of {} leave the project" if is_shared else "Made {} private"
            audit_log.note(lead, verb.format(sheet.name))
            schedule.replace_outdated_models(sheet.project)


def drop_old_previews(project: Project) -> None:
    old = project.sheets.filter(confirmed_at=None, created_at__lt=timezone.now() - PREVIEW_LIFE)
    old.only("pk").delete()


class _TooLarge(InputError):
    """Fewer columns of names may do."""


def _check_room(project: Project) -> None:
    drop_old_previews(project)
    if project.sheets.count() >= MAX_SHEETS:
        raise InputError(f"A project holds at most {MAX_SHEETS} spreadsheets. Remove one first.")


def _keep(sheet: Sheet, data: bytes, packed_names: bytes) -> None:
    with locks.project_lock(sheet.project_id):
        if sheet.is_list:
            matches.left_of(sheet)  # which may have been removed meanwhile
        sheet.save()
        SheetFile.objects.create(sheet=sheet, data=data, packed_names=packed_names)


def _preview(sheet: Sheet, data: bytes) -> tuple[bytes, InputError | None]:
    """Sets what the sheet's preview shows, and gives its packed names."""
    layout = None
    try:
        layout = stored.lay_out(sheet, data)
        sheet.rows, sheet.notes, packed = (_read_list if sheet.is_list else _read)(sheet, layout)
    except InputError as problem:
        sheet.table = previews.shown(layout) | {"problem": str(problem)}
        sheet.rows, sheet.notes = 0, []
        return b"", problem
    sheet.table = previews.shown(layout)
    return packed, None


def _read(sheet: Sheet, layout: Layout) -> tuple[int, list[str], bytes]:
    table = sheets.Sheet.of(layout)
    names = stored.Names(table.rows, table.columns)
    _check(sheet, names)
    return len(table.rows), table.notes(), names.packed()


def _read_list(sheet: Sheet, layout: Layout) -> tuple[int, list[str], bytes]:
    """No page needs its names, and the job that matches it reads them again."""
    rows, count, is_latin = 0, 0, False
    for _, names in english_rows(layout):
        rows, count = rows + 1, count + len(names)
        is_latin = is_latin or any(written_in(name, LATIN) for name in names)
        if count > MAX_ENGLISH_NAMES:
            raise InputError(
                f"{sheet.name}: the site matches at most {MAX_ENGLISH_NAMES:,} English names and "
                "aliases at a time. Divide the list, or download the model and use onoma match."
            )
    if not is_latin:
        raise InputError(f"{sheet.name}: no names in Latin letters were found.")
    return rows, layout.table.notes(), b""


def _sought_columns(sheet: Sheet) -> list[int]:
    left = matches.left_of(sheet)
    if not left.confirmed_at or left.is_reverse:
        language = sheet.project.language_name
        raise InputError(f"{left.name} has not been added as a table of names in {language}.")
    own = [column.index for column in stored.names_of(left).columns]
    chosen: list[int] = own if sheet.sought_columns is None else sheet.sought_columns
    if not chosen:
        raise InputError(f"Tick the columns of {left.name} that make up a name.")
    if not set(chosen) <= set(own):
        raise InputError(f"The columns of names in {left.name} are {own}, counted from 0.")
    return chosen


def _check(sheet: Sheet, names: stored.Names) -> None:
    script = stored.scripts_of(sheet)[0]
    if not any(written_in(name, script) for column in names.columns for name in column.names):
        raise InputError(f"{sheet.name}: no names in the {script_name(script)} script were found.")
    if len(names.rows) * len(names.columns) > MAX_NAMES:
        raise _TooLarge(
            f"{sheet.name}: the site fills in at most {MAX_NAMES:,} cells of names at a time. "
            "Divide the table, or download the model and use onoma fill."
        )


def _note_names(sheet: Sheet) -> None:
    project, side = sheet.project, "folded" if sheet.is_reverse else "key"
    others = SheetName.objects.filter(sheet__project=project)
    known = set(
        project.pairs.standing().exclude(sheet_names.about(others)).values_list(side, flat=True)
    )
    names = (name for name in stored.names_of(sheet).counts if len(name) <= MAX_NAME_LENGTH)
    keyed = ((sheet_names.key_of(sheet, name), name) for name in names)
    rows = sorted((sheet.pk, key, name) for key, name in keyed if key and key not in known)
    # The ORM would hold the project's lock for seconds.
    with connection.cursor() as cursor:
        table = SheetName._meta.db_table
        cursor.executemany(f"INSERT INTO {table} (sheet_id, key, text) VALUES (%s, %s, %s)", rows)
