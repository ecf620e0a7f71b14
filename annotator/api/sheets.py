"""Filling in a table. A token sees only the tables that it sent, whose columns may be private."""

from typing import Annotated, Literal

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpResponse
from ninja import Field, Path, Query, Router, Schema, Status

from annotator.api.access import MAX_BATCH, ApiRequest, ProjectToken, project_of, require_writer
from annotator.api.errors import FAILURES, Refusal
from annotator.api.exports import file_route, refuse_unknown
from annotator.downloads import attachment
from annotator.models import Job, Sheet
from annotator.models.job import LIVE
from annotator.services.datasets import sheet_names
from annotator.services.exports import sheet_files
from annotator.services.inference import served_models
from annotator.services.projects import erasure, sheet_uploads
from annotator.services.sheets import corrections, filled, progress, stored
from bootstrapping.errors import InputError
from bootstrapping.files.choices import Choices
from bootstrapping.text.cleaning import MAX_NAME_LENGTH

SheetId = Annotated[int, Path(ge=0, le=2**53)]
BINARY = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}

router = Router(tags=["sheets"])


class TableReading(Schema):
    name: str = Field("names", min_length=1, max_length=255, description="The file's name.")
    column: list[str] = Field([], description="Of names: a heading, letter or number. Repeatable.")
    sheet: str | None = Field(None, description="Of a workbook.")
    header: int | None = Field(None, ge=0, description="The header's row, or 0 for none.")
    separator: Literal["tab", "semicolon", "comma", "bar", "none"] | None = None
    encoding: str | None = None

    def choices(self, **others: list[str]) -> Choices:
        """With the columns of other roles."""
        columns = {"name": self.column, **others}
        return Choices(
            encoding=self.encoding,
            separator=self.separator,
            sheet=self.sheet,
            header_row=self.header,
            columns={role: some for role, some in columns.items() if some},
        )


class Reading(TableReading):
    spelling: list[str] = Field([], description="A column of spellings that people have begun.")
    reverse: bool = Field(False, description="The names are English.")
    share: bool = Field(False, description="Let its whole names go into exports and model files.")
    ask: bool = Field(True, description="Ask speakers about its names.")


class Figures(Schema):
    total: int = Field(description="The cells that hold a name.")
    checked: int = Field(description="Those that a person has spelt.")
    doubtful: int
    right: float = Field(description="The share that is expected to be right.")
    right_low: float = Field(description="With right_high, its 95% interval.")
    right_high: float
    is_known: bool = Field(description="False while those three rest on no person's spelling.")
    spot_checks: int
    minutes: int | None = Field(description="Of answering, until 95% are right. Null: never.")


class Description(Schema):
    id: int
    name: str
    reverse: bool
    rows: int
    columns: dict[int, str] = Field(description="The headings of its names, by index from 0.")
    notes: list[str]
    state: Literal["filling", "filled", "stopped"]
    progress: float = Field(description="Of the first filling, from 0 to 1.")
    message: str = Field(description="Why it has stopped.")
    figures: Figures | None


class Selection(Schema):
    show: Literal["all", "doubtful", "unchecked", "checked"] = "all"
    offset: int = Field(0, ge=0)
    limit: int = Field(100, ge=1, le=MAX_BATCH)


class Cell(Schema):
    row: int = Field(description="Its number in the file.")
    column: int = Field(description="From 0.")
    name: str
    spelling: str
    confidence: float
    source: str


class Cells(Schema):
    count: int = Field(description="Of all that the filter matches.")
    cells: list[Cell]


class Correction(Schema):
    row: int
    column: int
    spelling: str = Field(max_length=MAX_NAME_LENGTH, description="Empty takes a row's back.")
    everywhere: bool = Field(False, description="A ruling on the name and its changed words.")


class Format(Schema):
    format: Literal["csv", "tsv", "xlsx"] | None = Field(None, description="By default, its own.")


class Removal(Schema):
    keep_answers: bool = Field(False, description="They become pairs like any other.")


@router.post(
    "/sheets",
    response={202: Description, **FAILURES},
    auth=ProjectToken(settings.MAX_UPLOAD_BYTES, "the file itself"),
    openapi_extra={"requestBody": {"content": BINARY, "required": True}},
)
def add_sheet(request: ApiRequest, options: Query[Reading]) -> Status[dict[str, object]]:
    """The body is a CSV, TSV or xlsx file, or a list. A worker fills it in."""
    require_writer(request)
    refuse_unknown(request, Reading)
    sheet = Sheet(
        author=request.auth.maker,
        token=request.auth,
        name=options.name,
        kind=Sheet.Kind.ENGLISH if options.reverse else Sheet.Kind.NATIVE,
        is_shared=options.share,
        is_asked=options.ask,
    )
    try:
        sheet_uploads.add(sheet, request.read(), options.choices(spelling=options.spelling))
    except InputError as error:
        raise Refusal(422, str(error)) from error
    return Status(202, _described(sheet))


