"""What a saved deck offers in an official game."""

from msgspec import UNSET
from msgspec.structs import replace

from companion.cards import decklist, fossils
from companion.cards.conversion import to_official
from companion.cards.deck import Contents
from companion.cards.printing import Printing
from companion.rules.core import MAX_CARD_NAME
from companion.rules.official.editions import DECK_SIZE
from companion.rules.official.settings import Player


def with_deck(player: Player, deck: Contents) -> Player:
    """Give a player its Pokémon, its fossils and dolls, and the lines that are not settled yet."""
    trainers = (fossil for each in deck.set_aside for fossil in fossils.called(each.name))
    printings = [*(entry.printing for entry in deck.cards), *map(Printing.from_fossil, trainers)]
    cards = tuple(map(to_official, dict.fromkeys(printings)))
    named = (decklist.card_line(each.line[: decklist.MAX_LINE]).card for each in deck.open_lines)
    lines = tuple(dict.fromkeys(each[:MAX_CARD_NAME] for each in named if each))
    return replace(player, deck=cards[:DECK_SIZE], open_lines=lines[:DECK_SIZE] or UNSET)
