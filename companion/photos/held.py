"""Telling which of a draft's cards the family holds already, perhaps under another id.

An own card gets a new id from each photo, and a card in a spread may be taken for any reprint.
"""

from collections import Counter
from sqlite3 import Connection
from typing import NamedTuple

from companion.catalogue import own, spelling
from companion.catalogue.printing import Printing
from companion.decks import boxes, picture_store
from companion.decks import store as decks_store
from companion.photos import looks
from companion.photos.drafts import UNNAMED, Item, Tally, numbers_of


class AlreadyHeld(NamedTuple):
    """Those of a draft's cards that the family seems to hold, perhaps from an earlier photo."""

    pairs: list[tuple[Item, Printing]]  # each with the card as it is held
    seem_the_same: bool  # the best guess
    are_in_its_box: bool

    @property
    def copies(self) -> int:
        return len(self.pairs)

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(card.name for _, card in self.pairs))


def already_held(db: Connection, person_id: int | None, tally: Tally) -> AlreadyHeld:
    """Return what to ask about, for a person's box or else for a deck. Raises UnknownPerson."""
    if person_id and (boxed := _in_the_box(db, person_id, tally)).pairs:
        return boxed
    items = [item for item in tally.counted if item.is_own]
    known = _own_cards(db) if items else []
    pairs = [
        (item, twin)
        for item in items
        if not any(_is_surely(db, item, each) for each in known)
        and (twin := next((each for each in known if _is_likely(db, item, each)), None))
    ]
    if person_id and pairs:  # what another box holds will not be counted in this one
        in_boxes = {each.printing.id for each in boxes.own_cards(db)}
        pairs = [(item, twin) for item, twin in pairs if twin.id not in in_boxes]
    # It may be somebody else's drawing, and a wrong yes would cost one of the two its picture.
    return AlreadyHeld(pairs, seem_the_same=False, are_in_its_box=False)


def _in_the_box(db: Connection, person_id: int, tally: Tally) -> AlreadyHeld:
    """Compare a draft with a person's box.

    A family often has a few doubles, but seldom a photo that is mostly doubles, or two of a card
    that it made itself.
    """
    found = [(item, item.card) for item in tally.counted if item.card]
    held = boxes.with_hp(db, boxes.box_of(db, person_id), {card.hp for _, card in found})
    left = Counter({each.key: each.copies for each in held})
    paired: dict[str, tuple[Item, Printing]] = {}
    for fits in (_has_its_id, _has_its_name, _has_its_looks):
        for item, card in found:
            twins = (x for x in held if left[x.key] and fits(db, item, card, x.printing))
            if item.key not in paired and (twin := next(twins, None)):
                left[twin.key] -= 1
                paired[item.key] = item, twin.printing
    pairs = list(paired.values())
    are_own = all(
        item.is_own and not item.is_foreign and _is_likely(db, item, card) for item, card in pairs
    )
    seem_the_same = are_own or len(pairs) > max(1, tally.size / 2)
    return AlreadyHeld(pairs, seem_the_same, are_in_its_box=True)


def recognise_own_cards(db: Connection, tally: Tally) -> None:
    """Give each own card the id that it has in a box or a deck, where there is no doubt of it."""
    if items := [item for item in tally.counted if item.is_own]:
        known = _own_cards(db)
        for item in items:
            if twin := next((each for each in known if _is_surely(db, item, each)), None):
                item.choose(twin)


def _own_cards(db: Connection) -> list[Printing]:
    in_decks = (x.printing for deck in decks_store.every(db) for x in deck.contents.cards)
    in_boxes = (each.printing for each in boxes.own_cards(db))
    return [card for card in (*in_boxes, *in_decks) if own.is_own(card.id)]


def _has_its_id(_db: Connection, _item: Item, card: Printing, held: Printing) -> bool:
    return card.id == held.id


def _has_its_name(db: Connection, item: Item, card: Printing, held: Printing) -> bool:
    """Two printings in the catalogue are two cards if their artwork differs."""
    if card.hp != held.hp or spelling.key(card.name) != spelling.key(held.name):
        return False
    is_either_own = item.is_own or own.is_own(held.id)
    is_alike = is_either_own or not looks.differ(item.look, _look_of(db, held))
    return is_alike and numbers_of(card) == numbers_of(held)


def _has_its_looks(db: Connection, item: Item, card: Printing, held: Printing) -> bool:
    """An own card's name may be misread or left out, and its language may be fetched later."""
    if card.hp != held.hp or not (item.is_own or own.is_own(held.id)):
        return False
    look, are_both_own = _look_of(db, held), item.is_own and own.is_own(held.id)
    is_alike = not looks.differ(item.look, look) if are_both_own else looks.agree(item.look, look)
    return is_alike and numbers_of(card) == numbers_of(held)


def _is_surely(db: Connection, item: Item, held: Printing) -> bool:
    """Only the artwork tells two children's drawings of one Pokémon apart."""
    return _is_likely(db, item, held) and looks.agree(item.look, _look_of(db, held))


def _is_likely(db: Connection, item: Item, held: Printing) -> bool:
    """Two drawings may well have the same numbers and no name."""
    card = item.card
    if not (card and card.mighty == held.mighty and _has_its_name(db, item, card, held)):
        return False
    look = _look_of(db, held)
    is_unnamed = card.name == str(UNNAMED)
    return looks.agree(item.look, look) or not (is_unnamed or looks.differ(item.look, look))


def _look_of(db: Connection, card: Printing) -> bytes:
    stored = picture_store.find(db, card.id or "")
    return stored.look if stored else b""
