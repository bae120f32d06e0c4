"""Cards as lines in a terminal."""

import sys

import click

from companion.catalogue.printing import Printing


def say(text: str) -> None:
    """Print a line, even where the output's encoding has no ♀ or δ."""
    encoding = sys.stdout.encoding or "utf-8"
    click.echo(text.encode(encoding, "replace").decode(encoding))


def describe(card: Printing) -> str:
    attacks = ", ".join(f"{each.name} {each.damage}".strip() for each in card.attacks or ())
    place = f"{card.set_name} {card.number}".strip() or "typed by hand"
    return f"{card.name} ({place}): {card.hp} HP; {attacks or 'no attack listed'}"
