"""The many names of one set: TCGdex's, and those of deck lists, shops and collection apps."""

import re
from collections.abc import Iterator

from companion.catalogue import spelling
from companion.catalogue.database import CardSet

# Codes and names that cannot be worked out from what TCGdex knows.
_ALSO_CALLED = {
    "base1": "Base, Base Set 1, Set de Base, Grundset, Set Base",
    "base2": "JUN, JNG, Dschungel",
    "base3": "FOS, Fossile",
    "base4": "BS2, Base 2",
    "basep": "WP, WBSP, WotC Promo",
    "gym1": "GH",
    "gym2": "GC",
    "neo1": "NG",
    "neo3": "NR",
    "lc": "base6",
    "bog": "bp",
    "ecard1": "E1, EXP, Expedition",
    "ecard2": "E2, AQP",
    "ecard3": "E3, SKR",
    "ex6": "FL, FRLG, RFVF",
    "ex7": "TRR",
    "exu": "UF, ex10, Unseen Forces",
    "dpp": "PR-DP",
    "hgss1": "HGSS",
    "hgssp": "HSP",
    "bw1": "BW",
    "bwp": "PR-BW",
    "sm1": "SM",
    "sm3.5": "sm35",
    "sm7.5": "sm75",
    "sm115": "sm11.5",
    "sma": "HIF",
    "swsh1": "SWSH",
    "swshp": "PR-SW, PR-SWSH, SP, SSP Promo",
    "swsh3.5": "swsh35",
    "swsh4.5": "swsh45",
    "swsh4.5sv": "swsh45sv",
    "cel25cc": "cel25c",
    "svp": "PR-SV",
    "sv03.5": "Pokémon Card 151",
    "sv10.5b": "zsv10.5",
    "sv10.5w": "rsv10.5",
    "mep": "PR-ME",
}
# By the letters that a set's id begins with. Shops write these before its name.
_SERIES = {
    "ex": ("EX",),
    "dp": ("DP", "Diamond & Pearl"),
    "pl": ("Platinum",),
    "hgss": ("HS", "HGSS", "HeartGold SoulSilver"),
    "bw": ("BW", "Black & White"),
    "xy": ("XY",),
    "sm": ("SM", "Sun & Moon"),
    "swsh": ("SWSH", "Sword & Shield"),
    "sv": ("SV", "Scarlet & Violet"),
    "me": ("ME", "Mega Evolution"),
}
_PROMOS = ("Promo", "Promos", "Promo Cards", "Black Star Promo", "Black Star Promos")
_SERIES_OF_AN_ID = re.compile(rf"({'|'.join(_SERIES)})(?:\d|p$)")
_POINT = re.compile(r"(?<=\d)(?:\.|pt)(?=\d)", re.I)


def of(card_set: CardSet) -> Iterator[str]:
    name, found = card_set.name, _SERIES_OF_AN_ID.match(card_set.id)
    series = _SERIES[found[1]] if found else ()
    yield from (card_set.id, name, *card_set.codes)
    yield from filter(None, _ALSO_CALLED.get(card_set.id, "").split(", "))
    yield from (f"{prefix} {name}" for prefix in (card_set.id, "Pokémon", *series))
    if name in series:
        yield from (f"{prefix} {name} Base Set" for prefix in ("", card_set.id))
        yield from (f"{prefix} Base Set" for prefix in series)
    if series and name.isdecimal():
        yield f"{series[0]} {series[-1]} {name}"
    if name.endswith("Promos"):
        prefixes = "", *series, " ".join(series)
        yield from (f"{prefix} {promos}" for prefix in prefixes for promos in _PROMOS)


def key(name: str) -> str:
    """The same for "sv03.5" and "sv3pt5", but not for "sm3.5" and "sm35"."""
    return spelling.number_key(spelling.key(_POINT.sub("dot", name)))
