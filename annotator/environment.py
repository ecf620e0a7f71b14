"""Where an installation keeps its data, and the address at which people reach it."""

import os
import secrets
from pathlib import Path
from urllib.parse import urlsplit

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
