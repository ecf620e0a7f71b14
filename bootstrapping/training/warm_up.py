"""Do the one-time work before anyone waits for it."""

from itertools import permutations

from bootstrapping.training.loop import train

_LETTERS = {"α": "a", "λ": "l", "μ": "m", "ο": "o"}


def warm_up() -> None:
    """Compile the inner loops and build the built-in dictionary's tables, or load them."""
    words = ["".join(letters) for letters in permutations(_LETTERS)]
    pairs = [(word, word.translate(str.maketrans(_LETTERS))) for word in words]
    train(pairs, preset="fast").model.transliterate("λαμα")
