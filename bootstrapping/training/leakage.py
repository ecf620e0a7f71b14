"""The word lists that a model gets, corrected for pairs that were drawn from them.

The reranker learns how far to trust a list from how often held-out answers are in it. If the pairs
came out of the list, they all are, and new names are not. So some of those answers are removed from
the list, until it holds the pairs about as often as it will hold new names.
"""

import zlib
from collections.abc import Sequence
from itertools import compress

from bootstrapping.dictionary.built_in import built_in_lists
from bootstrapping.dictionary.lexicon import Lexicon
from bootstrapping.dictionary.search import look_up
from bootstrapping.dictionary.word_list import WordList
from bootstrapping.symbols.alphabets.english import ENGLISH
from bootstrapping.symbols.batches import to_symbols
from bootstrapping.whole_names.seeds import Seeds

# Where it is not known which pairs were drawn: if the answers make up over 15% of a list, some are
# removed from it, and at 50% all are.
_INNOCENT, _DRAWN = 0.15, 0.5
# No list holds nearly all of this many answers by chance, so at least half are removed.
_NEARLY_ALL, _MANY = 0.98, 50


def lexicon_for(
    seeds: Seeds, dictionary: Sequence[WordList], native: Sequence[WordList] = ()
) -> Lexicon:
    """`native` are the built-in lists of a model that does not write English."""
    alphabet = seeds.direction.alphabet
    built_in = built_in_lists() if alphabet is ENGLISH else [n.packed(alphabet) for n in native]
    lists = [word_list.packed(alphabet) for word_list in dictionary]
    lexicon = Lexicon([*built_in, *lists], alphabet)
    answers = sorted({alphabet.spell(each) for some in seeds.words.values() for each in some})
    entries, _ = look_up(lexicon.tables, to_symbols(answers))
    corrected = []
    for column, (given, packed) in enumerate(zip(dictionary, lists, strict=True), len(built_in)):
        holds = lexicon.tables.log_counts[:, column] >= 0
        listed = set(compress(answers, holds[entries]))
        if given.drawn is None:
            drawn, share = listed, _estimated_share(len(listed), len(answers), holds.sum())
        else:
            drawn = listed & set(map(alphabet.spell, alphabet.fold(" ".join(given.drawn)).split()))
            # Rounded, so that the list changes seldom and its tables stay in the cache.
            share = 1 - round((len(listed - drawn) + 1) / (len(answers) - len(drawn) + 2), 1)
        removed = {word for word in map(str.encode, drawn) if zlib.crc32(word) < share * 2**32}
        corrected.append(packed.without(removed, alphabet) if removed else packed)
    return lexicon if corrected == lists else Lexicon([*built_in, *corrected], alphabet)


def _estimated_share(shared: int, answers: int, listed: int) -> float:
    least = 0.5 if shared >= max(_NEARLY_ALL * answers, _MANY) else 0.0
    return min(max((shared / max(listed, 1) - _INNOCENT) / (_DRAWN - _INNOCENT), least), 1.0)
