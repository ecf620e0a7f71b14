"""The one recogniser of this server, which ONOMA_RECOGNISER names. No request can choose it."""

from __future__ import annotations

import logging
import os
import threading
import time
from typing import TYPE_CHECKING

from bootstrapping.errors import InputError

if TYPE_CHECKING:
    from bootstrapping.sentences import Recogniser

logger = logging.getLogger(__name__)

# Enough to read a model from the disk. No request waits for a download.
PATIENCE_SECONDS = 10
RETRY_SECONDS = 60
LOADING = "The recogniser is still being loaded."
DOWNLOADING = "The recogniser is being downloaded. That happens once, and can take some minutes."
# The cause may name the server's folders, so only its log has it.
FAILED = (
    "The recogniser could not be {}. Whoever runs this server will find the cause in its log, "
    "under ONOMA_RECOGNISER."
)


class Loading(threading.Thread):
    def __init__(self, source: str) -> None:
        from bootstrapping.sentences import recognisers

        super().__init__(name="recogniser", daemon=True)
        self.source = source
        self.is_download = recognisers.needs_download(source)
        self.recogniser: Recogniser | None = None
        self.failure = ""
        self.retry_at = float("inf")

    @property
    def progress(self) -> str:
        """What is under way, if anything."""
        if self.recogniser or self.failure:
            return ""
        return DOWNLOADING if self.is_download else LOADING

    def wait(self) -> None:
        self.join(0 if self.is_download else PATIENCE_SECONDS)

    def run(self) -> None:
        from bootstrapping.sentences import recognisers

        try:
            self.recogniser = recognisers.load_recogniser(self.source)
        except Exception as error:
            logger.error("ONOMA_RECOGNISER: %s", error, exc_info=not isinstance(error, InputError))
            self.retry_at = time.monotonic() + RETRY_SECONDS
            self.failure = FAILED.format("downloaded" if self.is_download else "loaded")


_lock = threading.Lock()
_loadings: dict[str, Loading] = {}


def prepare() -> Loading:
    """Start to load it, unless that is done or under way."""
    source = os.environ.get("ONOMA_RECOGNISER", "").strip()
    with _lock:
        if source not in _loadings or time.monotonic() > _loadings[source].retry_at:
            _loadings[source] = Loading(source)
            _loadings[source].start()
        return _loadings[source]


def get() -> Recogniser:
    loading = prepare()
    loading.wait()
    if progress := loading.progress:
        raise InputError(f"{progress} Please try again in a minute.")
    if loading.recogniser is None:
        raise InputError(loading.failure)
    return loading.recogniser
