"""The form in which native spellings are learnt and written.

It is the match key, but for what the key drops and a reader would miss: Greek accents, joiners,
the geresh, the Armenian ligature and traditional Han characters.
"""

import unicodedata
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, Self

from bootstrapping.text.cleaning import APOSTROPHES, GERSHAYIM, JOINERS, clean
from bootstrapping.text.folding import Folding, Translation
from bootstrapping.text.orthography import Orthography
from bootstrapping.text.scripts import HAN, script_of

_KEPT = APOSTROPHES + GERSHAYIM + JOINERS + "և"


@dataclass(frozen=True)
class Writing:
    orthography: Orthography
    script: str
    is_traditional: bool

    def fold(self, text: str) -> str:
        folded = clean(text).lower().translate(self._folding)
        return " ".join(unicodedata.normalize("NFC", folded).split())

    def document(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_document(cls, stored: Mapping[str, Any]) -> Self:
        return cls(Orthography(**stored["orthography"]), stored["script"], stored["is_traditional"])

    @cached_property
    def _folding(self) -> Translation:
        to_key = Folding(self.orthography.language, self.orthography.alphabet)
        kept_scripts = ("Grek", HAN) if self.is_traditional else ("Grek",)
        return Translation(
            lambda c: c if c in _KEPT or script_of(c) in kept_scripts else to_key[ord(c)]
        )
