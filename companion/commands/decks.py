"""`companion decks`."""

import json
from pathlib import Path
from typing import Any

import click

from companion.cards import decklist
from companion.cards.catalogue import Catalogue
from companion.commands.options import data_dir, data_dir_option
from companion.commands.printout import describe, say


@click.group()
@data_dir_option
def decks() -> None:
    """Work with deck lists."""


@decks.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print a JSON object.")
@data_dir_option
def check(file: Path, as_json: bool) -> None:
    """Show which cards a deck list holds, and which lines are not understood."""
    try:
        with file.open("rb") as stream:
            deck = decklist.read(stream.read(decklist.MAX_BYTES + 1), Catalogue(data_dir()))
    except OSError as error:
        raise click.ClickException(f"Cannot read {file}: {error.strerror}.") from error
    say(json.dumps(_summary(deck)) if as_json else _report(deck))


def _summary(deck: decklist.DeckList) -> dict[str, Any]:
    summary: dict[str, Any] = {
        "cards": [
            {"id": entry.printing.id, "name": entry.printing.name, "count": entry.count}
            for entry in deck.best_guess()
        ],
        "skipped": [each.line for each in deck.set_aside],
        "unknown": [each.line for each in deck.unknown],
    }
    if deck.ambiguous:
        summary["ambiguous"] = [
            {"line": each.line, "candidates": [card.id for card in each.candidates]}
            for each in deck.ambiguous
        ]
    if deck.title:
        summary["title"] = deck.title
    return summary


def _report(deck: decklist.DeckList) -> str:
    cards = deck.best_guess()
    sections = {
        "Title": [deck.title] if deck.title else [],
        f"Pokémon ({sum(entry.count for entry in cards)})": [
            f"{entry.count} {describe(entry.printing)}" for entry in cards
        ],
        "Guessed (add the number on the card, such as 58/102)": [
            f"{each.line}: the likeliest of {len(each.candidates)}" for each in deck.ambiguous
        ],
        f"Trainers and Energy, set aside ({sum(each.count for each in deck.set_aside)})": [
            f"{each.count} {each.name}" for each in deck.set_aside
        ],
        "Not understood": [f"{each.line}: {each.reason}" for each in deck.unknown],
    }
    parts = ["\n  ".join([heading, *lines]) for heading, lines in sections.items() if lines]
    return "\n\n".join(parts) or "The list is empty."
