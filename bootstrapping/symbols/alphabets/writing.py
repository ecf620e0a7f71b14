"""The form in which native spellings are learnt and written.

It is the match key, but for what the key drops and a reader would miss: Greek accents, joiners,
the geresh and the Armenian ligature. Chinese is written in one set of characters, traditional or
simplified: that of its language, or else that of most examples.
"""

import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, Self

from bootstrapping.text.cleaning import APOSTROPHES, GERSHAYIM, JOINERS, clean
from bootstrapping.text.folding import Folding, Translation, han_converter, simplified
from bootstrapping.text.orthography import Orthography
from bootstrapping.text.readings import is_traditional
from bootstrapping.text.scripts import HAN, script_of

_KEPT = APOSTROPHES + GERSHAYIM + JOINERS + "և"


@dataclass(frozen=True)
class Writing:
    orthography: Orthography
    script: str
    traditional: Mapping[str, str] | None = None  # by key, the form of a character that names take

    @classmethod
    def of(cls, orthography: Orthography, script: str, names: Sequence[str]) -> Self:
        if script != HAN or not _is_traditional(orthography.language, names):
            return cls(orthography, script)
        uses = Counter("".join(sorted(name for name in names if simplified(name) != name)))
        return cls(orthography, script, {simplified(c): c for c, _ in reversed(uses.most_common())})

    def fold(self, text: str) -> str:
        folded = clean(text).lower().translate(self._folding)
        return " ".join(unicodedata.normalize("NFC", folded).split())

    def in_own_characters(self, text: str) -> str:
        if self.script != HAN:
            return text
        return "".join(self._folding[ord(c)] if self._is_of_the_other_set(c) else c for c in text)

    def _is_of_the_other_set(self, character: str) -> bool:
        convert = simplified if self.traditional is None else han_converter("s2t")
        return (
            convert(character) != character and character not in (self.traditional or {}).values()
        )

    def document(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_document(cls, stored: Mapping[str, Any]) -> Self:
        return cls(Orthography(**stored["orthography"]), stored["script"], stored["traditional"])

    @cached_property
    def _folding(self) -> Translation:
        to_key = Folding(self.orthography.language, self.orthography.alphabet)

        def fold(character: str) -> str:
            if character in _KEPT or script_of(character) == "Grek":
                return character
            key = to_key[ord(character)]
            if self.traditional is None or script_of(character) != HAN:
                return key
            return self.traditional.get(key) or han_converter("s2t")(key)

        return Translation(fold)


def _is_traditional(language: str, names: Sequence[str]) -> bool:
    import langcodes

    if not language or not langcodes.tag_is_valid(language):
        return is_traditional(names)
    return langcodes.Language.get(language).maximize().script == "Hant"
