"""The `onoma` command. Django and Celery load late, so that the engine's commands start fast."""

from pathlib import Path
from typing import Annotated

import typer

from bootstrapping.shell import app, run

DataFolder = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR",
        help="Folder for the database. Default: ONOMA_DATA, or your user data folder.",
    ),
]


@app.command()
def serve(
    host: Annotated[
        str, typer.Option(help="Address to listen on; 0.0.0.0 lets in phones on your network.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="Port; 0 takes a free one.")] = 8000,
    data: DataFolder = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address people use, behind a proxy.")
    ] = None,
    processes: Annotated[
        int, typer.Option(min=1, max=32, help="Web processes. Each can use one core.")
    ] = 2,
    worker: Annotated[bool, typer.Option(help="Start a worker beside the site.")] = True,
) -> None:
    """Start the site and a worker."""
    from annotator.server import site

    site.serve(host, port, data, public_url, processes=processes, with_worker=worker)


@app.command("worker")
def work(data: DataFolder = None) -> None:
    """Start one more worker."""
    from annotator.server import worker

    worker.work(data)


@app.command()
def backup(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A .zip to write, or a folder for a dated one.")
    ],
    data: DataFolder = None,
) -> None:
    """Save the whole site in one file."""
    from annotator.server import admin_commands

    admin_commands.backup(file, data)


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file from `onoma backup`.")],
    data: DataFolder = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace a database that is in use.")
    ] = False,
) -> None:
    """Fill the database from a backup."""
    from annotator.server import admin_commands

    admin_commands.restore(file, data, replace=replace)


@app.command()
def password(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The account's user name.")],
    data: DataFolder = None,
) -> None:
    """Set an account's password, typed twice or read from standard input."""
    from annotator.server import admin_commands

    admin_commands.password(name, data)


def main() -> None:
    run(app)
