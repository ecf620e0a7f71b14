"""Tokens for the HTTP API, and how often each may be used."""

import time
from contextlib import suppress
from datetime import timedelta

from django.db import OperationalError, transaction
from django.utils import timezone

from annotator.models import ApiToken, Membership, Project
from annotator.models.api_token import ApiTokenQuerySet
from annotator.services.common import audit_log, locks, rate_limits, tokens
from bootstrapping.errors import InputError

MAX_TOKENS = 20
REQUESTS_A_MINUTE = 120


def of(project: Project) -> ApiTokenQuerySet:
    return ApiToken.objects.alive().filter(maker__project=project)


@transaction.atomic
def make(maker: Membership, name: str, *, can_write: bool) -> str:
    """The token itself, which is stored nowhere."""
    locks.hold(maker.project_id)
    if of(maker.project).count() >= MAX_TOKENS:
        raise InputError(f"A project can have {MAX_TOKENS} tokens. Revoke one first.")
    secret = tokens.new()
    token = maker.api_tokens.create(
        name=name, can_write=can_write, token_hash=tokens.hashed(secret), ending=secret[-4:]
    )
    audit_log.note(
        maker, f"Made {_named(token)}, which {'also writes' if can_write else 'only reads'}"
    )
    return secret


@transaction.atomic
def revoke(lead: Membership, token: ApiToken) -> None:
    locks.hold(lead.project_id)
    if ApiToken.objects.filter(pk=token.pk).revoke():
        audit_log.note(lead, f"Revoked {_named(token)}")


def find(secret: str) -> ApiToken | None:
    alive = ApiToken.objects.alive().select_related("maker__project")
    return alive.filter(token_hash=tokens.hashed(secret)).first()


def count_use(token: ApiToken) -> int:
    """Count one request. Returns 0, or the seconds to wait if the token has used up its minute."""
    now = timezone.now()
    if not token.last_used_at or now - token.last_used_at > timedelta(minutes=1):
        with suppress(OperationalError):  # A full disk must not stop a read.
            ApiToken.objects.filter(pk=token.pk).update(last_used_at=now)
    return rate_limits.count(f"token {token.pk}", REQUESTS_A_MINUTE, time.time())


def _named(token: ApiToken) -> str:
    return f"the API token “{token.name}” (…{token.ending})"
