"""Which cards the D20 game calls mighty when they have one attack."""

import re

from companion.cards.spelling import words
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


def is_mighty(name: str, stage: str | None = None, hp: int = 0) -> bool:
    """Judged by name and stage, because the catalogue's suffixes and Dex numbers have faults."""
    plain = " ".join(words(name)).removesuffix(" delta")
    if plain == "unown v":  # both a letter of the Unown alphabet and a Pokémon V
        return hp > MOST_HP_OF_A_LETTER
    return stage in _STAGES or bool(_TITLE_IN_NAME.search(plain) or _SPECIES_IN_NAME.search(plain))
