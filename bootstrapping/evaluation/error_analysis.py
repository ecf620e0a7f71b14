"""Where a model's errors lie: in the dictionary, the search or the ranking."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from bootstrapping.dictionary.search import look_up
from bootstrapping.evaluation.metrics import Evaluation, Outcome, summarise
from bootstrapping.model import Model
from bootstrapping.runtime.parallel import batched
from bootstrapping.symbols.batches import to_symbols
from bootstrapping.whole_names.seeds import WordPair, word_pairs

_BATCH = 500


@dataclass(frozen=True)
class Error:
    name: str
    expected: Sequence[str]
    answer: str
    rank: int | None  # of the first right answer, if it is among the first ten
    in_dictionary: bool
    among_candidates: bool
    group: str


@dataclass(frozen=True)
class Analysis:
    splits: dict[str, Evaluation]
    errors: list[Error]


def analyse(model: Model, results: Sequence[Outcome], groups: Mapping[str, str]) -> Analysis:
    splits = defaultdict[str, list[Outcome]](list)
    errors = []
    for batch in batched(results, _BATCH):
        pairs = [(result.name, spelling) for result in batch for spelling in result.expected]
        aligned = model.memory.align(model.direction, pairs)
        words = [list(word_pairs(model.direction, alignment)) for alignment in aligned]
        candidates = _candidates(model, sorted({pair.word for some in words for pair in some}))
        remaining = iter(words)
        for result in batch:
            spellings = list(islice(remaining, len(result.expected)))
            listed = any(some and _in_dictionary(model, some) for some in spellings)
            proposed = result.rank is not None or any(
                some and candidates.issuperset(some) for some in spellings
            )
            group = groups.get(result.name, "")
            splits["in the dictionary" if listed else "not in the dictionary"].append(result)
            splits["among the candidates" if proposed else "not among the candidates"].append(
                result
            )
            if group:
                splits[f"group {group}"].append(result)
            if result.rank != 1:
                expected = result.expected
                errors.append(
                    Error(result.name, expected, result.first, result.rank, listed, proposed, group)
                )
    return Analysis({name: summarise(splits[name]) for name in sorted(splits)}, errors)


def _in_dictionary(model: Model, words: list[WordPair]) -> bool:
    spelt = [model.alphabet.spell(pair.spelling) for pair in words]
    entries, _ = look_up(model.decoder.ensemble.lexicon.tables, to_symbols(spelt))
    return bool((entries >= 0).all())


def _candidates(model: Model, words: list[str]) -> set[tuple[str, str]]:
    ensemble = model.decoder.ensemble
    found = ensemble.propose(model.decoder.config, ensemble.encoding.encode(words)).spellings
    spelt = model.alphabet.read(found.text)
    return set(zip([words[word] for word in found.word], spelt, strict=True))
