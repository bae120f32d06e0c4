"""`companion cards`."""

import json
import sys
from typing import Any

import click

from companion.cards import hosts
from companion.cards.catalogue import Catalogue
from companion.cards.errors import DownloadFailed
from companion.cards.printing import Printing
from companion.commands.options import data_dir, data_dir_option
from companion.commands.printout import describe, say

_STEPS = 100


@click.group()
@data_dir_option
def cards() -> None:
    """Download and search the card catalogue."""


@cards.command()
@click.option(
    "--source",
    metavar="URL",
    default=hosts.card_source,
    help=f"A TCGdex API. COMPANION_CARD_SOURCE sets it too. [default: {hosts.DEFAULT_SOURCE}]",
)
@data_dir_option
def update(source: str) -> None:
    """Download all physical English cards."""
    from companion.cards.download import download

    try:
        with click.progressbar(length=_STEPS, label="Getting the cards", file=sys.stderr) as bar:
            count = download(
                data_dir(), source, lambda done: bar.update(round(done * _STEPS) - bar.pos)
            )
    except DownloadFailed as error:
        raise click.ClickException(f"{error} Nothing was changed.") from error
    say(f"The catalogue now holds {count:,} Pokémon.")


@cards.command()
@click.argument("text", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
@click.option("--limit", type=click.IntRange(min=1), default=200, show_default=True)
@data_dir_option
def search(text: tuple[str, ...], as_json: bool, limit: int) -> None:
    """Find Pokémon by name, by printed number or by both."""
    found = Catalogue(data_dir()).search(" ".join(text), limit=limit)
    if as_json:
        say(json.dumps([_summary(printing) for printing in found.cards]))
        return
    for printing in found.cards:
        say(describe(printing))
    if not found.total:
        say("No card matches.")
    elif found.total > limit:
        say(f"These are the first {limit} of {found.total:,}. --limit shows more.")


def _summary(printing: Printing) -> dict[str, Any]:
    card = printing.to_card()
    return {
        "id": printing.id,
        "name": printing.name,
        "hp": card.hp,
        "kind": card.kind or "none",
        "small": card.small.points if card.small else 0,
        "big": card.big.points if card.big else 0,
    }
