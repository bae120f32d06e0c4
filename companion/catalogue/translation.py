"""What a card prints differently in another language: its names and its picture."""

from typing import NamedTuple

from msgspec.structs import replace

from companion.catalogue import languages
from companion.catalogue.printing import PrintedAttack, Printing


class Translation(NamedTuple):
    """One card of any category in one language."""

    card_id: str  # the English card's
    language: str
    name: str
    attacks: tuple[str, ...] = ()  # in the English card's order, with "" for a name that is lost
    picture: str | None = None  # a path on the picture host

    @property
    def id(self) -> str:
        return languages.id_in(self.card_id, self.language)


def translated(english: Printing, translation: Translation, set_name: str | None) -> Printing:
    """Return a Pokémon under its names in another language. All else stays the English card's."""
    attacks = english.attacks
    if attacks and len(attacks) == len(translation.attacks):  # or nobody knows which is which
        attacks = tuple(map(_renamed, attacks, translation.attacks))
    return replace(
        english,
        id=translation.id,
        name=translation.name,
        english_name="" if translation.name == english.name else english.name,
        attacks=attacks,
        set_name=set_name or english.set_name,
        has_picture=english.has_picture or translation.picture is not None,
    )


def _renamed(attack: PrintedAttack, name: str) -> PrintedAttack:
    if name in ("", attack.name):
        return attack
    return replace(attack, name=name, english_name=attack.name)
