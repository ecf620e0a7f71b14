"""Matching a sheet with an English list. A token sees only the lists that it sent."""

from typing import Annotated, Literal

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpResponse
from ninja import Field, Path, Query, Router, Schema, Status
from pydantic import BaseModel

from annotator.api import sheets
from annotator.api.access import MAX_BATCH, ApiRequest, ProjectToken, project_of, require_writer
from annotator.api.errors import FAILURES, Refusal
from annotator.api.exports import file_route, refuse_unknown
from annotator.downloads import attachment
from annotator.models import Job, MatchDecision, Sheet
from annotator.models.job import LIVE
from annotator.services.exports import sheet_files
from annotator.services.projects import erasure, sheet_uploads
from annotator.services.sheets import match_decisions, matches
from bootstrapping.errors import InputError

ListId = Annotated[int, Path(ge=0, le=2**53)]

router = Router(tags=["matching"])


class ListReading(sheets.TableReading):
    alias: list[str] = Field([], description="A column of aliases. Repeatable.")
    sought: list[int] = Field(
        [], description="The sheet's columns that make up a name, from 0. By default, all."
    )
    teach: bool = Field(False, description="Confirmed matches teach the project's models.")


class Counts(Schema):
    all: int = Field(description="The rows that hold a name.")
    matched: int
    unmatched: int
    doubtful: int
    decided: int


class EnglishList(Schema):
    id: int
    sheet: int = Field(description="The sheet whose names are looked for.")
    name: str
    rows: int
    notes: list[str]
    teach: bool
    state: Literal["matching", "matched", "stopped"]
    progress: float = Field(description="Of the first matching, from 0 to 1.")
    message: str = Field(description="Why it has stopped.")
    counts: Counts | None


class MatchSelection(Schema):
    show: Literal["all", "doubtful", "matched", "unmatched", "decided"] = "all"
    offset: int = Field(0, ge=0)
    limit: int = Field(100, ge=1, le=MAX_BATCH)


class MatchCandidate(Schema):
    english_row: int = Field(description="Its number in the English file.")
    name: str
    alias: str = Field(description="The alias that fits, if its name does not.")
    probability: float = Field(description="That this is the name. Namesakes each have it whole.")


class MatchedRow(Schema):
    row: int = Field(description="Its number in the sheet's file.")
    name: str
    state: Literal["matched", "no match", "namesakes", "confirmed", "refused"]
    match: str = Field(description="Empty for none.")
    english_rows: list[int]
    probability: float = Field(description="Of the best candidate; 1 or 0 once decided.")
    candidates: list[MatchCandidate] = Field(description="Best first.")


class MatchedRows(Schema):
    count: int = Field(description="Of all that the filter matches.")
    rows: list[MatchedRow]


class Decision(BaseModel, extra="forbid"):
    row: int
    verdict: MatchDecision.Verdict = Field(description="refused: no candidate is right.")
    english_row: int | None = Field(None, description="The candidate that is confirmed.")


class Decisions(BaseModel, extra="forbid"):
    decisions: list[Decision] = Field(max_length=MAX_BATCH)


class Teaching(BaseModel, extra="forbid"):
    teach: bool


@router.post(
    "/sheets/{sheet_id}/lists",
    response={202: EnglishList, **FAILURES},
    auth=ProjectToken(settings.MAX_UPLOAD_BYTES, "the file itself"),
    openapi_extra={"requestBody": {"content": sheets.BINARY, "required": True}},
)
def add_list(
    request: ApiRequest, sheet_id: sheets.SheetId, options: Query[ListReading]
) -> Status[dict[str, object]]:
    """The body is a CSV, TSV or xlsx file, or a list. A worker matches the sheet with it."""
    left = sheets.own_sheet(request, sheet_id)
    refuse_unknown(request, ListReading)
    sheet = Sheet(
        author=request.auth.maker,
        token=request.auth,
        name=options.name,
        kind=Sheet.Kind.LIST,
        left=left,
        sought_columns=options.sought or None,
        teaches=options.teach,
    )
    try:
        sheet_uploads.add(sheet, request.read(), options.choices(alias=options.alias))
    except InputError as error:
        raise Refusal(422, str(error)) from error
    return Status(202, _described(sheet))


@router.get("/lists", response={200: list[EnglishList], **FAILURES})
def list_lists(request: ApiRequest) -> list[dict[str, object]]:
    """Those that this token sent, oldest first."""
    return [_described(sheet) for sheet in _own(request)]


