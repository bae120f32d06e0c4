"""Keeping a tray's cards: in the deck that the photos were taken for, or in a new one."""

from functools import partial

from companion.cards.deck import Contents
from companion.household.decks import NEW_NAME, DeckChanged, Decks, UnknownDeck
from companion.household.own_cards import OwnPictures
from companion.household.taps import Taps
from companion.household.tray import Tray
from companion.store.database import Database


class PhotoDecks:
    def __init__(self, database: Database, decks: Decks, pictures: OwnPictures, taps: Taps) -> None:
        self._database, self._decks, self._pictures, self._taps = database, decks, pictures, taps

    def keep(self, tray: Tray, stamp: str) -> int:
        """Gives the deck's id. Raises CardError, or DeckChanged unless `stamp` is the tray's."""
        kept = tray.snapshot()
        with self._database.reading():
            # The tray is cleared only after the commit, and a second phone may come in between.
            if stamp != kept.stamp or self._taps.answer_to(stamp) or not kept.has_cards:
                raise DeckChanged
            self._pictures.keep(*(each.cutting for each in kept.finds if each.is_own))
            deck_id = self._add_to_its_deck(kept) or self._make_a_deck(kept)
            self._taps.note(stamp)
        self._database.once_saved(partial(tray.clear, kept, deck_id))
        return deck_id

    def _add_to_its_deck(self, tray: Tray) -> int | None:
        """None if it has no deck, or that was deleted meanwhile."""
        try:
            with self._decks.editing(tray.deck_id or 0) as draft:
                draft.contents = draft.contents.adding_list(tray.as_list())
        except UnknownDeck:
            return None
        return tray.deck_id

    def _make_a_deck(self, tray: Tray) -> int:
        name = self._decks.unused_name(NEW_NAME)
        return self._decks.add(name, Contents().adding_list(tray.as_list())).id