@router.get("/sheets", response={200: list[Description], **FAILURES})
def list_sheets(request: ApiRequest) -> list[dict[str, object]]:
    """Those that this token sent, oldest first."""
    return [_described(sheet) for sheet in _own(request)]


@router.get("/sheets/{sheet_id}", response={200: Description, **FAILURES})
def watch_sheet(request: ApiRequest, sheet_id: SheetId) -> dict[str, object]:
    """Ask every few seconds, until the state is filled. Answers go on improving it."""
    return _described(own_sheet(request, sheet_id))


@router.get("/sheets/{sheet_id}/cells", response={200: Cells, **FAILURES})
def list_cells(
    request: ApiRequest, sheet_id: SheetId, options: Query[Selection]
) -> dict[str, object]:
    """The names with their spellings, in order. Doubtful ones come least confident first."""
    now = filled.require(own_sheet(request, sheet_id))
    refuse_unknown(request, Selection)
    places = now.having(options.show)
    cells = [now.cell(place)._asdict() for place in places[options.offset :][: options.limit]]
    return {"count": len(places), "cells": cells}


@router.post("/sheets/{sheet_id}/corrections", response={200: Cell, **FAILURES})
def correct_cell(request: ApiRequest, sheet_id: SheetId, body: Correction) -> dict[str, object]:
    """Gives the cell as it now stands."""
    sheet = own_sheet(request, sheet_id)
    place = filled.require(sheet).names.place_of(body.row, body.column)
    correct = corrections.everywhere if body.everywhere else corrections.in_one_cell
    correct(request.auth.maker, sheet, body.row, body.column, body.spelling)
    return filled.require(sheet).cell(place)._asdict()


@router.get("/sheets/{sheet_id}/file", **file_route(*sheet_files.CONTENT_TYPES.values()))
def download_sheet(request: ApiRequest, sheet_id: SheetId, options: Query[Format]) -> HttpResponse:
    """The table, with a spelling, a confidence and a source after each column of names."""
    sheet = own_sheet(request, sheet_id)
    refuse_unknown(request, Format)
    return attachment(sheet_files.filled_in(sheet, options.format or ""))


@router.post("/sheets/{sheet_id}/remove", response={204: None, **FAILURES})
def remove_sheet(request: ApiRequest, sheet_id: SheetId, options: Query[Removal]) -> Status[None]:
    """For good, with all that was said of its whole names, and the models that learnt from it."""
    sheet = own_sheet(request, sheet_id)
    refuse_unknown(request, Removal)
    erasure.remove_sheet(sheet, request.auth.maker, keeps_answers=options.keep_answers)
    return Status(204, None)


def _own(request: ApiRequest) -> QuerySet[Sheet]:
    require_writer(request)
    return sheet_names.to_fill(project_of(request)).filter(token=request.auth)


def own_sheet(request: ApiRequest, sheet_id: int) -> Sheet:
    if sheet := _own(request).filter(pk=sheet_id).first():
        return sheet
    raise Refusal(404, f"This token has sent no sheet {sheet_id}.")


def _described(sheet: Sheet) -> dict[str, object]:
    described = {
        **vars(sheet),
        "reverse": sheet.is_reverse,
        "columns": {column.index: column.heading for column in stored.names_of(sheet).columns},
        "message": "",
        "figures": None,
    }
    jobs = sheet.project.jobs.order_by("pk")
    # Before the filling is looked for, or one that ended between the two would seem stopped.
    live = list(jobs.filter(state__in=LIVE, kind__in=[Job.Kind.FILL, Job.Kind.QUICK]))
    if now := filled.of(sheet):
        far = progress.of(sheet, now)
        shares = dict(zip(("right", "right_low", "right_high"), far.shares, strict=True))
        figures = vars(far) | shares | {"minutes": far.minutes, "is_known": far.is_known}
        return described | {"state": "filled", "progress": 1, "figures": figures}
    if live:
        done = max(job.progress * (job.kind == Job.Kind.FILL) for job in live)
        return described | {"state": "filling", "progress": done}
    last = jobs.exclude(message="").last()
    message = served_models.reverse_failure(sheet.project) * sheet.is_reverse
    message = message or (last.message if last else "Its job was cancelled.")
    return described | {"state": "stopped", "progress": 0, "message": message}
