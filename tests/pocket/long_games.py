"""Finished games whose names leave a QR code little room."""

import hashlib

from tests.d20_records import identify, record

PLAYERS = ("Wolfgang Amadeus Moz", "Grandmother Philippa")
# The forty longest names of English cards
LONG_NAMES = """Moltres & Zapdos & Articuno GX, Togepi & Cleffa & Igglybuff GX,
Mega Lopunny & Jigglypuff GX, Rowlet & Alolan Exeggutor GX, Mega Sableye & Tyranitar GX,
Arceus & Dialga & Palkia GX, Cornerstone Mask Ogerpon ex, Team Rocket's Kangaskhan ex,
Hearthflame Mask Ogerpon ex, Wellspring Mask Ogerpon ex, Darkrai & Cresselia LEGEND,
Special Delivery Charizard, Single Strike Urshifu VMAX, Pikachu with Grey Felt Hat,
Origin Forme Dialga VSTAR, Shadow Rider Calyrex VMAX, Raichu & Alolan Raichu GX,
Rapid Strike Urshifu VMAX, Origin Forme Palkia VSTAR, Team Rocket's Nidoking ex,
Galarian Darmanitan VMAX, Rayquaza & Deoxys LEGEND, Hearthflame Mask Ogerpon,
Special Delivery Pikachu, Radiant Hisuian Sneasler, Team Rocket's Tarountula,
Cornerstone Mask Ogerpon, Castform Snow-cloud Form, Hisuian Typhlosion VSTAR,
Team Rocket's Persian ex, Team Rocket's Moltres ex, Trevenant & Dusknoir GX,
Hisuian Decidueye VSTAR, Single Strike Urshifu V, Reshiram & Charizard GX,
Pheromosa & Buzzwole GX, Team Rocket's Crobat ex, Team Rocket's Wobbuffet,
Special Delivery Bidoof, Team Rocket's Nidoqueen""".replace("\n", " ").split(", ")
# As long as a name may be, and nothing for compression to find
WORST_NAMES = [hashlib.sha1(bytes([number])).hexdigest() for number in range(120)]


def killshots(cards, players=PLAYERS):
    """Every roll knocks out the next of these cards, until only the last one is left."""
    moves = []
    for number, name in enumerate(cards[:-1]):
        moves += [identify(1 - number % 2, 60, 30, name=name), 20]
    return record(*moves, sizes=(len(cards) // 2,) * 2, names=players)
