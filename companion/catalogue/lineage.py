"""What a card evolves from and into, where the catalogue is silent or wrong.

These look at one printing alone, so that they hold for an older catalogue and for decks that
were saved long ago too.
"""

import re

from companion.catalogue.languages import english_id
from companion.catalogue.printing import Printing
from companion.rules.official.names import name_key, rule_box, without_marks

_GROWN_UP = {
    "Azurill": ("Marill",),
    "Bonsly": ("Sudowoodo",),
    "Budew": ("Roselia",),
    "Chingling": ("Chimecho",),
    "Cleffa": ("Clefairy",),
    "Elekid": ("Electabuzz",),
    "Happiny": ("Chansey",),
    "Igglybuff": ("Jigglypuff",),
    "Magby": ("Magmar",),
    "Mantyke": ("Mantine",),
    "Mime Jr.": ("Mr. Mime",),
    "Munchlax": ("Snorlax",),
    "Pichu": ("Pikachu",),
    "Smoochum": ("Jynx",),
    "Tyrogue": ("Hitmonlee", "Hitmonchan", "Hitmontop"),
    "Wynaut": ("Wobbuffet",),
}
_GROWN_UP_BY_KEY = {name_key(baby): names for baby, names in _GROWN_UP.items()}
# Until 2009 these species were Baby Pokémon or had the Power "Baby Evolution", but for one Budew.
# Later ones do not evolve.
_SETS_WITH_BABIES = re.compile(r"(?!dp7-33$)(?:basep|cel25cc|dpp|(?:neo|ecard|ex|dp|pl|pop)\d+)-")

_TRUE_STAGES = {
    "miscp-001": "Basic",
    "smp-SM189": "Stage2",
    "smp-SM236": "Stage1",
    "smp-SM239": "Stage2",
    "swshp-SWSH135": "LEVEL-UP",
}
# Each reaches the Bench by its own rule. None is a Basic, and none lies on another Pokémon.
_PUT_DOWN_WHOLE = ("RESTORED", "V-UNION")

# The species of which some printing has lost what it evolves from.
_PARENTS = {
    "Aerodactyl": "Mysterious Fossil",
    "Aggron": "Lairon",
    "Alolan Dugtrio": "Alolan Diglett",
    "Alolan Exeggutor": "Exeggcute",
    "Alolan Sandslash": "Alolan Sandshrew",
    "Arbok": "Ekans",
    "Blastoise": "Wartortle",
    "Blaziken": "Combusken",
    "Braixen": "Fennekin",
    "Cacturne": "Cacnea",
    "Camerupt": "Numel",
    "Carracosta": "Tirtouga",
    "Charizard": "Charmeleon",
    "Claydol": "Baltoy",
    "Combusken": "Torchic",
    "Cradily": "Lileep",
    "Crawdaunt": "Corphish",
    "Dewott": "Oshawott",
    "Donphan": "Phanpy",
    "Floatzel": "Buizel",
    "Forretress": "Pineco",
    "Gardevoir": "Kirlia",
    "Glaceon": "Eevee",
    "Gloom": "Oddish",
    "Gyarados": "Magikarp",
    "Houndoom": "Houndour",
    "Ivysaur": "Bulbasaur",
    "Kabuto": "Mysterious Fossil",
    "Klang": "Klink",
    "Lairon": "Aron",
    "Lanturn": "Chinchou",
    "Leafeon": "Eevee",
    "Magneton": "Magnemite",
    "Manectric": "Electrike",
    "Melmetal": "Meltan",
    "Mightyena": "Poochyena",
    "Mismagius": "Misdreavus",
    "Omanyte": "Mysterious Fossil",
    "Persian": "Meowth",
    "Pignite": "Tepig",
    "Raichu": "Pikachu",
    "Rhydon": "Rhyhorn",
    "Sceptile": "Grovyle",
    "Sealeo": "Spheal",
    "Servine": "Snivy",
    "Sharpedo": "Carvanha",
    "Swampert": "Marshtomp",
    "Typhlosion": "Quilava",
    "Venusaur": "Ivysaur",
    "Walrein": "Sealeo",
    "Wartortle": "Squirtle",
}
_OWNER = re.compile(r".+?['’]s ")
_SHADE = re.compile(r"(?:Dark|Light) ")


def stage(card: Printing) -> str | None:
    """Return a card's stage in the catalogue's words, or None where nobody knows."""
    if card.stage == "Basic" and card.evolves_from and card.evolves_from not in _GROWN_UP:
        return None  # the catalogue calls a few evolved cards Basic
    return _TRUE_STAGES.get(english_id(card.id or ""), card.stage)


def is_evolution(card: Printing) -> bool:
    """Say whether a card goes on top of another Pokémon."""
    if known := stage(card):
        return known not in ("Baby", "Basic", *_PUT_DOWN_WHOLE)
    return bool(card.evolves_from)


def is_basic(card: Printing) -> bool:
    """Say whether a game can begin with a card. Half of a LEGEND cannot be played alone."""
    is_put_down_whole = card.stage in _PUT_DOWN_WHOLE or card.rules_name.endswith(" LEGEND")
    return not (is_evolution(card) or is_put_down_whole)


def parent(card: Printing) -> str | None:
    """Return the whole name that a card evolves from, or None if it has none or that is lost."""
    if not is_evolution(card):
        return None
    if stage(card) == "LEVEL-UP":
        return card.rules_name.removesuffix(" LV.X")
    if stage(card) == "MEGA" and not (card.evolves_from or "").endswith("EX"):
        return card.rules_name.removeprefix("M ")
    given = card.evolves_from or _PARENTS.get(_species(card.rules_name))
    if not given:
        return None
    if given == "Nidoran?":
        return "Nidoran♀" if card.rules_name.startswith("Nidorina") else "Nidoran♂"
    # A Dark or Light Stage 1 grows from the plain Basic, but an owner's line is theirs throughout.
    prefix = _OWNER.match(card.rules_name) or (
        card.stage == "Stage2" and _SHADE.match(card.rules_name)
    )
    if prefix and not prefix.re.match(given):
        return prefix[0] + given
    # A few are said to evolve from an ex. They take the plain card, and at most the ex as well.
    return given if prefix else given.removesuffix(" ex")


def grown_up(name: str, card_id: str | None = None) -> tuple[str, ...]:
    """Return what a Baby may become. With no catalogue id, any card of a Baby's species is one."""
    if card_id and not _SETS_WITH_BABIES.match(english_id(card_id)):
        return ()
    return _GROWN_UP_BY_KEY.get(name_key(without_marks(name)), ())


def kin(card: Printing) -> tuple[str, ...]:
    """Return what a card evolves from, or else what it may become as a Baby."""
    return (name,) if (name := parent(card)) else grown_up(card.rules_name, card.id)


def _species(name: str) -> str:
    return _SHADE.sub("", _OWNER.sub("", name.removesuffix(rule_box(name))))
