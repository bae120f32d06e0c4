"""`companion backup` and `companion restore`, which also work while a server is running.

They import the backups feature only when they run, so the other commands start without Flask.
"""

import os
import sys
import time
from contextlib import closing
from pathlib import Path

import click

from companion.commands.shared import data_dir, data_dir_option
from companion.db import files
from companion.db.database import Database
from companion.db.errors import DamagedDatabase, StorageError, explained
from companion.server import data_folder
from companion.server.data_folder import AlreadyRunning, claim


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
    back_up_to(data_dir(), target)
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
    kept = restore_from(data_dir(), file)
    click.echo(f"Restored {file}")
    if kept:
        click.echo(f"What it replaced is kept in {kept}")


def back_up_to(folder: Path, target: Path) -> None:
    """Write a backup with the decks' pictures. The file appears only once it is whole."""
    from companion.backups import backup_files

    data_folder.sweep(target.parent)
    with explained(), files.draft_of(target) as draft:
        files.back_up(folder, draft)
        backup_files.pack_pictures(draft, folder)


def restore_from(folder: Path, backup: Path) -> Path | None:
    """Replace everything with a backup. Return the file that keeps what was replaced."""
    from companion.backups import backup_files

    live = folder / files.FILE_NAME
    with backup_files.opened(backup) as source:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        moved = _move_aside(folder, backup_files.BEFORE_RESTORE) if _is_damaged(folder) else None
        keep_in = folder if live.exists() else None
        with closing(files.connect(live)) as db:
            return backup_files.overwrite(db, source, keep_in) or moved


def _add_from(file: Path, same_people: bool) -> None:
    from companion.backups import adding, backup_files

    with (
        backup_files.opened(file) as held,
        closing(Database(data_dir(), is_beside_a_server=True)) as database,
    ):
        namesakes = [each.there for each in adding.preview(database, held).namesakes]
        added = adding.add(
            database, held, {it.id: same_people or _is_same(it.name) for it in namesakes}
        )
    if not added.is_a_change:
        click.echo("Nothing was added." if added.news else "Nothing was missing.")
    for heading, lines in added.news.items():
        click.echo("\n  ".join([f"{heading}:", *lines]))


def _is_same(name: str) -> bool:
    """Ask whether two namesakes are one person.

    With nobody to ask they stay apart, since two can be merged later and one cannot be split.
    """
    if sys.stdin.isatty():
        return click.confirm(f"Is the backup’s {name} the {name} who is here?", default=None)
    click.echo(
        f"The backup’s {name} is added as someone else. If they are the {name} who is here, merge "
        "them under People, and use --same-people next time."
    )
    return False


def _is_damaged(folder: Path) -> bool:
    """Check the folder's database, if it has one. Raises NotOurs."""
    if not (folder / files.FILE_NAME).exists():
        return False
    try:
        with explained(), closing(files.connect_live(folder)) as db:
            files.check(db)
    except DamagedDatabase:
        return True
    return False


def _move_aside(folder: Path, reason: str) -> Path:
    """Move the database, unless a server is running, which would follow the moved files."""
    try:
        with claim(folder):
            return files.move_aside(folder, reason)
    except AlreadyRunning:
        raise StorageError(
            "The database is damaged, so stop the companion first. Nothing was changed."
        ) from None
