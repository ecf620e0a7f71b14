"""The word lists that a model gets, guarded against those that its pairs were drawn from.

The ranker learns how far to trust a list from how often held-out answers are in it. If the pairs
came out of the list they all are, and new names are not. So such a list loses some or all of the
pairs' own answers, which leaves it as useful for the pairs as it may be for new names.
"""

import zlib
from collections.abc import Iterable

from bootstrapping.alphabets.english import ENGLISH
from bootstrapping.dictionary.built_in import built_in_lists
from bootstrapping.dictionary.lexicon import Lexicon
from bootstrapping.dictionary.search import look_up
from bootstrapping.dictionary.word_list import WordList
from bootstrapping.seeds import Seeds
from bootstrapping.spellings import to_symbols

# A list that is this much made of the pairs' answers loses none of them, and this much, all.
_INNOCENT, _DRAWN = 0.15, 0.5
# No list holds nearly all of this many answers by chance. It loses half of them at least.
_NEARLY_ALL, _MANY = 0.98, 50


def lexicon_for(seeds: Seeds, dictionary: Iterable[WordList]) -> Lexicon:
    alphabet = seeds.direction.alphabet
    built_in = built_in_lists() if alphabet is ENGLISH else ()
    lists = [word_list.packed(alphabet) for word_list in dictionary]
    lexicon = Lexicon([*built_in, *lists], alphabet)
    answers = sorted({alphabet.spell(each) for some in seeds.words.values() for each in some})
    entries, _ = look_up(lexicon.tables, to_symbols(answers))
    guarded = []
    for column, word_list in enumerate(lists, len(built_in)):
        holds = lexicon.tables.log_counts[:, column] >= 0
        shared = int(holds[entries].sum())
        dropped = _share_to_drop(shared, len(answers), holds.sum())
        words = {word for word in map(str.encode, answers) if zlib.crc32(word) < dropped * 2**32}
        guarded.append(word_list.without(words, alphabet) if words else word_list)
    return lexicon if guarded == lists else Lexicon([*built_in, *guarded], alphabet)


def _share_to_drop(shared: int, answers: int, listed: int) -> float:
    least = 0.5 if shared >= max(_NEARLY_ALL * answers, _MANY) else 0.0
    return min(max((shared / max(listed, 1) - _INNOCENT) / (_DRAWN - _INNOCENT), least), 1.0)
