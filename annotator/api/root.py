"""The API as a whole. docs/api.md is its manual."""

from typing import Any

from django.http import HttpRequest
from django.urls import URLPattern, URLResolver, include, path, re_path
from ninja import NinjaAPI
from ninja.operation import Operation
from ninja.parser import Parser
from ninja.renderers import JSONRenderer
from pydantic_core import from_json

from annotator.api import errors, exports, links, matches, names, runs, sentences, sheets
from annotator.api.access import MAX_BATCH, MAX_BODY_BYTES, ProjectToken
from annotator.services.access.api_tokens import REQUESTS_A_MINUTE


class StrictParser(Parser):
    """Unlike Python's own, it refuses NaN and halves of characters, which no reply could hold."""

    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        body = from_json(request.body.removeprefix(b"\xef\xbb\xbf"), allow_inf_nan=False)
        if not isinstance(body, dict):
            raise ValueError("it does not start with {")
        return body


class ReadableRenderer(JSONRenderer):
    json_dumps_params = {"ensure_ascii": False}


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        """Generated clients name their methods after these."""
        return operation.view_func.__name__


api = Api(
    title="Onoma",
    version="1",
    description=(
        "A token belongs to one project; a lead makes it on the project's API page. "
        f"It may make {REQUESTS_A_MINUTE} requests a minute, each with at most {MAX_BATCH:,} "
        f"names or pairs and {MAX_BODY_BYTES:,} bytes."
    ),
    urls_namespace="api",
    docs_url=None,  # That page loads scripts from another site.
    auth=ProjectToken(),
    parser=StrictParser(),
    renderer=ReadableRenderer(),
)
for router in (
    sheets.router,
    matches.router,
    names.router,
    sentences.router,
    links.router,
    runs.router,
    exports.router,
):
    api.add_router("", router)
for kind in errors.HANDLED:
    api.add_exception_handler(kind, errors.explain)


def routes() -> list[URLPattern | URLResolver]:
    found, app, namespace = api.urls
    patterns = [p for p in found if isinstance(p, URLPattern)]
    for pattern in patterns:
        view = errors.unknown_address if pattern.name == "api-root" else pattern.callback
        pattern.callback = errors.wrong_method_as_json(view)
    return [
        path("v1/", include((patterns, app), namespace)),
        re_path("", errors.unknown_address),
    ]
