"""Which cards are an ACE SPEC. The catalogue marks only the newer ones, and by their rarity."""

from companion.cards.spelling import key

_NAMES = """
    Amulet of Hope, Awakening Drum, Brilliant Blender, Computer Search, Crystal Edge, Crystal Wall,
    Dangerous Laser, Deluxe Bomb, Dowsing Machine, Energy Search Pro, Enriching Energy, G Booster,
    G Scope, Gold Potion, Grand Tree, Hero's Cape, Hyper Aroma, Legacy Energy, Life Dew,
    Master Ball, Max Rod, Maximum Belt, Megaton Blower, Miracle Headset, Neo Upper Energy,
    Neutralization Zone, Poké Vital A, Precious Trolley, Prime Catcher, Reboot Pod, Rock Guard,
    Scoop Up Cyclone, Scramble Switch, Secret Box, Sparkling Crystal, Survival Brace,
    Treasure Tracker, Unfair Stamp, Victory Piece
"""
_KEYS = frozenset(map(key, _NAMES.split(",")))
FIRST_RELEASED = "2012-11"


def is_name_of_one(name: str) -> bool:
    return key(name) in _KEYS
