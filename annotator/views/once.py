"""A new secret, shown once on the page that its post leads to.

Shown in the post's own reply, a reload would make another. It travels in a cookie, since the
database holds no secret.
"""

import json
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

COOKIE = "onoma_once"
LIFE = timedelta(minutes=5)


def send(request: HttpRequest, path: str, **contents: object) -> HttpResponse:
    response = HttpResponseRedirect(path)
    response.set_signed_cookie(
        COOKIE,
        json.dumps(contents),
        salt=_salt(request, path),
        max_age=LIFE,
        path=path,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Strict",
    )
    return response


def received(request: HttpRequest) -> dict[str, Any]:
    """Pass the page that shows it through `forget`."""
    sent = request.get_signed_cookie(COOKIE, None, _salt(request, request.path), LIFE)
    return dict(json.loads(sent or "{}"))


def forget(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    if COOKIE in request.COOKIES:
        response.delete_cookie(COOKIE, path=request.path, samesite="Strict")
    return response


def _salt(request: HttpRequest, path: str) -> str:
    return f"{request.user.pk} {path}"
