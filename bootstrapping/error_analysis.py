"""Where a model's errors lie: in the dictionary, the search or the ranking."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bootstrapping.dictionary.search import look_up
from bootstrapping.metrics import Evaluation, Outcome, summarise
from bootstrapping.model import Model
from bootstrapping.parallel import batched
from bootstrapping.spellings import to_symbols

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
        names = [model.key(result.name).split() for result in batch]
        candidates = _candidates(model, sorted({word for words in names for word in words}))
        for result, words in zip(batch, names, strict=True):
            spellings = [spelling.split() for spelling in result.expected]
            listed = any(_in_dictionary(model, spelling) for spelling in spellings)
            proposed = result.rank is not None or any(
                len(spelling) == len(words)
                and candidates.issuperset(zip(words, spelling, strict=True))
                for spelling in spellings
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


def _in_dictionary(model: Model, words: list[str]) -> bool:
    spelt = [model.alphabet.spell(word) for word in words]
    entries, _ = look_up(model.decoder.ensemble.lexicon.tables, to_symbols(spelt))
    return bool((entries >= 0).all())


def _candidates(model: Model, words: list[str]) -> set[tuple[str, str]]:
    ensemble = model.decoder.ensemble
    found = ensemble.propose(model.decoder.recipe, ensemble.encoding.encode(words)).spellings
    spelt = map(model.alphabet.key, model.alphabet.read(found.text))
    return set(zip([words[word] for word in found.word], spelt, strict=True))
