from enum import StrEnum
from typing import Annotated

import typer

from bootstrapping.shell.choosing import Columns, Encodings, Headers, Options, Separators, Sheets
from bootstrapping.shell.console import PairFile, write
from bootstrapping.shell.inputs import blaming, read_pair_file


class DialectName(StrEnum):
    mandarin = "mandarin"
    cantonese = "cantonese"


def ambiguity(
    pairs: PairFile,
    dialect: Annotated[
        DialectName | None, typer.Option(help="Without it, the one that fits the pairs.")
    ] = None,
    column: Columns = None,
    sheet: Sheets = None,
    header: Headers = None,
    separator: Separators = None,
    encoding: Encodings = None,
) -> None:
    """Report how many Chinese characters, sounds and tones stand for each English segment."""
    from bootstrapping.ambiguity import MANY, ambiguity

    rows = read_pair_file(pairs, Options(column, sheet, header, separator, encoding))
    trusted = [(row.native, row.english) for row in rows if row.is_trusted]
    with blaming(pairs):
        report = ambiguity(trusted, dialect.value if dialect else None)
    tables = report.characters, report.sounds, report.sounds_and_tones
    examples = (next(iter(table.renderings.items())) for table in tables)
    lines = [
        ("dialect", report.dialect),
        ("name pairs", report.name_pairs),
        ("English segments", report.segments),
        ("distinct segments", len(report.characters.renderings)),
        (),
        ("renderings", "characters", "sounds", "sounds and tones"),
        *(
            (f"{n} or more" if n == MANY else n, *(f"{table.shares[n]:.1%}" for table in tables))
            for n in report.characters.shares
        ),
        ("distinct pairs", *(table.pairs for table in tables)),
        ("most ambiguous", *(f"{segment}: {' '.join(forms)}" for segment, forms in examples)),
    ]
    write("\t".join(map(str, line)) + "\n" for line in lines)
