"""What the commands share: the --data-dir option, suggesting a command, and printing cards."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

import click
import platformdirs

from companion.catalogue.languages import ENGLISH, english_id
from companion.catalogue.printing import Printing

_KEY = "companion.data_dir"


# The data folder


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
    """Return the folder that --data-dir or the environment names, if either does."""
    chosen = click.get_current_context().meta.get(_KEY) or os.environ.get("COMPANION_DATA_DIR")
    return Path(chosen).expanduser().absolute() if chosen else None


def data_dir() -> Path:
    """Return the data folder of the running command. It may not exist yet."""
    default = platformdirs.user_data_path("d20-companion", appauthor=False)
    return chosen_data_dir() or default.absolute()


# Commands to suggest, written so that they can be pasted into this terminal


def program() -> str:
    """Return what to type to run this program.

    The README's install leaves `companion` off the PATH, and `uv run` adds it only for us.
    """
    beside_python = shutil.which("companion", path=Path(sys.executable).parent)
    on_path = None if "UV" in os.environ else shutil.which("companion")
    if not beside_python:
        return _joined(sys.executable, "-m", "companion")
    if on_path and Path(on_path).samefile(beside_python):
        return "companion"
    return _joined(beside_python)


def suggestion(words: str) -> str:
    """Return a whole command line, which names the data folder if this one did."""
    folder = chosen_data_dir()
    return f"{program()} {words}" + (f" --data-dir {_joined(str(folder))}" if folder else "")


def _joined(*words: str) -> str:
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


# Printing


def say(text: str) -> None:
    """Print a line, even where the output's encoding has no ♀ or δ."""
    encoding = sys.stdout.encoding or "utf-8"
    click.echo(text.encode(encoding, "replace").decode(encoding))


def identify(card: Printing) -> dict[str, Any]:
    """Return the JSON that says which card it is: TCGdex's id, and any language but English."""
    known = {"id": card.id and english_id(card.id), "name": card.name}
    return known if card.language == ENGLISH else known | {"language": card.language}


def describe(card: Printing) -> str:
    """Return a card as one line."""
    attacks = ", ".join(f"{each.name} {each.damage}".strip() for each in card.attacks or ())
    place = f"{card.set_name} {card.number}".strip() or "typed by hand"
    place += "" if card.language == ENGLISH else f" {card.language.upper()}"
    return f"{card.name} ({place}): {card.hp} HP; {attacks or 'no attack listed'}"
