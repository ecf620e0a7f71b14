from typing import Annotated

import typer

import bootstrapping
from bootstrapping.errors import InputError
from bootstrapping.shell.console import ModelFile, write
from bootstrapping.text.scripts import script_name


def explain(
    model: ModelFile,
    name: Annotated[str, typer.Argument(help="A name in the model's script.")],
    spelling: Annotated[str | None, typer.Argument(help="Without it, the best answer.")] = None,
) -> None:
    """Show how a name's letters align with a spelling, and what raised or lowered it."""
    loaded = bootstrapping.Model.load(model)
    explanations = loaded.explain(name, spelling)
    if not explanations:
        read, written = map(script_name, (loaded.script, loaded.target_script))
        raise InputError(f"The name must be in {read} letters, and the spelling in {written} ones.")
    for word in explanations:
        letters = "  ".join(f"{unit or '+'} {chunk or '∅'}" for unit, chunk in word.alignment)
        write([f"{word.native} → {word.spelling}\n", f"  {letters}\n"])
        write(f"  {effect:+5.1f}  {factor}\n" for factor, effect in word.factors)
