"""The `companion` command."""

import click

from companion.commands.cards import cards
from companion.commands.decks import decks
from companion.commands.options import data_dir_option
from companion.commands.replay import replay


@click.group()
@data_dir_option
def main() -> None:
    """A referee for Pokémon played with real cards."""


main.add_command(cards)
main.add_command(decks)
main.add_command(replay)
