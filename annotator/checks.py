"""Settings that would work badly, each named with what to change. Any error stops a start."""

import re
from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core import checks

TAG = "onoma"
MIN_SECRET_LENGTH = 32
HOST = re.compile(r"\*|\.?[\w.-]+|\[[0-9a-fA-F:.]+\]")


@checks.register(TAG)
def site_settings(**_: Any) -> list[checks.CheckMessage]:
    return list(_problems())


def _problems() -> Iterator[checks.CheckMessage]:
    if len(settings.SECRET_KEY) < MIN_SECRET_LENGTH:
        yield checks.Error(
            f"ONOMA_SECRET_KEY has fewer than {MIN_SECRET_LENGTH} characters.",
            hint="Unset it, and one is generated.",
            id="onoma.E001",
        )
    if settings.DEBUG and settings.PUBLIC_URL:
        yield checks.Error(
            f"ONOMA_DEBUG would show code and settings to anyone at {settings.PUBLIC_URL}.",
            hint="Unset it.",
            id="onoma.E002",
        )
    for host in settings.ALLOWED_HOSTS:
        if not HOST.fullmatch(host):
            yield checks.Error(
                f"ONOMA_ALLOWED_HOSTS holds {host}, which is not a host name.",
                hint="Leave out the scheme, port and path.",
                id="onoma.E003",
            )
