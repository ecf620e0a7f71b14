"""Onoma's engine: train a name transliterator from a few pairs, and use it."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bootstrapping.dictionary.word_list import WordList as WordList
    from bootstrapping.discovery import Check as Check
    from bootstrapping.discovery import Proposal as Proposal
    from bootstrapping.errors import InputError as InputError
    from bootstrapping.explanation import Explanation as Explanation
    from bootstrapping.metrics import Evaluation as Evaluation
    from bootstrapping.metrics import evaluate as evaluate
    from bootstrapping.model import Answer as Answer
    from bootstrapping.model import Model as Model
    from bootstrapping.presets import PRESETS as PRESETS
    from bootstrapping.presets import Constraints as Constraints
    from bootstrapping.seeds import MIN_PAIRS as MIN_PAIRS
    from bootstrapping.training import Round as Round
    from bootstrapping.training import Suspect as Suspect
    from bootstrapping.training import Training as Training
    from bootstrapping.training import train as train
    from bootstrapping.warming import warm_up as warm_up
else:
    # Imported on first use, so that the text rules and `onoma --help` do not wait for numba.
    _HOMES = {
        "dictionary.word_list": "WordList",
        "discovery": "Check Proposal",
        "errors": "InputError",
        "explanation": "Explanation",
        "metrics": "Evaluation evaluate",
        "model": "Answer Model",
        "presets": "PRESETS Constraints",
        "seeds": "MIN_PAIRS",
        "training": "Round Suspect Training train",
        "warming": "warm_up",
    }
    __all__ = " ".join(_HOMES.values()).split()

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names.split():
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(name)
