"""Each feature in the shell, start-up included, and in a Python process that has started."""

from collections.abc import Callable
from functools import partial

from benchmarks.interface_times.inputs import Inputs
from benchmarks.speed import FOLDER, onoma, written
from bootstrapping import Model
from bootstrapping.linking import Linker, Matcher, TitleIndex
from bootstrapping.names import mark_names
from bootstrapping.sentences import load_recogniser, render
from bootstrapping.sheets import fill_sheet, read_sheet, write_sheet

Features = dict[str, Callable[[], object]]


def in_the_shell(inputs: Inputs) -> Features:
    names, sought, english, table, text, told = (
        written(name, lines)
        for name, lines in (
            ("names.txt", inputs.names),
            ("sought.txt", inputs.sought),
            ("english.txt", inputs.english),
            ("table.tsv", [inputs.table]),
            ("text.txt", [inputs.text]),
            ("told.txt", [inputs.english_text]),
        )
    )
    return {
        "spell": partial(onoma, "transliterate", "model", names),
        "fill": partial(onoma, "fill", "model", table, "--column", "name", "--out", "filled.tsv"),
        "match": partial(onoma, "match", "model", sought, english),
        "link": partial(onoma, "link", "model", english, sought),
        "mark": partial(onoma, "names", "mark", "model", text),
        "sentences": partial(onoma, "sentences", "reverse", told),
    }


def in_python(inputs: Inputs) -> Features:
    model, reverse = (Model.load(FOLDER / name) for name in ("model", "reverse"))
    recogniser = load_recogniser()

    def fill() -> bytes:
        data = inputs.table.encode()
        sheet = read_sheet(data, "table.tsv", script=model.script, target=model.target_script)
        return write_sheet(sheet, fill_sheet(model, sheet))

    return {
        "spell": lambda: list(model.transliterate_all(inputs.names)),
        "fill": fill,
        "match": lambda: list(Matcher(model, inputs.english).match_all(inputs.sought)),
        "link": lambda: list(Linker(model, TitleIndex.of(inputs.english)).link_all(inputs.sought)),
        "mark": lambda: mark_names(inputs.text, model),
        "sentences": lambda: list(render([inputs.english_text], reverse, recogniser)),
    }
