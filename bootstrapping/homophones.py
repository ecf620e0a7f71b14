"""Chinese spellings that sound the same, since more than one of them is usually acceptable."""

from bootstrapping.alphabets.native import NativeAlphabet
from bootstrapping.direction import Direction
from bootstrapping.text.readings import readings, sound
from bootstrapping.text.scripts import HAN


def homophones(direction: Direction, spelling: str, most: int) -> list[str]:
    """Each differs in one character, for one that names use. The commoner characters come first."""
    alphabet, said = direction.alphabet, direction.pronunciation
    if not isinstance(alphabet, NativeAlphabet) or alphabet.script != HAN:
        return []
    variants = []
    for place, character in enumerate(spelling):
        own = {
            each for each in readings(character, said.dialect) if sound(each) == said.of(character)
        }
        variants += [
            (rank, spelling[:place] + other + spelling[place + 1 :])
            for rank, other in enumerate(alphabet.codes)
            if other != character and not own.isdisjoint(readings(other, said.dialect))
        ]
    return [variant for _, variant in sorted(variants)[:most]]
