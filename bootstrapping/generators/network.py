"""A recurrent network with hard monotonic attention (Aharoni and Goldberg, 2017).

It attends to one unit at a time, and either writes a letter or steps to the next unit.
"""

import math
import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
import torch
from torch import Tensor, nn

from bootstrapping.dictionary.lexicon import Tables
from bootstrapping.errors import InputError
from bootstrapping.generators.base import CancelCheck
from bootstrapping.presets import BeamConfig
from bootstrapping.runtime.jit import Array
from bootstrapping.runtime.validation import require_array
from bootstrapping.symbols.batches import END, MAX_LETTERS, Examples, Spellings, Words
from bootstrapping.symbols.unit_ids import Encoding


def _chosen_device() -> torch.device:
    """Only on request: a card may be one that this build of torch has no code for."""
    name = os.environ.get("ONOMA_DEVICE") or "cpu"
    try:
        return (torch.ones(1, device=name) + 1).device
    except (AssertionError, ImportError, RuntimeError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise InputError(
            f"ONOMA_DEVICE names {name}, which PyTorch cannot use ({cause}); unset it for the CPU"
        ) from error


_STEP = END
_DEVICE = _chosen_device()
_SCORED_AT_ONCE = 512
_MOST_EPOCHS, _FEWEST_EPOCHS = 20, 3
_SMALLEST_BATCH, _LARGEST_BATCH = 8, 64


@dataclass(frozen=True)
class Design:
    cell: type[nn.GRU | nn.LSTM]
    embedding: int
    encoder: int
    decoder: int
    dropout: float
    steps: int  # batches grow with the data, so that training takes about this many
    rate: float


class Transducer(nn.Module):
    def __init__(self, units: int, symbols: int, design: Design) -> None:
        super().__init__()
        self.unit_vectors = nn.Embedding(units, design.embedding)
        self.action_vectors = nn.Embedding(symbols, design.embedding)
        self.rightwards = design.cell(design.embedding, design.encoder, batch_first=True)
        self.leftwards = design.cell(design.embedding, design.encoder, batch_first=True)
        attended = 2 * design.encoder
        self.decoder = design.cell(design.embedding + attended, design.decoder, batch_first=True)
        self.output = nn.Linear(design.decoder + attended, symbols)

    def encode(self, words: Words, drop: Callable[[Tensor], Tensor]) -> Tensor:
        width = int(words.lengths.max(initial=1))
        vectors = drop(
            self.unit_vectors(_tensor(words.units[:, :width]))
        )  # [word, unit, embedding]
        # Reversing each word by hand keeps the padding last, which packed sequences do slowly.
        mirror = _tensor((words.lengths[:, None] - 1 - np.arange(width)) % width)
        rows = torch.arange(len(mirror), device=_DEVICE)[:, None]
        leftwards = self.leftwards(vectors[rows, mirror])[0][rows, mirror]
        return drop(
            torch.cat([self.rightwards(vectors)[0], leftwards], 2)
        )  # [word, unit, attended]

    def decode(
        self,
        attended: Tensor,
        previous: Tensor,
        state: Tensor | None,
        drop: Callable[[Tensor], Tensor],
    ) -> tuple[Tensor, Tensor]:
        inputs = torch.cat([drop(self.action_vectors(previous)), attended], 2)
        hidden, last = self.decoder(inputs, state)  # [spelling, time, decoder]
        return self.output(torch.cat([drop(hidden), attended], 2)).log_softmax(2), last

    def log_likelihood(
        self, words: Words, spellings: Spellings, drop: Callable[[Tensor], Tensor]
    ) -> Tensor:
        used, word = np.unique(spellings.word, return_inverse=True)
        actions, attention, valid = _actions(words, spellings)  # each [spelling, time]
        attended = self.encode(words.take(used), drop)[_tensor(word)[:, None], _tensor(attention)]
        previous = np.pad(actions[:, :-1], ((0, 0), (1, 0)), constant_values=_STEP)
        scores, _ = self.decode(attended, _tensor(previous), None, drop)
        return (scores.gather(2, _tensor(actions)[..., None])[..., 0] * _tensor(valid)).sum(1)


class NetworkGenerator:
    feature: ClassVar = "network"
    design: ClassVar = Design(
        nn.LSTM, embedding=32, encoder=48, decoder=64, dropout=0.2, steps=300, rate=0.015
    )

    def __init__(self, encoding: Encoding) -> None:
        # Onoma runs a batch on each core, which suits a network this small better than torch's way.
        torch.set_num_threads(1)
        self.network = Transducer(len(encoding), encoding.symbols, self.design).to(_DEVICE)

    @classmethod
    def fit(
        cls, encoding: Encoding, examples: Examples, seed: int, check_cancelled: CancelCheck
    ) -> Self:
        self = cls(encoding)
        # Not torch's global generator: folds train side by side and must not disturb each other.
        random = np.random.default_rng(seed)
        for name, parameter in self.network.named_parameters():
            spread = 0.5 if "vectors" in name else 0.6 / math.sqrt(parameter.shape[-1])
            values = random.spawn(1)[0].normal(0, spread, parameter.shape)
            parameter.data.copy_(torch.from_numpy(values))

        def drop(values: Tensor) -> Tensor:
            if not cls.design.dropout:
                return values
            # One mask for all of a word's positions.
            kept = random.random((len(values), 1, values.shape[2])) >= cls.design.dropout
            return values * torch.from_numpy(kept / (1 - cls.design.dropout)).to(values)

        batches = list(_batches(examples, cls.design, random))
        # The last PyTorch for Intel Macs has no fused step for the CPU.
        optimiser = torch.optim.Adam(self.network.parameters(), fused=torch.__version__ >= "2.4")
        for done, rows in enumerate(batches):
            check_cancelled()
            optimiser.param_groups[0]["lr"] = cls.design.rate * min(
                1, 2 * (1 - done / len(batches))
            )
            optimiser.zero_grad()
            batch = examples.spellings.take(rows)
            (-self.network.log_likelihood(examples.words, batch, drop).mean()).backward()
            optimiser.step()
        return self

    @torch.inference_mode()
    def score(self, words: Words, spellings: Spellings) -> Array:
        torch.set_num_threads(1)
        scores = np.empty(len(spellings.word), np.float32)
        by_length = np.argsort(words.lengths[spellings.word], kind="stable")
        for start in range(0, len(scores), _SCORED_AT_ONCE):
            rows = by_length[start : start + _SCORED_AT_ONCE]
            scores[rows] = self.network.log_likelihood(words, spellings.take(rows), _keep).cpu()
        return scores

    def arrays(self) -> dict[str, Array]:
        return {name: value.cpu().numpy() for name, value in self.network.state_dict().items()}

    @classmethod
    def from_arrays(cls, encoding: Encoding, arrays: Mapping[str, Array]) -> Self:
        for array in arrays.values():
            require_array(array, np.float32, *array.shape)
        self = cls(encoding)
        self.network.load_state_dict({name: torch.tensor(a) for name, a in arrays.items()})
        return self


class PaperNetworkGenerator(NetworkGenerator):
    """The sizes of Upadhyay, Kodner and Roth (2018). Batches need a higher rate than theirs."""

    design = Design(nn.GRU, embedding=50, encoder=20, decoder=20, dropout=0, steps=600, rate=0.016)

    @torch.inference_mode()
    def propose(self, words: Words, tables: Tables, beams: BeamConfig) -> tuple[Spellings, Array]:
        torch.set_num_threads(1)
        count, width = len(words.lengths), beams.free.width
        encoded = self.network.encode(words, _keep)
        word = torch.arange(count, device=_DEVICE).repeat_interleave(width)  # [path]
        lengths = _tensor(words.lengths)[word]
        scores = torch.where(torch.arange(len(word), device=_DEVICE) % width == 0, 0.0, -torch.inf)
        at, actions = torch.zeros_like(word), torch.full_like(word, _STEP)[:, None]
        state = None
        for _ in range(min(4 * encoded.shape[1] + 6, MAX_LETTERS)):
            finished = at >= lengths
            if finished.all():
                break
            attended = encoded[word, at.clamp(max=encoded.shape[1] - 1)][:, None]
            gains, state = self.network.decode(attended, actions[:, -1:], state, _keep)
            gains = gains[:, 0].masked_fill(finished[:, None], -torch.inf)  # [path, action]
            gains[finished, _STEP] = 0
            best, choices = (scores[:, None] + gains).view(count, -1).topk(width)
            parents, chosen = (
                word * width + choices.flatten() // gains.shape[1],
                choices.flatten() % gains.shape[1],
            )
            scores, at, state = best.flatten(), at[parents] + (chosen == _STEP), state[:, parents]
            actions = torch.cat([actions[parents], chosen[:, None]], 1)
        spellings = _spellings(word.cpu().numpy(), actions[:, 1:].cpu().numpy(), words)
        usable = ((at >= lengths) & scores.isfinite()).cpu().numpy() & (spellings.lengths() > 0)
        rows = np.flatnonzero(usable)
        spelt = np.column_stack([spellings.word[rows], spellings.text[rows]])
        rows = rows[np.sort(np.unique(spelt, axis=0, return_index=True)[1])]
        return spellings.take(rows), scores.cpu().numpy()[rows]


def _keep(values: Tensor) -> Tensor:
    return values


def _tensor(values: Array) -> Tensor:
    return torch.from_numpy(values.astype(np.int64)).to(_DEVICE)


def _batches(examples: Examples, design: Design, random: np.random.Generator) -> Iterator[Array]:
    """Examples are drawn by weight, and batched with others of their length."""
    epoch = examples.weights.sum()
    size = int(np.clip(_MOST_EPOCHS * epoch / design.steps, _SMALLEST_BATCH, _LARGEST_BATCH))
    steps = math.ceil(
        np.clip(design.steps, _FEWEST_EPOCHS * epoch / size, _MOST_EPOCHS * epoch / size)
    )
    places = (np.arange(steps * size) + 0.5) * epoch / (steps * size)
    drawn = random.permutation(np.searchsorted(np.cumsum(examples.weights), places))
    durations = examples.words.lengths[examples.spellings.word] + examples.spellings.lengths()
    for start in range(0, len(drawn), 4 * size):
        rows = drawn[start : start + 4 * size]
        yield from random.permutation(rows[np.argsort(durations[rows])].reshape(-1, size))


def _actions(words: Words, spellings: Spellings) -> tuple[Array, Array, Array]:
    """A unit writes its chunk and the gap after it, and then steps."""
    units, letters = words.lengths[spellings.word], spellings.lengths()
    valid = np.arange((units + letters).max()) < (units + letters)[:, None]
    rows, unit = np.nonzero(np.arange(units.max()) < units[:, None])
    steps = np.zeros(valid.shape, bool)
    steps[rows, spellings.cuts[rows, 2 * unit + 2] + unit] = True
    actions = np.full(valid.shape, _STEP)
    actions[valid & ~steps] = spellings.text[spellings.text != END]
    return actions, np.minimum(np.cumsum(steps, axis=1) - steps, units[:, None] - 1), valid


def _spellings(word: Array, actions: Array, words: Words) -> Spellings:
    writes = actions != _STEP
    text = np.zeros((len(word), actions.shape[1] + 1), np.uint8)
    text[np.arange(text.shape[1]) < writes.sum(axis=1, keepdims=True)] = actions[writes]
    attention = np.cumsum(~writes, axis=1)
    cuts = np.zeros((len(word), 2 * words.units.shape[1] + 1), np.uint8)
    for unit in range(words.units.shape[1]):
        cuts[:, 2 * unit + 1 :] = (writes & (attention <= unit)).sum(axis=1, keepdims=True)
    return Spellings(word.astype(np.int32), text, cuts)
