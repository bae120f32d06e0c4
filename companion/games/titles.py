"""What each kind of game is called, in lists and in Options."""

from companion.language import Words, _, phrase, pphrase
from companion.rules.core import Variant
from companion.rules.official.editions import EDITION_LABELS, EDITIONS

TITLES = {
    "classic": pphrase("kind of game", "Classic"),
    "quick": pphrase("kind of game", "Quick"),
    "quick_score": phrase("Quick score"),
    "damaged": pphrase("kind of game", "Damaged"),
}


def versus(one: object, other: object) -> str:
    """Set two names or numbers against each other, as in "10 v 20"."""
    return _("{one} v {other}", one=one, other=other)


def title_of(variant: Variant) -> Words:
    """Name a kind of game."""
    if variant.kind == "sized":
        return versus(variant.size0, variant.size1)
    for name, edition in EDITIONS.items():
        if variant == Variant("decider", name):
            return edition.decider
        if variant == Variant("official", name):
            return _("Official {edition}", edition=EDITION_LABELS[name])
    return TITLES.get(variant.kind, TITLES["damaged"])
