"""Tokens for the HTTP API, and how often each may be used."""

import time
from datetime import timedelta

from django.core.cache import cache
from django.utils import timezone

from annotator.models import ApiToken, Membership, Project
from annotator.models.api_token import ApiTokenQuerySet
from annotator.services import tokens
from bootstrapping.errors import InputError

# Lets people and secret scanners recognise a token that has leaked.
PREFIX = "onoma_"
MAX_TOKENS = 20
REQUESTS_A_MINUTE = 120


def of(project: Project) -> ApiTokenQuerySet:
    return ApiToken.objects.alive().filter(maker__project=project)


def make(maker: Membership, name: str, *, can_write: bool) -> str:
    """The token itself, which is stored nowhere."""
    if of(maker.project).count() >= MAX_TOKENS:
        raise InputError(f"A project can have {MAX_TOKENS} tokens. Revoke one first.")
    secret = PREFIX + tokens.new()
    maker.api_tokens.create(
        name=name, can_write=can_write, token_hash=tokens.hashed(secret), ending=secret[-4:]
    )
    return secret


def find(secret: str) -> ApiToken | None:
    alive = ApiToken.objects.alive().select_related("maker__project")
    return alive.filter(token_hash=tokens.hashed(secret)).first()


def count_use(token: ApiToken) -> int:
    """Count one request. Returns 0, or the seconds to wait if the token has used up its minute."""
    now = timezone.now()
    # Not on every request, since readers should not queue for the database's write lock.
    if not token.last_used_at or now - token.last_used_at > timedelta(minutes=1):
        ApiToken.objects.filter(pk=token.pk).update(last_used_at=now)
    minute, second = divmod(int(time.time()), 60)
    key = f"api-{token.token_hash}-{minute}"
    cache.add(key, 0, timeout=120)
    return 60 - second if cache.incr(key) > REQUESTS_A_MINUTE else 0
