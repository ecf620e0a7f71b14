"""A model that may be passed on, although it has learnt from a register of people."""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from dataclasses import replace

from bootstrapping.dictionary.lexicon import Lexicon
from bootstrapping.model import Model
from bootstrapping.symbols.batches import to_symbols
from bootstrapping.symbols.direction import Pairs
from bootstrapping.whole_names.memory import Memory, Phrase


def without_names(model: Model, pairs: Pairs) -> Model:
    """It holds neither side of these (native, English) pairs whole.

    It keeps what they taught about letters, and about each word of a longer name.
    """
    turned, speller = model.direction.turned(pairs), model.speller
    keys = {model.key(name) for name, _ in turned}
    # A name of one word is also in each table that goes by words.
    counts = {c: n for c, n in speller.conventions.counts.items() if keys.isdisjoint(c[2:])}
    if segmenter := speller.segmenter:
        known = {piece: count for piece, count in segmenter.known.items() if piece not in keys}
        segmenter = replace(segmenter, known=known)
    speller = replace(
        speller,
        memory=_forgetting(model.memory, keys),
        conventions=replace(speller.conventions, counts=counts),
        segmenter=segmenter,
    )
    lexicon = _untaught(model, [spelling for _, spelling in turned])
    ensemble = replace(model.decoder.ensemble, lexicon=lexicon)
    return replace(model, speller=speller, decoder=replace(model.decoder, ensemble=ensemble))


def _forgetting(memory: Memory, keys: Set[str]) -> Memory:
    def others(by_key: Mapping[str, Sequence[str]]) -> dict[str, Sequence[str]]:
        return {key: some for key, some in by_key.items() if key not in keys}

    # Filed under themselves and sorted, words do not show which of them stood together.
    phrases = defaultdict[str, list[Phrase]](list)
    for key, some in memory.phrases.items():
        for phrase in some:
            if key not in keys:
                phrases[key].append(phrase)
            elif phrase.key not in keys:
                phrases[phrase.key].append(phrase)
    return Memory(
        others(memory.given),
        others(memory.rejected),
        {key: sorted(some) for key, some in sorted(phrases.items())},
        [key for key in memory.reordered if key not in keys],
    )


def _untaught(model: Model, spellings: Sequence[str]) -> Lexicon:
    """A model with a short dictionary keeps the spellings that it was trained on."""
    lexicon, alphabet = model.decoder.ensemble.lexicon, model.alphabet
    if not len(lexicon.taught):
        return lexicon
    signs = [alphabet.spell(alphabet.fold(text).replace(" ", "")) for text in spellings]
    hidden = {row.tobytes() for row in to_symbols(signs, lexicon.taught.shape[1])}
    kept = sorted(
        (at for at, row in enumerate(lexicon.taught) if row.tobytes() not in hidden),
        key=lambda at: lexicon.taught[at].tobytes(),
    )
    return lexicon.with_examples(lexicon.taught[kept])
