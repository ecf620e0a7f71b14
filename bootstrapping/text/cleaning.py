"""The clean form of a name: what was typed, less the accidents of keyboards and copying."""

import re
import unicodedata

from bootstrapping.text.lookalikes import without_lookalikes

MAX_NAME_LENGTH = 200

JOINERS = "\u200c\u200d"
APOSTROPHES = "'`\u00b4\u02b9\u02bb\u02bc\u055a\u05f3\u2018\u2019\u2032"
GERESH = "\u05f3"
GERSHAYIM = "\u05f4"

_NOISE = (
    "\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff"  # controls and broken characters
    "\u00ad\u034f\u200b\u2060-\u2064\ufe00-\ufe0f\ufeff"  # zero-width
    "\u061c\u200e\u200f\u202a-\u202e\u2066-\u206f"  # direction marks
    "\u055b\u055c\u055e"  # Armenian emphasis, exclamation and question marks sit inside the word
    "\u0640"  # tatweel only stretches a line of Arabic
)
# Only these get compatibility folding, which would damage Thai, Korean and Armenian letters.
_PRESENTATION_FORMS = "\ufb00-\ufdff\ufe70-\ufefc"

_HEBREW = "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u05d0-\u05f2"

_unusual = re.compile(f'[{_NOISE}{_PRESENTATION_FORMS}{JOINERS}{APOSTROPHES}"\u201d]')
_noise = re.compile(f"[{_NOISE}]")
_presentation_forms = re.compile(f"[{_PRESENTATION_FORMS}]+")
_repeated_joiner = re.compile(f"([{JOINERS}])\\1+")
_typed_geresh = re.compile(f"(?<=[{_HEBREW}])[{APOSTROPHES}]")
_typed_gershayim = re.compile(f'(?<=[{_HEBREW}])(?:["\u201d]|{GERESH}[{APOSTROPHES}])(?=[א-ת])')


def clean(text: str) -> str:
    """The form that is shown and exported, native or English. Keeps case; idempotent."""
    text = unicodedata.normalize("NFC", text)
    text = _mend(text) if _unusual.search(text) else without_lookalikes(text)
    return " ".join(text.split())


def _mend(text: str) -> str:
    text = _presentation_forms.sub(lambda forms: unicodedata.normalize("NFKC", forms[0]), text)
    text = unicodedata.normalize("NFC", _noise.sub("", text))
    text = _typed_gershayim.sub(GERSHAYIM, _typed_geresh.sub(GERESH, text))
    text = _repeated_joiner.sub(r"\1", text)
    text = without_lookalikes(text)
    # A joiner at the edge of a word has nothing to join.
    return " ".join(word.strip(JOINERS) for word in text.split())
