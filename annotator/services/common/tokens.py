"""Secrets for links and the API. Only hashes are stored, so a copied database opens nothing."""

import hashlib
import secrets

# By this the log, people and secret scanners recognise a token.
PREFIX = "onoma_"


def new() -> str:
    return PREFIX + secrets.token_urlsafe(24)


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
