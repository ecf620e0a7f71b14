from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.utils import translation

Handler = Callable[[HttpRequest], HttpResponse]

INFORMANT_PATHS = ("/answer/", "/join/")
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; base-uri 'none'; object-src 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


def protective_headers(get_response: Handler) -> Handler:
    """Pages run nothing inline, load nothing from other sites and stay out of shared caches."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        response.setdefault("Cache-Control", "private, no-store")
        # Django sends this only when it knows of the HTTPS, and a proxy need not tell it.
        if seconds := settings.SECURE_HSTS_SECONDS:
            response.setdefault("Strict-Transport-Security", f"max-age={seconds}")
        return response

    return middleware


def informant_language(get_response: Handler) -> Handler:
    """Only the informant's pages follow the browser: the lead's would come out half translated."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path.startswith(INFORMANT_PATHS):
            return get_response(request)
        with translation.override(translation.get_language_from_request(request)):
            return get_response(request)

    return middleware


def refuse_null_characters(get_response: Handler) -> Handler:
    """Databases cut text short at a null, or fail on it."""

    def middleware(request: HttpRequest) -> HttpResponse:
        # The API reads no forms, though curl calls every body one, a workbook too.
        is_api = request.path.startswith("/api/")
        for fields in [request.GET] if is_api else [request.GET, request.POST]:
            if any("\0" in value for _, values in fields.lists() for value in values):
                return HttpResponseBadRequest("Text may not hold a null character.")
        return get_response(request)

    return middleware
