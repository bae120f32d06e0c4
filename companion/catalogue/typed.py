"""The English names, which the rules read, of cards that were typed in another language."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from companion.catalogue import fossils, lineage, own
from companion.catalogue.catalogue import Catalogue
from companion.catalogue.printing import Printing
from companion.catalogue.spelling import namesake_key
from companion.rules.core import MAX_CARD_NAME


def english_name(name: str, catalogue: Catalogue) -> str:
    """Return the name that the rules read. A fossil is a Trainer to the catalogue."""
    trainer = catalogue.in_english(name, "Trainer")
    return (trainer if fossils.called(trainer) else catalogue.in_english(name))[:MAX_CARD_NAME]


def printed_grown_up(name: str, english: str, catalogue: Catalogue) -> tuple[str, ...]:
    """Return what a typed Baby may become, if its language has other names for them."""
    grown_up = lineage.grown_up(english)
    printed = catalogue.in_language_of(name, grown_up)
    return () if printed == grown_up else printed


def with_english_names(deck: Sequence[Printing], catalogue: Catalogue) -> Iterator[Printing]:
    """Yield a deck's cards, those typed by hand with their English names.

    What the catalogue does not know, or where there is none, the deck's other cards may tell.
    """
    told = {namesake_key(card.name): card.english_name for card in deck if card.english_name}
    for card in deck:
        told.update(zip(map(namesake_key, card.printed_kin), lineage.kin(card), strict=False))

    def in_english(name: str) -> str:
        english = english_name(name, catalogue)
        is_known = english != name or catalogue.meant_by(name, "Pokemon")
        return english if is_known else told.get(namesake_key(name), name)

    def translated(card: Printing) -> Printing:
        name = card.english_name or in_english(card.name)
        parent = card.evolves_from and in_english(card.evolves_from)
        if card.evolves_from:
            kin = card.printed_kin if parent == card.evolves_from else (card.evolves_from,)
        else:
            kin = card.printed_kin or printed_grown_up(card.name, name, catalogue)
        english = "" if name == card.name else name
        return replace(card, english_name=english, evolves_from=parent, printed_kin=kin)

    return (card if card.id and not own.is_own(card.id) else translated(card) for card in deck)
