"""A token classifier of the transformers library."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import torch
import transformers

from bootstrapping.errors import InputError
from bootstrapping.runtime.parallel import batched
from bootstrapping.tagging.spans import OUTSIDE

# In word pieces. These models were trained on single sentences, far short of their own limit.
_WINDOW, _OVERLAP = 128, 48
_WINDOWS_AT_ONCE = 16
_SENTENCES_AT_ONCE = 200


class Pretrained:
    def __init__(self, source: str, *, download: bool) -> None:
        """Reads safetensors only, and runs none of the model's own code."""
        library: Any = transformers
        library.logging.set_verbosity_error()
        library.logging.disable_progress_bar()
        options = {"trust_remote_code": False, "local_files_only": not download}
        try:
            # The weights come last, so that having them means that the download is complete.
            self._tokenizer = library.AutoTokenizer.from_pretrained(
                source, add_prefix_space=True, **options
            )
            self._model, loading = library.AutoModelForTokenClassification.from_pretrained(
                source, use_safetensors=True, output_loading_info=True, **options
            )
        except Exception as error:  # The library lets through whatever its own dependencies raise.
            cause = next(iter(str(error).strip().splitlines()), type(error).__name__)
            raise InputError(f"{source}: it cannot be loaded as a recogniser. {cause}") from error
        labels = self._model.config.id2label
        # Without its own last layer a model would be given a random one.
        if loading["missing_keys"] or OUTSIDE not in labels.values():
            raise InputError(f"{source}: this model was not trained to recognise names.")
        self._tags = {n: tag if tag[1:2] in ("", "-") else f"I-{tag}" for n, tag in labels.items()}
        self._lock = threading.Lock()  # A tokenizer cannot serve two threads.

    def tag(self, sentences: Iterable[Sequence[str]]) -> Iterator[list[str]]:
        for batch in batched(sentences, _SENTENCES_AT_ONCE):
            with self._lock, torch.inference_mode():
                tags = self._tag(batch)
            yield from tags

    def _tag(self, sentences: list[Sequence[str]]) -> list[list[str]]:
        """A word takes its first piece's tag, from the window that has most room around it."""
        windows = self._tokenizer(
            list(map(list, sentences)),
            is_split_into_words=True,
            truncation=True,
            max_length=_WINDOW,
            stride=_OVERLAP,
            return_overflowing_tokens=True,
        )
        best = [[(-1, OUTSIDE)] * len(sentence) for sentence in sentences]
        for number, labels in self._classify(windows["input_ids"]):
            tagged = best[windows["overflow_to_sample_mapping"][number]]
            words = windows.word_ids(number)
            for place, word in enumerate(words):
                room = min(place, len(words) - place)
                if word is not None and word != words[place - 1] and room > tagged[word][0]:
                    tagged[word] = room, self._tags[labels[place]]
        return [[tag for _, tag in sentence] for sentence in best]

    def _classify(self, windows: list[list[int]]) -> Iterator[tuple[int, list[int]]]:
        """Windows of like length go together, so that little is padding."""
        by_length = sorted(range(len(windows)), key=lambda number: len(windows[number]))
        for numbers in batched(by_length, _WINDOWS_AT_ONCE):
            inputs = self._tokenizer.pad(
                {"input_ids": [windows[number] for number in numbers]},
                padding_side="right",
                return_tensors="pt",
            )
            scores = self._model(**inputs).logits  # [window, piece, label]
            yield from zip(numbers, scores.argmax(-1).tolist(), strict=True)