@router.get("/lists/{list_id}", response={200: EnglishList, **FAILURES})
def watch_list(request: ApiRequest, list_id: ListId) -> dict[str, object]:
    """Ask every few seconds, until the state is matched. Each new model matches it again."""
    return _described(_list(request, list_id))


@router.get("/lists/{list_id}/matches", response={200: MatchedRows, **FAILURES})
def list_matches(
    request: ApiRequest, list_id: ListId, options: Query[MatchSelection]
) -> dict[str, object]:
    """The sheet's rows with their matches, in order. Doubtful ones come likeliest first."""
    now = matches.require(_list(request, list_id))
    refuse_unknown(request, MatchSelection)
    rows = matches.FILTERS[options.show](now)
    return {"count": len(rows), "rows": _rows(now, rows[options.offset :][: options.limit])}


@router.post("/lists/{list_id}/decisions", response={200: list[MatchedRow], **FAILURES})
def decide_matches(
    request: ApiRequest, list_id: ListId, body: Decisions
) -> list[dict[str, object]]:
    """All are recorded or none is. Gives the rows as they now stand."""
    sheet = _list(request, list_id)
    said = [match_decisions.Said(**each.model_dump()) for each in body.decisions]
    match_decisions.decide(request.auth.maker, sheet, said)
    return _rows(matches.require(sheet), [each.row for each in said])


@router.post("/lists/{list_id}/teaching", response={200: EnglishList, **FAILURES})
def set_teaching(request: ApiRequest, list_id: ListId, body: Teaching) -> dict[str, object]:
    """Whether confirmed matches teach the model, those confirmed so far included."""
    sheet, lead = _list(request, list_id), request.auth.maker
    match_decisions.choose(lead, sheet, teaches=body.teach, shows_columns=sheet.shows_columns)
    return _described(sheet)


@router.get("/lists/{list_id}/file", **file_route(*sheet_files.CONTENT_TYPES.values()))
def download_matches(
    request: ApiRequest, list_id: ListId, options: Query[sheets.Format]
) -> HttpResponse:
    """Each row of the sheet, then its match, and the columns of that English row."""
    sheet = _list(request, list_id)
    refuse_unknown(request, sheets.Format)
    return attachment(sheet_files.joined(sheet, options.format or ""))


@router.post("/lists/{list_id}/remove", response={204: None, **FAILURES})
def remove_list(
    request: ApiRequest, list_id: ListId, options: Query[sheets.Removal]
) -> Status[None]:
    """For good, with its decisions, what they taught and the models that learnt it."""
    sheet = _list(request, list_id)
    refuse_unknown(request, sheets.Removal)
    erasure.remove_sheet(sheet, request.auth.maker, keeps_answers=options.keep_answers)
    return Status(204, None)


def _own(request: ApiRequest) -> QuerySet[Sheet]:
    require_writer(request)
    return matches.lists_of(project_of(request)).filter(token=request.auth)


def _list(request: ApiRequest, list_id: int) -> Sheet:
    if sheet := _own(request).filter(pk=list_id).first():
        return sheet
    raise Refusal(404, f"This token has sent no list {list_id}.")


def _rows(now: matches.Matches, numbers: list[int]) -> list[dict[str, object]]:
    return [
        {
            "row": row.number,
            "name": row.name,
            "state": row.joint.state,
            "match": row.joint.name,
            "english_rows": row.joint.rows,
            "probability": row.joint.probability,
            "candidates": [offer._asdict() for offer in row.offers],
        }
        for row in map(now.row, numbers)
    ]


def _described(sheet: Sheet) -> dict[str, object]:
    described = vars(sheet) | {"sheet": sheet.left_id, "teach": sheet.teaches}
    described |= {"message": "", "counts": None}
    jobs = sheet.project.jobs.order_by("pk")
    # Before the matches are looked for, or a job that ended between the two would seem stopped.
    live = list(jobs.filter(state__in=LIVE, kind__in=[Job.Kind.MATCH, Job.Kind.QUICK]))
    if now := matches.of(sheet):
        return described | {"state": "matched", "progress": 1, "counts": now.counts()}
    if live:
        done = max(job.progress * (job.kind == Job.Kind.MATCH) for job in live)
        return described | {"state": "matching", "progress": done}
    last = jobs.exclude(finished_at=None).last()
    message = (last and last.message) or "Its job was cancelled."
    return described | {"state": "stopped", "progress": 0, "message": message}
