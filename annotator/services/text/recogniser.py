"""The recognisers that this server's environment names. No request can choose one."""

from __future__ import annotations

import logging
import os
import threading
import time
from typing import TYPE_CHECKING

from annotator.models import Project
from bootstrapping.errors import InputError
from bootstrapping.text.scripts import LATIN

if TYPE_CHECKING:
    from bootstrapping.sentences import Recogniser

logger = logging.getLogger(__name__)

ENGLISH, NATIVE = "ONOMA_RECOGNISER", "ONOMA_NATIVE_RECOGNISER"
# Enough to read a model from the disk. No request waits for a download.
PATIENCE_SECONDS = 10
RETRY_SECONDS = 60
LOADING = "The recogniser is still being loaded."
DOWNLOADING = "The recogniser is being downloaded. That happens once, and can take some minutes."
# The cause may name the server's folders, so only its log has it.
FAILED = (
    "The recogniser could not be {}. Whoever runs this server will find the cause in its log, "
    "under {}."
)


class Loading(threading.Thread):
    def __init__(self, variable: str, source: str, script: str) -> None:
        from bootstrapping.tagging import recognisers

        super().__init__(name="recogniser", daemon=True)
        self.variable, self.source, self.script = variable, source, script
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

    def get(self) -> Recogniser:
        self.wait()
        if progress := self.progress:
            raise InputError(f"{progress} Please try again in a minute.")
        if self.recogniser is None:
            raise InputError(self.failure)
        return self.recogniser

    def run(self) -> None:
        from bootstrapping.tagging import recognisers

        try:
            self.recogniser = recognisers.load_recogniser(self.source, self.script)
        except Exception as error:
            logger.error("%s: %s", self.variable, error, exc_info=not isinstance(error, InputError))
            self.retry_at = time.monotonic() + RETRY_SECONDS
            self.failure = FAILED.format(
                "downloaded" if self.is_download else "loaded", self.variable
            )


_lock = threading.Lock()
_loadings: dict[tuple[str, str], Loading] = {}


def for_english() -> Loading:
    return _started(ENGLISH, os.environ.get(ENGLISH, "").strip(), LATIN)


def for_native(project: Project) -> Loading | None:
    """The variable holds one for all languages, or several as am=NAME,hy=NAME."""
    entries = (entry.rpartition("=") for entry in os.environ.get(NATIVE, "").split(","))
    sources = {language.strip(): source.strip() for language, _, source in entries}
    tag = project.language_tag
    source = sources.get(tag, sources.get(tag.partition("-")[0], sources.get("")))
    return _started(NATIVE, source, project.script) if source else None


def _started(variable: str, source: str, script: str) -> Loading:
    """Start to load it, unless that is done or under way."""
    # A pretrained model serves any script, and is too large to hold twice.
    key = source, script if os.path.isfile(source) else ""
    with _lock:
        if key not in _loadings or time.monotonic() > _loadings[key].retry_at:
            _loadings[key] = Loading(variable, source, script)
            _loadings[key].start()
        return _loadings[key]
