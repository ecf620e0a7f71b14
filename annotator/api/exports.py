"""The project's description and its files."""

from typing import Any, Literal

from django.http import HttpResponse
from ninja import Field, Query, Router, Schema

from annotator.api.access import ApiRequest, project_of
from annotator.api.errors import FAILURES, Refusal
from annotator.api.runs import Result
from annotator.downloads import attachment
from annotator.services.exports import export_files
from bootstrapping.files.formats import FORMATS

router = Router(tags=["project"])


class Description(Schema):
    name: str
    language: str
    language_name: str
    script: str
    variety: str
    convention: str
    licence: str
    counts: dict[str, int] = Field(description="The pairs in each selection of the export.")
    model: Result | None = Field(description="The model in use.")


class Options(Schema):
    selection: Literal["pairs", "accepted", "unchecked", "full", "borrowed"] = Field(
        "pairs",
        description=" ".join(
            f"{n}: {each.description}" for n, each in export_files.SELECTIONS.items()
        ),
    )
    format: Literal["tsv", "xlsx", "jsonl", "xml"] = "tsv"
    split: bool = Field(False, description="A zip of train, dev and test sets that share no word.")
    dev: int = Field(
        export_files.DEFAULT_SHARE, ge=0, le=export_files.MAX_SHARE, description="Percent."
    )
    test: int = Field(
        export_files.DEFAULT_SHARE, ge=1, le=export_files.MAX_SHARE, description="Percent."
    )


class Direction(Schema):
    reverse: bool = Field(False, description="The model from English into the project's script.")


def file_route(*content_types: str) -> dict[str, Any]:
    content = {each: {"schema": {"type": "string", "format": "binary"}} for each in content_types}
    responses = {200: {"description": "The file.", "content": content}}
    return {"response": {200: None, **FAILURES}, "openapi_extra": {"responses": responses}}


@router.get("/project", response={200: Description, **FAILURES})
def describe_project(request: ApiRequest) -> dict[str, object]:
    """The project that the token belongs to."""
    project = project_of(request)
    return vars(project) | {
        "language": project.language_tag,
        "counts": export_files.sizes(project),
        "model": project.model_run,
    }


@router.get(
    "/export", **file_route(*(each.content_type for each in FORMATS.values()), "application/zip")
)
def export_pairs(request: ApiRequest, options: Query[Options]) -> HttpResponse:
    """By default, a TSV of the pairs that a person typed or checked."""
    return attachment(export_files.pairs(project_of(request), _order(request, options)))


@router.get("/export/card", **file_route("text/markdown"))
def export_card(request: ApiRequest, options: Query[Options]) -> HttpResponse:
    """The data card of the export with the same options: counts, method, licence and credits."""
    return attachment(export_files.card(project_of(request), _order(request, options)))


@router.get("/export/model", **file_route("application/octet-stream"))
def export_model(request: ApiRequest, options: Query[Direction]) -> HttpResponse:
    """The model in use, as one file for the shell and for Python."""
    refuse_unknown(request, Direction)
    return attachment(export_files.model(project_of(request), reverse=options.reverse))


def _order(request: ApiRequest, options: Options) -> export_files.Order:
    refuse_unknown(request, Options)
    return export_files.Order(**options.model_dump())


def refuse_unknown(request: ApiRequest, options: type[Schema]) -> None:
    """A misspelt option would otherwise give another file without a word."""
    if unknown := sorted(request.GET.keys() - options.model_fields.keys()):
        known = ", ".join(options.model_fields)
        raise Refusal(422, f"There is no option {unknown[0][:40]}. The options are {known}.")
