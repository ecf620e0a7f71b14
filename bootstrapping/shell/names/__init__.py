"""`onoma names`. Each command imports the engine only when it runs."""

import typer

from bootstrapping.shell.names.finding import rank
from bootstrapping.shell.names.marking import mark
from bootstrapping.shell.names.tasks import evaluate, tag, train, type_mentions
from bootstrapping.shell.names.vectors import vectors

app = typer.Typer(help="Find, type and tag names in running text.", no_args_is_help=True)
for command in (rank, mark, vectors, train, tag):
    app.command()(command)
app.command("type")(type_mentions)
app.command()(evaluate)
