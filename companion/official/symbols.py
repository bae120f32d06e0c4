"""What things on an official table are called, and their drawings in official/art.svg."""

import re
from collections.abc import Iterable

from companion.language import Phrase, Words, _, pgettext, phrase, pphrase
from companion.rules.official.cards import Card
from companion.rules.official.damage import Rule, Working
from companion.rules.official.editions import (
    ACTIVE_SLOTS,
    TODAY,
    TWO_ON_TWO,
    Edition,
    Slot,
)
from companion.rules.official.energy import Energy
from companion.rules.official.moves import OnceAGame
from companion.rules.official.names import rule_box
from companion.rules.official.pokemon import Condition, Pokemon
from companion.rules.official.state import Side
from companion.web import art
from companion.web.words import type_name

ENERGY_SYMBOLS: dict[Energy, str] = {
    "Grass": "energy-grass",
    "Fire": "energy-fire",
    "Water": "energy-water",
    "Lightning": "energy-lightning",
    "Psychic": "energy-psychic",
    "Fighting": "energy-fighting",
    "Darkness": "energy-darkness",
    "Metal": "energy-metal",
    "Dragon": "energy-dragon",
    "Fairy": "energy-fairy",
    "Colorless": "energy-colorless",
    "Basic Darkness": "energy-darkness",
    "Basic Metal": "energy-metal",
    "Double Colorless": "energy-double",
    "Rainbow": "energy-rainbow",
}
ENERGY_CARDS: dict[Energy, Phrase] = {
    "Grass": phrase("Grass Energy"),
    "Fire": phrase("Fire Energy"),
    "Water": phrase("Water Energy"),
    "Lightning": phrase("Lightning Energy"),
    "Psychic": phrase("Psychic Energy"),
    "Fighting": phrase("Fighting Energy"),
    "Darkness": phrase("Darkness Energy"),
    "Metal": phrase("Metal Energy"),
    "Dragon": phrase("Dragon Energy"),
    "Fairy": phrase("Fairy Energy"),
    "Colorless": phrase("Colorless Energy"),
    "Basic Darkness": phrase("Basic Darkness Energy"),
    "Basic Metal": phrase("Basic Metal Energy"),
    "Double Colorless": phrase("Double Colorless Energy"),
    "Rainbow": phrase("Rainbow Energy"),
}
# On a tile, which has no room for "Energy". The other cards go by their type.
_SHORT_NAMES: dict[Energy, Phrase] = {
    "Basic Darkness": pphrase("Energy", "Basic Darkness"),
    "Basic Metal": pphrase("Energy", "Basic Metal"),
    "Double Colorless": pphrase("Energy", "Double Colorless"),
    "Rainbow": pphrase("Energy", "Rainbow"),
}
_SHORT_NAMES_AS_SPECIAL: dict[Energy, Phrase] = {
    "Darkness": pphrase("Energy", "Special Darkness"),
    "Metal": pphrase("Energy", "Special Metal"),
}
CONDITION_NAMES: dict[Condition, Phrase] = {
    "asleep": phrase("Asleep"),
    "confused": phrase("Confused"),
    "paralyzed": phrase("Paralyzed"),
    "poisoned": phrase("Poisoned"),
    "burned": phrase("Burned"),
}
CONDITION_SYMBOLS: dict[Condition, str] = {
    "asleep": "condition-asleep",
    "confused": "condition-confused",
    "paralyzed": "condition-paralyzed",
    "poisoned": "condition-poisoned",
    "burned": "condition-burned",
}
ONCE_NAMES: dict[OnceAGame, Phrase] = {"gx": phrase("GX attack"), "vstar": phrase("VSTAR Power")}
_STEP_NAMES: dict[Rule, Words] = {
    "darkness": type_name("Darkness"),
    "weakness": phrase("Weakness"),
    "resistance": phrase("Resistance"),
    "metal": type_name("Metal"),
}
# As in "Arceus V-ASTRO", "Mewtwo V UNIONE" and "Kyogre PrimitivoEX".
_TRANSLATED_RULE_BOX = re.compile(r"(?: V[ -](?:ASTRO|UNI\w+)|[ -]?EX)$")


def card_name(card: Card) -> str:
    """Return a card's name, or "Pokémon" for one that has none."""
    return card.shown_name or "Pokémon"


def name_parts(card: Card) -> tuple[str, str]:
    """Split a name into what may be cut short, and the "ex" or "V" that may not."""
    name = card_name(card)
    translated = _TRANSLATED_RULE_BOX.search(name) if rule_box(card.name) else None
    ending = translated[0] if translated else rule_box(name)
    return name.removesuffix(ending), ending


def place_name(side: Side, slot: Slot) -> str:
    """Return a place such as "Bench 2" for a Pokémon with a namesake in play, or else ""."""
    names = {each: pokemon.card.shown_name for each, pokemon in side.in_play.items()}
    if list(names.values()).count(names[slot]) < 2:
        return ""
    if slot not in ACTIVE_SLOTS:
        return _("Bench {number}", number=slot[-1])
    return _("Active {number}", number=slot[-1]) if len(side.actives) > 1 else _("Active")


def place_mark(side: Side, slot: Slot) -> str:
    """Return a place in a letter or two: "A" for Active, or its number along the Bench."""
    if slot not in ACTIVE_SLOTS:
        return slot[-1]
    return pgettext("initial of Active", "A") + (slot[-1] if len(side.actives) > 1 else "")


def target_name(side: Side, slot: Slot) -> str:
    """Return a Pokémon's name, with its place if it has a namesake in play."""
    name, place = card_name(side.in_play[slot].card), place_name(side, slot)
    return f"{name} ({place})" if place else name


def rules_name(edition: Edition) -> str:
    """Return an edition's title, such as "The 1999 rules"."""
    if edition is TWO_ON_TWO:
        return _("The 2-on-2 rules")
    return _("Today’s rules") if edition is TODAY else _("The {year} rules", year=edition.name)


def energies(edition: Edition) -> list[Energy]:
    """Return the Energy cards to offer. Today, plain Darkness and Metal are the basic cards."""
    return [each for each in ENERGY_SYMBOLS if not (edition is TODAY and "Basic" in each)]


def energy_name(energy: Energy, edition: Edition = TODAY) -> Words:
    """Return what an Energy card is called for short in this edition."""
    special = None if edition is TODAY else _SHORT_NAMES_AS_SPECIAL.get(energy)
    return special or _SHORT_NAMES.get(energy) or type_name(energy)


def energy_list(cards: Iterable[Energy]) -> str:
    """Return some Energy cards' short names, such as "Water, Fire"."""
    return ", ".join(str(energy_name(each)) for each in cards)


def working(sum_: Working) -> str:
    """Write out a sum, such as "30 + 10 Darkness, ×2 Weakness = 80"."""
    steps = ", ".join(
        f"{step.sign}{'' if step.sign == '×' else ' '}{step.amount} {_STEP_NAMES[step.rule]}"
        for step in sum_.steps
    )
    return f"{sum_.base} {steps} = {sum_.total}" if steps else str(sum_.base)


def creature(card: Card) -> int:
    """Pick the creature that stands for a card. With no name, its HP tells it apart."""
    return art.number_of(card.shown_name or str(card.hp))


def is_low(pokemon: Pokemon) -> bool:
    """Say whether a Pokémon is down to a third of its HP."""
    return pokemon.hp_left * 3 <= pokemon.hp


def mood(pokemon: Pokemon) -> str:
    """Return the face that a Pokémon's creature makes."""
    if "asleep" in pokemon.conditions:
        return "asleep"
    return "hurt" if is_low(pokemon) else "awake"
