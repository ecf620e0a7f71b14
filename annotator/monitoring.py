"""Middleware for whoever runs the site: slow requests are logged, and outages are told apart."""

import logging
import time
from collections.abc import Callable

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse

from annotator.services.common import disk

logger = logging.getLogger(__name__)

SLOW_SECONDS = 2
UNAVAILABLE = "The database is not available just now. Please try again in a moment."
FULL = "The server’s disk is full, so nothing can be saved just now. Please tell whoever runs it."
RETRY = {"Retry-After": "5"}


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
        if message := outage(request, error):
            return HttpResponse(message, "text/plain; charset=utf-8", 503, headers=RETRY)
        return None


def outage(request: HttpRequest, error: Exception) -> str:
    """If the error is one that will pass, logs it and gives what to tell the caller."""
    if disk.is_full(error):
        logger.error("%s found the disk full: %s", _named(request), error)
        return FULL
    if isinstance(error, OperationalError | InterfaceError):
        logger.error("%s found the database unavailable: %s", _named(request), error)
        return UNAVAILABLE
    return ""


def _named(request: HttpRequest) -> str:
    """By its route, since the path may hold a token."""
    route = request.resolver_match.route if request.resolver_match else "…"
    return f"{request.method} /{route}"
