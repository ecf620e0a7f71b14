"""Chinese spellings that sound the same, since more than one of them is usually acceptable."""

from bootstrapping.symbols.alphabets.native import NativeAlphabet
from bootstrapping.symbols.direction import Direction
from bootstrapping.text.folding import simplified
from bootstrapping.text.scripts import HAN


def homophones(direction: Direction, spelling: str, most: int) -> list[str]:
    """Each differs in one character, for one that names use. The commoner characters come first."""
    alphabet, said = direction.alphabet, direction.pronunciation
    if not isinstance(alphabet, NativeAlphabet) or alphabet.script != HAN:
        return []
    usual = {character: said.reading(character) for character in alphabet.codes}
    variants = [
        (rank, spelling[:place] + other + spelling[place + 1 :])
        for place, character in enumerate(spelling)
        if (own := said.reading(character))
        for rank, other in enumerate(alphabet.codes)
        if usual[other] == own and simplified(other) != simplified(character)
    ]
    return [variant for _, variant in sorted(variants)[:most]]
