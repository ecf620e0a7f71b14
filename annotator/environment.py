"""Where an installation keeps its data, the services that it uses, and its public address."""

import os
import secrets
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import platformdirs

from bootstrapping.errors import InputError

SECRET_FILE = "secret-key"


def data_folder() -> Path:
    chosen = os.environ.get("ONOMA_DATA") or platformdirs.user_data_dir("onoma", appauthor=False)
    return Path(chosen).expanduser().resolve()


def secret_key() -> str:
    if key := os.environ.get("ONOMA_SECRET_KEY"):
        return key
    stored = data_folder() / SECRET_FILE
    # Tools that only import the settings get a throwaway key and leave no files behind.
    return stored.read_text().strip() if stored.exists() else secrets.token_urlsafe(50)


def public_url() -> str:
    """The origin that people type, or "" when they reach the server directly."""
    url = os.environ.get("ONOMA_PUBLIC_URL", "").strip().rstrip("/")
    if not url:
        return ""
    try:
        parts = urlsplit(url)
        is_origin = parts.hostname and parts.port != 0 and not any(parts[2:])
    except ValueError:
        is_origin = False
    if not is_origin or parts.scheme not in ("http", "https"):
        raise InputError(
            f"The public address must look like https://names.example.org, with no path: {url}"
        )
    # Browsers leave the usual port out of the Origin header that forms are checked against.
    return url.lower().removesuffix(":443" if parts.scheme == "https" else ":80")


def postgresql() -> dict[str, Any] | None:
    """Django's settings for the database in DATABASE_URL, if that is set."""
    if not (url := os.environ.get("DATABASE_URL", "").strip()):
        return None
    try:
        found = dj_database_url.parse(url, conn_max_age=600, conn_health_checks=True)
    except ValueError:
        found = {}
    if found.get("ENGINE") != "django.db.backends.postgresql" or not found.get("NAME"):
        # The value is not quoted, since it holds a password.
        raise InputError(
            "DATABASE_URL must look like postgresql://user:password@host:5432/name, "
            "with any / ? # or @ in the password percent-encoded. Unset it to use SQLite."
        )
    return {**found, "OPTIONS": {"connect_timeout": 5, **found.get("OPTIONS", {})}}


def redis_url() -> str:
    url = os.environ.get("REDIS_URL", "").strip()
    try:
        parts = urlsplit(url)
        is_good = parts.scheme in ("redis", "rediss") and parts.hostname and parts.port != 0
        int(parts.path.strip("/") or 0)
    except ValueError:
        is_good = False
    if url and not is_good:
        raise InputError("REDIS_URL must look like redis://host:6379/0 or redis://:password@host.")
    # In lower case, since the scheme decides whether certificates are checked.
    return url and parts.scheme + url[len(parts.scheme) :]


def prepare(data: Path | None = None) -> None:
    """Create the data folder and its secret. Call this before Django reads its settings."""
    if data:
        os.environ["ONOMA_DATA"] = str(data.expanduser().resolve())
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "annotator.settings")
    folder = data_folder()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        stored = folder / SECRET_FILE
        if not stored.exists() or not stored.stat().st_size:
            stored.touch(mode=0o600)
            stored.write_text(secrets.token_urlsafe(50))
    except OSError as error:
        raise InputError(f"Cannot use {folder} as the data folder: {error.strerror}.") from error
