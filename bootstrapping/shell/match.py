from pathlib import Path
from typing import Annotated

import typer

import bootstrapping
from bootstrapping.errors import InputError
from bootstrapping.runtime.atomic_write import replacing
from bootstrapping.shell.answering import BREAKS
from bootstrapping.shell.choosing import Columns, Encodings, Headers, Options, Separators, Sheets
from bootstrapping.shell.console import ModelFile, progress_bar, tell, write
from bootstrapping.shell.inputs import blaming, read_input
from bootstrapping.shell.outputs import check_outputs


def match(
    model: ModelFile,
    left: Annotated[
        Path, typer.Argument(metavar="LEFT", help="Native names: a list, a table, or - for input.")
    ],
    right: Annotated[
        Path, typer.Argument(metavar="RIGHT", help="English names. Aliases follow after “ / ”.")
    ],
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Instead, write both tables' columns side by side."),
    ] = None,
    column: Columns = None,
    sheet: Sheets = None,
    header: Headers = None,
    separator: Separators = None,
    encoding: Encodings = None,
) -> None:
    """Print name⇥match⇥probability for each name of LEFT.

    Options are about LEFT, unless their value begins with “right:”, as in --column right:alias=C.
    """
    from bootstrapping.files.contents import MATCHED, SOUGHT
    from bootstrapping.files.layout import lay_out
    from bootstrapping.files.named_rows import english_rows, native_rows
    from bootstrapping.linking import Matcher
    from bootstrapping.sheets.joining import Joint, write_joined
    from bootstrapping.sheets.writing import ending_of

    if str(left) == str(right) == "-":
        raise InputError("Only one of the two lists can come from standard input.")
    if out:
        check_outputs([out], [model, left, right])
        ending_of(str(out))
    loaded = bootstrapping.Model.load(model)
    loaded.require_english("Matching")
    options = Options(column, sheet, header, separator, encoding, ["right"])
    with progress_bar() as show:
        show("Reading", None)
        with options.about("right", MATCHED.roles) as choices:
            listed = lay_out(*read_input(right), MATCHED, choices)
            english = list(english_rows(listed))
        with options.about() as choices:
            sought = lay_out(*read_input(left), SOUGHT.written(loaded.script), choices)
            names = native_rows(sought)
        show(f"Indexing {right}", None)
        with blaming(right):
            matcher = Matcher(loaded, (some for _, some in english))
        joints = {}
        results = matcher.match_all(names.values(), 1, lambda n: show("Matching", n / len(names)))
        for number, found in zip(names, results, strict=True):
            rows = [english[at] for at in found.match.rows] if found.match else []
            probability = found.candidates[0].probability if found.candidates else 0.0
            # An alias stands for the first name of its row.
            name = rows[0][1][0] if rows else ""
            joints[number] = Joint(name, probability, sorted(row for row, _ in rows))
    if out:
        data = write_joined(sought, listed, joints, out.name)
        with replacing(out) as file:
            file.write(data)
    else:
        write(
            f"{name.translate(BREAKS)}\t{joint.name.translate(BREAKS)}\t{joint.probability:.4f}\n"
            for name, joint in zip(names.values(), joints.values(), strict=True)
        )
    for file_name, layout in ((left, sought), (right, listed)):
        for note in layout.notes():
            tell(f"{file_name}: {note}")
    tell(f"Matched {sum(bool(joint.rows) for joint in joints.values()):,} of {len(names):,} names.")
