"""`companion backup` and `companion restore`."""

import os
import sys
import time
from contextlib import closing
from pathlib import Path

import click

from companion.commands.options import data_dir, data_dir_option
from companion.store import backups, files, restoring
from companion.store.database import Database


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@data_dir_option
def backup(file: Path | None) -> None:
    """Copy all games, players and decks to a new FILE, or into a folder."""
    target = file or Path()
    if target.is_dir():
        target /= time.strftime(files.BACKUP_NAME)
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
@click.option(
    "--add", is_flag=True, help="Add the backup to what is here, in place of replacing it."
)
@click.option(
    "--same-people",
    is_flag=True,
    help="With --add: do not ask whether people of one name are the same. They are.",
)
@data_dir_option
def restore(file: Path, add: bool, same_people: bool) -> None:
    """Replace all games, players and decks with those in a backup, or add from it."""
    if add:
        _add_from(file, same_people)
        return
    kept = backups.restore(data_dir(), file)
    click.echo(f"Restored {file}")
    if kept:
        click.echo(f"What it replaced is kept in {kept}")


def _add_from(file: Path, same_people: bool) -> None:
    from companion.games import Games  # the other commands start without these
    from companion.household.adding.service import Adding

    with (
        restoring.opened(file) as held,
        closing(Database(data_dir(), is_beside_a_server=True)) as database,
    ):
        adding = Adding(Games(database))
        namesakes = [each.there for each in adding.preview(held).namesakes]
        added = adding.add(held, {it.id: same_people or _is_same(it.name) for it in namesakes})
    if not added.is_a_change:
        click.echo("Nothing was added." if added.news else "Nothing was missing.")
    for heading, lines in added.news.items():
        click.echo("\n  ".join([f"{heading}:", *lines]))


def _is_same(name: str) -> bool:
    """With nobody to ask they stay apart, since two can be merged later and one cannot be split."""
    if sys.stdin.isatty():
        return click.confirm(f"Is the backup’s {name} the {name} who is here?", default=None)
    click.echo(
        f"The backup’s {name} is added as someone else. If they are the {name} who is here, merge "
        "them under People, and use --same-people next time."
    )
    return False
