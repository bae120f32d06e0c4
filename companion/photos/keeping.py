"""Keeping a draft: its cards go to a deck or a box, and their crops become their pictures."""

from collections.abc import Iterable
from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

from msgspec.structs import replace

from companion.catalogue.printing import Printing
from companion.db.database import Database
from companion.decks import boxes, editing, picture_store, pictures
from companion.decks.binders import Binder
from companion.decks.contents import Contents
from companion.decks.editing import DeckChanged
from companion.decks.store import NEW_NAME, UnknownDeck
from companion.photos import held, store
from companion.photos.drafts import Draft, Item, Place, Tally


class Answer(NamedTuple):
    """Whether the cards that the family holds already are the very ones in the photos."""

    copies: int = 0  # that the page asked about
    are_the_same: bool = False


class NotAsked(Exception):
    """The box holds some of the cards already, and the page did not ask about those."""

    def __init__(self, person_id: int) -> None:
        super().__init__()
        self.person_id = person_id


def keep(
    database: Database, key: str, seen: str, answer: Answer, person_id: int | None = None
) -> Place:
    """Put a draft's cards where they were taken for, or in a person's box. Return where.

    Raises CardError, NotAsked, UnknownDraft, UnknownPerson, or DeckChanged unless `seen` is its
    fingerprint.
    """
    with database.changing() as db:
        draft = store.get(db, key)
        tally = Tally(draft)
        if seen != draft.fingerprint or not tally.counted:
            raise DeckChanged
        person_id = person_id or draft.place.person_id
        known = held.already_held(db, person_id, tally)
        if known.copies not in (0, answer.copies):
            raise NotAsked(person_id) if person_id else DeckChanged
        same = known.pairs if answer.are_the_same else []
        for item, card in same:
            item.choose(card)
        held.recognise_own_cards(db, tally)
        keep_crops(db, draft, _best_crops(db, draft, tally).items())
        if person_id:
            boxes.add_cards(database, person_id, tally.as_list(), "missing" if same else "new")
            place = Place(person_id=person_id)
        else:
            place = Place(deck_id=_add_to_a_deck(database, draft.place.deck_id, tally, same))
        # A photo that is still unread stays, and its cards will go to the same place.
        unread = [each for each in draft.photos if each.is_unread and each.is_fruitless]
        if unread:
            store.save(db, Draft(key, place, unread))
        else:
            store.delete(db, key)
    return place


def keep_picture(database: Database, key: str, seen: str, binder: Binder) -> Printing:
    """Make a draft's photo the picture of the card that it was taken for, and return that card.

    Raises CardError, UnknownDraft, or DeckChanged unless `seen` is its fingerprint.
    """
    with database.changing() as db:
        draft = store.get(db, key)
        card, item = binder.card(draft.place.card_key), draft.picture
        if seen != draft.fingerprint or not (card and item):
            raise DeckChanged
        keep_crops(db, draft, [(card.id or item.own_id, item)])
        if not card.id:  # it was typed, and needs an id for its picture to go by
            typed, card = card, replace(card, id=item.own_id, has_picture=True)
            binder.replace_card(typed, card)
        store.delete(db, key)
    return card


def keep_crops(db: Connection, draft: Draft, items: Iterable[tuple[str, Item]]) -> None:
    """Make each item's crop the picture of the card whose id it comes with. Raises BadPhoto."""
    crops = {
        card_id: (jpeg, item.look)
        for card_id, item in items
        if (jpeg := store.picture(db, draft.key, item.key))
    }
    pictures.keep_photos(db, crops)


def may_replace(db: Connection, card_id: str, item: Item) -> bool:
    """Say whether a crop may be a card's picture. Half a card is only better than no photo."""
    return not (item.is_cut_off and picture_store.taken(db, card_id))


def _best_crops(db: Connection, draft: Draft, tally: Tally) -> dict[str, Item]:
    """For each card that is kept, the item that shows it best, and of equals the newest."""
    kept = {item.card.id for item in tally.counted if item.card}
    ids = {item.kind: item.card.id for item in tally.counted if item.card}
    best: dict[str, Item] = {}
    for item in sorted(draft.items, key=_quality, reverse=True):
        if item.card and item.has_crop:
            # An own card has another id in each photo of it.
            is_twin = item.is_own and item.card.id not in kept
            card_id = ids.get(item.kind) if is_twin else item.card.id
            if card_id and card_id in kept and may_replace(db, card_id, item):
                best.setdefault(card_id, item)
    return best


def _quality(item: Item) -> tuple[bool, float]:
    """Whether all of a card is in its photo, and then how much of the photo it fills."""
    if item.is_own or not item.detected:  # one that was taken again was meant to be better
        return True, 0
    across, down = zip(*item.detected.corners, strict=True)
    return not item.is_cut_off, (max(across) - min(across)) * (max(down) - min(down))


def _add_to_a_deck(
    database: Database, deck_id: int | None, tally: Tally, same: list[tuple[Item, Printing]]
) -> int:
    with suppress(UnknownDeck):  # it was deleted meanwhile
        if deck_id:
            with editing.draft_of(database, deck_id) as deck:
                ids = [each.id for each in deck.contents.pokemon]
                for item, card in same:
                    if card.id in ids:  # the very card that the deck has is no further copy
                        ids.remove(card.id)
                        tally.counted.remove(item)
                deck.contents = deck.contents.adding_list(tally.as_list())
            return deck_id
    return editing.add(database, NEW_NAME, Contents().adding_list(tally.as_list())).id
