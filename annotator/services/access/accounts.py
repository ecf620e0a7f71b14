"""The first lead's account."""

from collections.abc import Callable

from django.contrib.auth.models import User
from django.db import transaction

from annotator.models import FirstRunToken
from annotator.services.common import tokens


def is_first_run() -> bool:
    return not User.objects.exists()


@transaction.atomic
def issue_first_run_token() -> str | None:
    """A new token in place of any earlier one, for as long as nobody has an account."""
    FirstRunToken.objects.all().delete()
    if not is_first_run():
        return None
    token = tokens.new()
    FirstRunToken.objects.create(token_hash=tokens.hashed(token))
    return token


def is_first_run_token(token: str) -> bool:
    return FirstRunToken.objects.filter(token_hash=tokens.hashed(token)).exists()


@transaction.atomic
def create_first_lead(token: str, create_user: Callable[[], User]) -> User | None:
    used, _ = FirstRunToken.objects.filter(token_hash=tokens.hashed(token)).delete()
    return create_user() if used else None
