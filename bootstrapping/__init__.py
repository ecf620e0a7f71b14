"""Onoma's engine: train a name transliterator from a few pairs, and use it."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bootstrapping.decoding.explanation import Explanation as Explanation
    from bootstrapping.dictionary.word_list import WordList as WordList
    from bootstrapping.errors import InputError as InputError
    from bootstrapping.evaluation.metrics import Evaluation as Evaluation
    from bootstrapping.evaluation.metrics import evaluate as evaluate
    from bootstrapping.model import Answer as Answer
    from bootstrapping.model import Model as Model
    from bootstrapping.presets import PRESETS as PRESETS
    from bootstrapping.presets import Constraints as Constraints
    from bootstrapping.training.constraints import Check as Check
    from bootstrapping.training.constraints import Proposal as Proposal
    from bootstrapping.training.loop import Round as Round
    from bootstrapping.training.loop import Suspect as Suspect
    from bootstrapping.training.loop import Training as Training
    from bootstrapping.training.loop import train as train
    from bootstrapping.training.starter.pairs import starter_pairs as starter_pairs
    from bootstrapping.training.warm_up import warm_up as warm_up
    from bootstrapping.whole_names.seeds import MIN_PAIRS as MIN_PAIRS
else:
    # Imported on first use, so that the text rules and `onoma --help` do not wait for numba.
    _HOMES = {
        "dictionary.word_list": "WordList",
        "training.constraints": "Check Proposal",
        "errors": "InputError",
        "decoding.explanation": "Explanation",
        "evaluation.metrics": "Evaluation evaluate",
        "model": "Answer Model",
        "presets": "PRESETS Constraints",
        "whole_names.seeds": "MIN_PAIRS",
        "training.starter.pairs": "starter_pairs",
        "training.loop": "Round Suspect Training train",
        "training.warm_up": "warm_up",
    }
    __all__ = " ".join(_HOMES.values()).split()

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names.split():
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(name)
