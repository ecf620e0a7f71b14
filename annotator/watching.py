"""Middleware for whoever runs the site: slow requests are logged, and outages are told apart."""

import logging
import time
from collections.abc import Callable

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse

logger = logging.getLogger(__name__)

SLOW_SECONDS = 2
UNAVAILABLE = "The database is not available just now. Please try again in a moment."


class Watch:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        started = time.monotonic()
        response = self.get_response(request)
        if (seconds := time.monotonic() - started) > SLOW_SECONDS:
            logger.info("%s took %.1f s", _named(request), seconds)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """On a 503 the informant's page keeps the answer and sends it again by itself."""
        if not isinstance(error, OperationalError | InterfaceError):
            return None
        logger.error("%s found the database unavailable: %s", _named(request), error)
        return HttpResponse(UNAVAILABLE, "text/plain", 503, headers={"Retry-After": "5"})


def _named(request: HttpRequest) -> str:
    """By its route, since the path may hold a token."""
    route = request.resolver_match.route if request.resolver_match else "…"
    return f"{request.method} /{route}"
