"""The option that every command shares."""

import os
from pathlib import Path

import click
import platformdirs

_KEY = "companion.data_dir"


def _remember(context: click.Context, _option: click.Parameter, value: Path | None) -> None:
    if value is not None:
        context.meta[_KEY] = value


# `meta` is shared down the chain of commands, so the option works before or after any of them.
data_dir_option = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    callback=_remember,
    expose_value=False,
    help="The folder for games, decks and cards. COMPANION_DATA_DIR sets it too.",
)


def chosen_data_dir() -> Path | None:
    """The folder that --data-dir or the environment names."""
    chosen = click.get_current_context().meta.get(_KEY) or os.environ.get("COMPANION_DATA_DIR")
    return Path(chosen).expanduser().absolute() if chosen else None


def data_dir() -> Path:
    """The data folder of the running command. It may not exist yet."""
    default = platformdirs.user_data_path("d20-companion", appauthor=False)
    return chosen_data_dir() or default.absolute()
