"""`companion replay`."""

import json
from pathlib import Path
from typing import Any

import click

from companion.commands.options import data_dir_option
from companion.rules import records


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@data_dir_option
def replay(files: tuple[Path, ...]) -> None:
    """Play game records, and print one JSON line for each."""
    failed = False
    for file in files:
        outcome = _outcome(file)
        failed = failed or "error" in outcome
        click.echo(json.dumps(outcome))
    if failed:
        raise SystemExit(1)


def _outcome(file: Path) -> dict[str, Any]:
    try:
        with file.open("rb") as stream:
            return records.summarise(stream.read(records.MAX_RECORD_BYTES + 1))
    except OSError as error:
        return {"error": f"Cannot read {file}: {error.strerror}.", "move": None}
    except records.BadRecord as error:
        return {"error": str(error), "move": error.move}
