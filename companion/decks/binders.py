"""A binder is a deck or a box. The pages that add, count and correct cards work on either."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from flask import url_for

from companion.catalogue.printing import Printing
from companion.db.database import Database
from companion.decks import box_store, boxes, editing, store
from companion.decks.contents import BoxAdditions, Contents, fingerprint
from companion.decks.decklist.results import DeckEntry
from companion.decks.editing import Draft
from companion.language import Phrase, _, phrase
from companion.people import store as people_store
from companion.web.context import get_database


class Binder(ABC):
    """A deck or a box, as it was when the request came. Any change may raise DeckFull."""

    is_box: bool
    stale_notice: Phrase
    name: str
    address: dict[str, Any]  # what `url_for` needs to name it

    def url(self, endpoint: str | None = None, **values: Any) -> str:
        """Return the address of one of its pages, or of its own."""
        own = "boxes.show" if self.is_box else "builder.show"
        return url_for(endpoint or own, **self.address, **values)

    @abstractmethod
    def key_of(self, card: Printing) -> str:
        """Return what its pages call a card."""

    @abstractmethod
    def card(self, key: str) -> Printing | None:
        """Return a card that it holds, or that was taken out."""

    @abstractmethod
    def copies(self, key: str) -> int:
        """Count the copies that it holds now."""

    @abstractmethod
    def size(self) -> int:
        """Count its Pokémon."""

    @abstractmethod
    def add_copy(self, card: Printing) -> None:
        """Add one copy of a card."""

    @abstractmethod
    def change_copies(self, key: str, difference: int) -> None:
        """Add copies of a card that it lists, or take some out with a negative number."""

    @abstractmethod
    def replace_card(self, wrong: Printing, right: Printing) -> None:
        """Replace every copy of a card. A usual deck and its owner's box change together."""

    @abstractmethod
    def with_open_lines(self) -> Contents:
        """Return contents that hold its open lines."""

    @abstractmethod
    def draft(self) -> AbstractContextManager[Draft]:
        """Lend those contents, and save after what was settled and added."""

    def put_back(self, key: str) -> None:
        """Bring back a card whose last copy was taken out."""
        with get_database().writing():
            if not self.copies(key):
                self.change_copies(key, 1)


class DeckBinder(Binder):
    is_box = False
    stale_notice = phrase("The deck had already changed. This is how it stands now.")

    def __init__(self, database: Database, deck_id: int) -> None:
        """Raises UnknownDeck."""
        self._database, self._id = database, deck_id
        with database.reading() as db:
            self.name, self.address = store.get(db, deck_id).name, {"deck_id": deck_id}

    def key_of(self, card: Printing) -> str:
        return fingerprint(card)

    def card(self, key: str) -> Printing | None:
        return self.with_open_lines().card(key)

    def copies(self, key: str) -> int:
        return self.with_open_lines().copies(card) if (card := self.card(key)) else 0

    def size(self) -> int:
        return self.with_open_lines().size

    def add_copy(self, card: Printing) -> None:
        editing.add_copy(self._database, self._id, card)

    def change_copies(self, key: str, difference: int) -> None:
        editing.change_copies(self._database, self._id, key, difference)

    def replace_card(self, wrong: Printing, right: Printing) -> None:
        editing.correct(self._database, self._id, wrong, right)

    def with_open_lines(self) -> Contents:
        with self._database.reading() as db:
            return store.get(db, self._id).contents

    def draft(self) -> AbstractContextManager[Draft]:
        return editing.draft_of(self._database, self._id)


class BoxBinder(Binder):
    is_box = True
    stale_notice = phrase("The box had already changed. This is how it stands now.")

    def __init__(self, database: Database, person_id: int) -> None:
        """Raises UnknownPerson."""
        self._database = database
        with database.reading() as db:
            self.person, self.box = people_store.get(db, person_id), boxes.box_of(db, person_id)
        self.name = box_name(self.person.name)
        self.address = {"person_id": person_id}

    def key_of(self, card: Printing) -> str:
        return boxes.key_of(card)

    def card(self, key: str) -> Printing | None:
        with self._database.reading() as db:
            return next((each.printing for each in boxes.find(db, self.box, [key])), None)

    def copies(self, key: str) -> int:
        with self._database.reading() as db:
            return sum(each.copies for each in boxes.find(db, self.box, [key]))

    def size(self) -> int:
        with self._database.reading() as db:
            return box_store.size(db, self.box).cards

    def add_copy(self, card: Printing) -> None:
        with self._database.writing() as db:
            boxes.add(db, self.box, BoxAdditions((DeckEntry(card, 1),)))

    def change_copies(self, key: str, difference: int) -> None:
        with self._database.writing() as db:
            boxes.change_copies(db, self.box, key, difference)

    def replace_card(self, wrong: Printing, right: Printing) -> None:
        with self._database.writing() as db:
            boxes.correct(db, self.box, wrong, right)
            if deck := store.find(db, self.person.deck_id or 0):
                for entry in deck.contents.cards:
                    if self.key_of(entry.printing) == self.key_of(wrong):
                        editing.correct(self._database, deck.id, entry.printing, right)

    def with_open_lines(self) -> Contents:
        with self._database.reading() as db:
            return boxes.open_lines(db, self.box)

    @contextmanager
    def draft(self) -> Iterator[Draft]:
        with self._database.writing() as db:
            before = boxes.open_lines(db, self.box)
            draft = Draft(before)
            yield draft
            boxes.settle(db, self.box, before, draft.contents)


def box_name(owner: str) -> str:
    """Name a box after its owner."""
    return _("{name}’s box", name=owner)


def get_binder(deck_id: int | None = None, person_id: int | None = None) -> Binder:
    """Return the deck, or else the person's box, that an address names, or answer 404."""
    if deck_id is not None:
        return DeckBinder(get_database(), deck_id)
    return BoxBinder(get_database(), person_id or 0)
