"""`companion backup` and `companion restore`."""

import os
import time
from contextlib import closing
from pathlib import Path

import click

from companion.commands.options import data_dir, data_dir_option
from companion.store import backups
from companion.store.database import Database


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@data_dir_option
def backup(file: Path | None) -> None:
    """Copy all games, players and decks to a new FILE, or into a folder."""
    target = file or Path()
    if target.is_dir():
        target /= time.strftime(backups.FILE_NAME)
    if target.exists():
        raise click.ClickException(f"{target} exists already. Choose another name.")
    if not os.access(target.parent, os.W_OK):
        raise click.ClickException(
            f"The folder {target.parent} is missing, or cannot be written to."
        )
    backups.back_up(data_dir(), target)
    click.echo(f"Saved {target}")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--add", is_flag=True, help="Replace nothing, and add only what is missing here.")
@data_dir_option
def restore(file: Path, add: bool = False) -> None:
    """Replace all games, players and decks with those in a backup, or add from it."""
    if add:
        _add_from(file)
        return
    kept = backups.restore(data_dir(), file)
    click.echo(f"Restored {file}")
    if kept:
        click.echo(f"What it replaced is kept in {kept}")


def _add_from(file: Path) -> None:
    from companion.games import Games  # the other commands start without these
    from companion.household.restores import Restores

    with closing(Database(data_dir(), is_beside_a_server=True)) as database:
        click.echo(Restores(Games(database)).add_from(file).told())
