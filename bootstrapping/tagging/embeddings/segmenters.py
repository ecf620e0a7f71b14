"""Three ways to cut a word into subwords. They cut units, so a syllable may be taken apart."""

import base64
import io
import random
from collections.abc import Callable, Mapping
from typing import Any, Protocol

from bootstrapping.errors import InputError
from bootstrapping.text.units import units

_MORFESSOR_WORDS = 30_000  # it is written in Python, and takes milliseconds a word
_MORFESSOR_EPOCHS = 3


class Segmenter(Protocol):
    name: str
    state: Any  # JSON, from which the constructor makes the same segmenter

    def split(self, word: str) -> list[str]: ...


class Ngrams:
    name = "ngrams"

    def __init__(self, state: list[int]) -> None:
        self.state = state  # the lengths

    def split(self, word: str) -> list[str]:
        marked = f"<{units(word)}>"
        return [marked[i : i + n] for n in self.state for i in range(len(marked) - n + 1)]


class Bpe:
    name = "bpe"

    def __init__(self, state: str) -> None:
        import sentencepiece

        self.state = state  # sentencepiece's model, in base 64
        self._model = sentencepiece.SentencePieceProcessor(model_proto=base64.b64decode(state))

    @classmethod
    def fit(cls, counts: Mapping[str, int], size: int) -> "Bpe":
        import sentencepiece

        model = io.BytesIO()
        letters = len(set(units("".join(counts))))
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=(f"{units(word)}\t{count}" for word, count in counts.items()),
            input_format="tsv",
            model_writer=model,
            model_type="bpe",
            vocab_size=max(size, letters + 10),
            hard_vocab_limit=False,  # a small text has fewer merges than were asked for
            character_coverage=1.0,
            normalization_rule_name="identity",
            split_by_unicode_script=False,
            num_threads=1,
            minloglevel=2,
        )
        return cls(base64.b64encode(model.getvalue()).decode())

    def split(self, word: str) -> list[str]:
        return list(self._model.encode(units(word), out_type=str))


class Morphs:
    name = "morfessor"

    def __init__(self, state: list[list[str]]) -> None:
        import morfessor

        self.state = state  # the morphs of each word that it learnt from
        self._model = morfessor.BaselineModel()
        self._model.load_segmentations((1, "".join(morphs), morphs) for morphs in state)

    @classmethod
    def fit(cls, counts: Mapping[str, int], seed: int) -> "Morphs":
        import morfessor

        morfessor.utils.show_progress_bar = False
        model = morfessor.BaselineModel()
        commonest = sorted(counts, key=lambda word: -counts[word])[:_MORFESSOR_WORDS]
        # Morfessor shuffles with the global generator, which is put back as it was.
        before = random.getstate()
        random.seed(seed)
        try:
            # From whole words, a small vocabulary never finds its first morph.
            model.load_data(((1, units(word)) for word in commonest), init_rand_split=0.3)
            model.train_batch(max_epochs=_MORFESSOR_EPOCHS)
        finally:
            random.setstate(before)
        return cls([list(morphs) for _, _, morphs in model.get_segmentations()])

    def split(self, word: str) -> list[str]:
        # With smoothing, a new word would stay whole, and so have no vector.
        return list(self._model.viterbi_segment(units(word), addcount=0)[0])


SEGMENTERS: dict[str, Callable[[Any], Segmenter]] = {
    "ngrams": Ngrams,
    "bpe": Bpe,
    "morfessor": Morphs,
}


def require_segmentation(name: str) -> None:
    if name not in SEGMENTERS:
        raise InputError(
            f"There is no segmentation “{name}”. Choose from: {', '.join(SEGMENTERS)}."
        )
