import json
from dataclasses import asdict
from typing import Annotated

import typer

import bootstrapping
from bootstrapping.shell.choosing import Columns, Encodings, Headers, Options, Separators, Sheets
from bootstrapping.shell.console import ModelFile, PairFile, progress_bar, tell, write
from bootstrapping.shell.inputs import read_pair_file


def evaluate(
    model: ModelFile,
    pairs: PairFile,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    errors: Annotated[
        bool,
        typer.Option("--errors", help="List the errors, split by cause and by a third column."),
    ] = False,
    column: Columns = None,
    sheet: Sheets = None,
    header: Headers = None,
    separator: Separators = None,
    encoding: Encodings = None,
) -> None:
    """Score a model. A name is right if any spelling listed for it matches, but for case.

    Accents and apostrophes are ignored too. Spaces and hyphens count.
    """
    from bootstrapping.evaluation.error_analysis import analyse
    from bootstrapping.evaluation.metrics import outcomes, summarise

    loaded = bootstrapping.Model.load(model)
    (scripts,) = loaded.direction.turned([(loaded.script, loaded.target_script)])
    options = Options(column, sheet, header, separator, encoding)
    rows = [row for row in read_pair_file(pairs, options, *scripts) if row.is_trusted]
    with progress_bar() as show:
        show(f"Scoring {len(rows):,} pairs", None)
        scored = [(row.native, row.english) for row in rows]
        results = outcomes(loaded, scored)
        named = zip(loaded.direction.turned(scored), rows, strict=True)
        groups = {name: row.group or row.type for (name, _), row in reversed(list(named))}
        analysis = analyse(loaded, results, groups) if errors else None
    key = loaded.key
    if trained := sum(key(result.name) in loaded.memory.given for result in results):
        tell(f"{pairs}: the model was trained on {trained:,} of these names, which flatters it.")

    figures = asdict(summarise(results))
    if as_json:
        write([json.dumps(figures | (asdict(analysis) if analysis else {})), "\n"])
        return
    write(f"{name}\t{round(value, 4)}\n" for name, value in figures.items())
    if analysis:
        write(["\nsplit\twords\ttop1\ttop5\n"])
        write(f"{n}\t{s.words}\t{s.top1:.4f}\t{s.top5:.4f}\n" for n, s in analysis.splits.items())
        write(["\nname\texpected\tanswer\trank\tin dictionary\tamong candidates\tgroup\n"])
        write(
            f"{e.name}\t{', '.join(e.expected)}\t{e.answer}\t{e.rank or ''}\t"
            f"{'yes' if e.in_dictionary else 'no'}\t{'yes' if e.among_candidates else 'no'}\t"
            f"{e.group}\n"
            for e in analysis.errors
        )
