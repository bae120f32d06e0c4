"""Special cards that the catalogue does not mark reliably: mighty Pokémon and ACE SPECs."""

import re

from companion.catalogue.spelling import key, words
from companion.rules.official.names import MOST_HP_OF_A_LETTER

# The Legendary and Mythical species, as PokeAPI (pokeapi.co, BSD-3-Clause) flags them.
_SPECIES = """
    arceus articuno azelf calyrex celebi chi-yu chien-pao cobalion cosmoem cosmog cresselia
    darkrai deoxys dialga diancie enamorus entei eternatus fezandipiti genesect giratina
    glastrier groudon heatran ho-oh hoopa jirachi keldeo koraidon kubfu kyogre kyurem landorus
    latias latios lugia lunala magearna manaphy marshadow melmetal meloetta meltan mesprit mew
    mewtwo miraidon moltres munkidori necrozma ogerpon okidogi palkia pecharunt phione raikou
    rayquaza regice regidrago regieleki regigigas regirock registeel reshiram shaymin silvally
    solgaleo spectrier suicune tapu-bulu tapu-fini tapu-koko tapu-lele terapagos terrakion
    thundurus ting-lu tornadus type-null urshifu uxie victini virizion volcanion wo-chien
    xerneas yveltal zacian zamazenta zapdos zarude zekrom zeraora zygarde
"""
_SPECIES_IN_NAME = re.compile(rf"\b(?:{'|'.join(_SPECIES.split()).replace('-', ' ')})\b")
_TITLE_IN_NAME = re.compile(
    r"^(?:m|mega|primal|radiant) | (?:ex|gx|v|vmax|vstar|v union|break|lv x|legend)$"
)
_STAGES = frozenset({"Stage2", "MEGA", "VMAX", "VSTAR", "V-UNION", "BREAK", "LEVEL-UP"})

_ACE_SPECS = """
    Amulet of Hope, Awakening Drum, Brilliant Blender, Computer Search, Crystal Edge, Crystal Wall,
    Dangerous Laser, Deluxe Bomb, Dowsing Machine, Energy Search Pro, Enriching Energy, G Booster,
    G Scope, Gold Potion, Grand Tree, Hero's Cape, Hyper Aroma, Legacy Energy, Life Dew,
    Master Ball, Max Rod, Maximum Belt, Megaton Blower, Miracle Headset, Neo Upper Energy,
    Neutralization Zone, Poké Vital A, Precious Trolley, Prime Catcher, Reboot Pod, Rock Guard,
    Scoop Up Cyclone, Scramble Switch, Secret Box, Sparkling Crystal, Survival Brace,
    Treasure Tracker, Unfair Stamp, Victory Piece
"""
_ACE_SPEC_KEYS = frozenset(map(key, _ACE_SPECS.split(",")))
FIRST_ACE_SPEC_RELEASED = "2012-11"


def is_mighty(name: str, stage: str | None = None, hp: int = 0) -> bool:
    """Tell whether the D20 game calls the card mighty when it has one attack.

    This goes by name and stage, because the catalogue's suffixes and Dex numbers have faults.
    """
    plain = " ".join(words(name)).removesuffix(" delta")
    if plain == "unown v":  # both a letter of the Unown alphabet and a Pokémon V
        return hp > MOST_HP_OF_A_LETTER
    return stage in _STAGES or bool(_TITLE_IN_NAME.search(plain) or _SPECIES_IN_NAME.search(plain))


def is_ace_spec_name(name: str) -> bool:
    """Tell whether an ACE SPEC has this name. The catalogue marks only the newer ones."""
    return key(name) in _ACE_SPEC_KEYS
