"""Secrets for links. Only their hashes are stored, so a copy of the database opens nothing."""

import hashlib
import secrets


def new() -> str:
    return secrets.token_urlsafe(24)


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
