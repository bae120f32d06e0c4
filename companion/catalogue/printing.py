"""A Pokémon card as it is printed."""

from typing import Literal

from msgspec import Struct

from companion.catalogue import languages, own
from companion.catalogue.fossils import Fossil
from companion.rules.d20.cards import Card

Category = Literal["Pokemon", "Trainer", "Energy"]


class PrintedAttack(Struct, frozen=True, omit_defaults=True):
    """An attack as a card prints it."""

    name: str = ""
    damage: str = ""  # "30", "30+", "20×", "50-", "?" or nothing
    cost: tuple[str, ...] = ()
    effect: str = ""
    english_name: str = ""  # where it is printed under another


class Modifier(Struct, frozen=True, omit_defaults=True):
    """A Weakness or a Resistance."""

    type: str
    value: str = ""  # "×2", "+20", "-30", or nothing where the catalogue does not say


class Printing(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One printing of a Pokémon. Saved decks hold these as JSON, so a new field needs a default."""

    id: str | None = None  # TCGdex's; None for a card typed by hand
    name: str
    hp: int
    types: tuple[str, ...] = ()
    stage: str | None = None  # TCGdex's words: "Basic", "Stage1", "VMAX"...
    evolves_from: str | None = None
    # None where nobody knows the attacks; empty where a parent says that the card has none.
    attacks: tuple[PrintedAttack, ...] | None = None
    weaknesses: tuple[Modifier, ...] = ()
    resistances: tuple[Modifier, ...] = ()
    retreat: int | None = None
    mighty: bool = False
    set_name: str = ""
    set_code: str = ""  # as in a deck list: "SVI"
    number: str = ""  # "58/102" or "SWSH020"
    has_picture: bool = False
    is_damage_sure: bool = False  # a twin or a parent vouches for the attacks that show none
    damage_unknown: bool = False  # a table counted its attacks, and “?” stands for their numbers
    english_name: str = ""  # where it is printed under another. The rules go by this one
    printed_kin: tuple[str, ...] = ()  # its language's names for what it evolves from or into

    @property
    def language(self) -> str:
        return languages.language_of(self.id)

    @property
    def rules_name(self) -> str:
        return self.english_name or self.name

    @classmethod
    def from_card(cls, card: Card) -> "Printing":
        """Return as much of a printing as a D20 card tells."""
        attacks = tuple(PrintedAttack(a.name, str(a.damage or "")) for a in card.attacks or ())
        return cls(
            id=card.id,
            name=card.name,
            hp=card.hp,
            types=card.all_types,
            attacks=None if card.attacks is None else attacks,
            weaknesses=tuple(map(Modifier, card.weakness or ())),
            mighty=card.mighty,
            has_picture=own.is_own(card.id),
            damage_unknown=card.damage_unknown,
        )

    @classmethod
    def from_fossil(cls, fossil: Fossil) -> "Printing":
        """Return a fossil or a doll as the Pokémon that it is played as."""
        return cls(
            id=fossil.id,
            name=fossil.name,
            hp=fossil.hp,
            types=("Colorless",),
            stage="Basic",
            attacks=(),
            set_name=fossil.sets,
            english_name=fossil.english_name,
        )
