"""Every failure is JSON of one shape: a code for programs and a message for people."""

import logging
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from ninja import Field, Schema
from ninja.errors import AuthenticationError, HttpError, ValidationError

from annotator import monitoring
from bootstrapping.errors import InputError

logger = logging.getLogger(__name__)

MAX_PROBLEMS = 20
CODES = {
    400: "invalid_json",
    401: "invalid_token",
    403: "read_only_token",
    404: "not_found",
    405: "wrong_method",
    409: "not_possible",
    413: "too_large",
    422: "invalid_request",
    429: "too_many_requests",
    500: "server_error",
    503: "unavailable",
}


class Problem(Schema):
    field: str = Field(examples=["pairs.3.english"])
    message: str


class Error(Schema):
    error: str = Field(description=", ".join(f"{code} ({n})" for n, code in CODES.items()))
    message: str
    problems: list[Problem] = Field([], description="With invalid_request: the fields at fault.")


class Refusal(Exception):
    def __init__(self, status: int, message: str, headers: dict[str, str] | None = None) -> None:
        super().__init__(message)
        self.status, self.headers = status, headers


FAILURES: dict[Any, Any] = {frozenset(CODES) - {405, 500}: Error}
HANDLED = (Exception, Http404, HttpError, AuthenticationError, ValidationError)


def explain(request: HttpRequest, error: Any) -> HttpResponse:
    match error:
        case Refusal():
            return _reply(error.status, str(error), error.headers)
        case InputError():
            return _reply(409, str(error))
        case AuthenticationError():
            message = 'Send a token that is still in use, as "Authorization: Bearer TOKEN".'
            return _reply(401, message, {"WWW-Authenticate": "Bearer"})
        case ValidationError():
            problems = [_problem(found) for found in error.errors[:MAX_PROBLEMS]]
            return _reply(422, "{field}: {message}".format(**problems[0]), problems=problems)
        case HttpError(status_code=400):
            return _reply(400, f"The body is not a JSON object in UTF-8: {error.__cause__}.")
    if message := monitoring.outage(request, error):
        return _reply(503, message, monitoring.RETRY)
    logger.error("%s %s failed", request.method, request.path, exc_info=error)
    return _reply(500, "Something went wrong on the server. Its log tells what.")


@csrf_exempt
def unknown_address(request: HttpRequest) -> HttpResponse:
    return _reply(404, "No such address. /api/v1/openapi.json lists them; none ends in a slash.")


def wrong_method_as_json(view: Callable[..., Any]) -> Callable[..., Any]:
    """django-ninja answers this one failure in plain text, without asking a handler."""

    @wraps(view)
    def wrapped(request: HttpRequest, **kwargs: Any) -> Any:
        response = view(request, **kwargs)
        if response.status_code != 405:
            return response
        return _reply(405, f"This address takes {response['Allow']}.", {"Allow": response["Allow"]})

    return wrapped


def _problem(found: dict[str, Any]) -> dict[str, str]:
    source, *path = found["loc"]
    # A body's path starts with the name of the view's argument, which means nothing to a caller.
    field = ".".join(map(str, path[1:] if source == "body" else path))
    return {"field": field or source, "message": found["msg"]}


def _reply(
    status: int, message: str, headers: dict[str, str] | None = None, **more: object
) -> HttpResponse:
    body = {"error": CODES[status], "message": message, **more}
    return JsonResponse(body, status=status, headers=headers)
