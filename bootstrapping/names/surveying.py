"""All that is costly to learn about a vocabulary. It is stored once and ranked many times."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from bootstrapping.errors import InputError
from bootstrapping.learners.bags import Matrix, columns_of
from bootstrapping.model import Model
from bootstrapping.names.contexts import (
    Samples,
    choose_samples,
    count_neighbours,
    forced_capitals,
    no_samples,
)
from bootstrapping.names.english import Matches, match_english
from bootstrapping.names.known import Gazetteer, gazetteer
from bootstrapping.runtime.archive import Arrays, Document, Stored
from bootstrapping.runtime.jit import Array
from bootstrapping.runtime.parallel import batched
from bootstrapping.runtime.progress import Listener
from bootstrapping.runtime.stage_progress import stage
from bootstrapping.tagging.embeddings.corpus import Corpus
from bootstrapping.tagging.embeddings.vectors import Settings, standardised, train_vectors
from bootstrapping.text.orthography import Orthography
from bootstrapping.text.scripts import in_script, main_script, script_name

MAX_WORDS = 200_000  # the commonest are kept
_MIN_TOKENS_FOR_VECTORS = 5_000
_WORDS_FOR_THE_SCRIPT = 100
_MATCHING = "Matching English names"
_VECTORS = Settings(most_tokens_seen=20_000_000)


@dataclass(frozen=True)
class Survey(Stored):
    """Words that differ only in case or typing are one. The commonest come first."""

    orthography: Orthography
    words: Sequence[str]  # as most often written
    keys: Sequence[str]
    counts: Array  # [word]
    cases: Array  # [word]: how often small, with a capital by choice, and all in capitals
    matches: Matches
    vectors: Array  # [word, dimension]; a list has no dimensions,
    neighbours: Matrix  # no neighbours
    samples: Samples  # and no sentences

    kind = "a survey of a vocabulary"

    @cached_property
    def rows(self) -> dict[str, int]:
        return columns_of(self.keys)

    @property
    def is_text(self) -> bool:
        return bool(self.samples.runs)

    @property
    def gazetteer(self) -> Gazetteer:
        return gazetteer(main_script(self.words[:_WORDS_FOR_THE_SCRIPT]) or "", self.orthography)

    def rematched(self, model: Model, progress: Listener | None = None) -> Self:
        """With the English matches of a later model. The text is not needed again."""
        return replace(self, matches=match_english(self.keys, model, stage(progress, _MATCHING)))

    def parts(self) -> tuple[Document, Arrays]:
        document = {
            "orthography": asdict(self.orthography),
            "words": self.words,
            "keys": self.keys,
            "runs": self.samples.runs,
            "neighbour kinds": self.neighbours.shape[1],
        }
        return document, {
            "counts": self.counts,
            "cases": self.cases,
            "matches": np.array(self.matches),
            "vectors": self.vectors,
            "neighbour counts": self.neighbours.data,
            "neighbours": self.neighbours.indices,
            "neighbour starts": self.neighbours.indptr,
            "sample stream": self.samples.stream,
            "sample spans": self.samples.spans,
        }

    @classmethod
    def from_parts(cls, document: Document, arrays: Arrays) -> Self:
        neighbours = Matrix(
            (arrays["neighbour counts"], arrays["neighbours"], arrays["neighbour starts"]),
            (len(document["words"]), document["neighbour kinds"]),
        )
        neighbours.check_format()
        return cls(
            Orthography(**document["orthography"]),
            document["words"],
            document["keys"],
            arrays["counts"],
            arrays["cases"],
            Matches(*arrays["matches"]),
            arrays["vectors"],
            neighbours,
            Samples(document["runs"], arrays["sample stream"], arrays["sample spans"]),
        )


def survey(
    corpus: Corpus, model: Model, *, seed: int = 0, progress: Listener | None = None
) -> Survey:
    """`progress` is told the stage and the fraction done, and can raise to stop the work."""
    model.require_english("Finding names")
    stage(progress, "Counting words")
    orthography, text = model.direction.orthography, corpus.text
    forms = _forms_by_key(corpus, model)
    keys, size = list(forms), len(forms)
    forced: dict[str, int] = {}
    vectors, neighbours, samples = np.zeros((size, 0)), Matrix((size, 0)), no_samples(size)
    if text:
        row_of = {form: row for row, some in enumerate(forms.values()) for form in some}
        rows = np.array([row_of.get(form, -1) for form in text.tokens.forms], np.int32)
        forced = dict(zip(text.tokens.forms, forced_capitals(text).tolist(), strict=True))
        stage(progress, "Choosing sentences", 0.1)
        neighbours, samples = count_neighbours(text, rows, size), choose_samples(text, rows, size)
        if len(text.tokens.stream) >= _MIN_TOKENS_FOR_VECTORS and 1 < size < len(text.stream) / 1.2:
            report = stage(progress, "Learning word vectors", 0.2, 0.7)
            learnt = train_vectors(text, _VECTORS, seed=seed, progress=lambda _, done: report(done))
            vectors = np.concatenate([learnt.embed(some) for some in batched(keys, 20_000)])
            vectors = standardised(vectors, vectors.mean(axis=0))
    return Survey(
        orthography,
        [_usual_form(some, forced) for some in forms.values()],
        keys,
        np.array([sum(some.values()) for some in forms.values()], np.float64),
        np.array([_cases(some, forced) for some in forms.values()], np.float32),
        match_english(keys, model, stage(progress, _MATCHING, 0.7 if text else 0.1)),
        vectors.astype(np.float16),
        neighbours,
        samples,
    )


def _forms_by_key(corpus: Corpus, model: Model) -> dict[str, dict[str, int]]:
    script = model.script
    forms = defaultdict[str, dict[str, int]](dict)
    for word, count in corpus.counts:
        if in_script(word, script) and (key := model.key(word)):
            forms[key][word] = forms[key].get(word, 0) + max(count, 1)
    if not forms:
        found = main_script(word for word, _ in corpus.counts)
        if found is None:
            raise InputError(f"{corpus.name} holds no words.")
        raise InputError(
            f"{corpus.name} is in the {script_name(found)} script, "
            f"and the model reads {script_name(script)}."
        )
    return dict(sorted(forms.items(), key=lambda item: -sum(item[1].values()))[:MAX_WORDS])


def _usual_form(forms: dict[str, int], forced: dict[str, int]) -> str:
    return max(forms, key=lambda form: forms[form] - forced.get(form, 0) / 2)


def _cases(forms: dict[str, int], forced: dict[str, int]) -> tuple[int, int, int]:
    return (
        sum(count for form, count in forms.items() if form[0].islower()),
        sum(n - forced.get(f, 0) for f, n in forms.items() if f[0].isupper() and not f.isupper()),
        sum(count for form, count in forms.items() if form.isupper()),
    )
