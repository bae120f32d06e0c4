"""A tray holds the cards that photos have shown, until the family keeps them. It is in memory."""

import hashlib
import math
import secrets
from collections import Counter
from dataclasses import dataclass, field
from functools import partial

import msgspec

from companion.catalogue import own
from companion.catalogue.catalogue import Catalogue
from companion.catalogue.printing import Printing
from companion.decks.decklist import DeckList, Entry, SetAside
from companion.decks.decklist.results import merged
from companion.photos.reader.results import Reading, Sighting

new_key = partial(secrets.token_hex, 8)


@dataclass
class Find:
    """One card: seen in a photo, or else searched for."""

    sighting: Sighting | None = None
    cutting: bytes = b""
    offers: tuple[Printing, ...] = ()  # the likeliest first
    chosen: Printing | None = None
    is_left_out: bool = False
    key: str = field(default_factory=new_key)

    @property
    def card(self) -> Printing | None:
        """What would be kept."""
        return None if self.is_left_out else self.chosen or next(iter(self.offers), None)

    @property
    def name(self) -> str:
        """Also of one that is set aside or left out."""
        named = self.chosen or self.sighting
        return named.name if named else ""

    @property
    def is_own(self) -> bool:
        return bool(self.card and own.is_own(self.card.id))

    @property
    def is_set_aside(self) -> bool:
        is_other = self.sighting is not None and self.sighting.category != "Pokemon"
        return is_other and not (self.chosen or self.is_left_out)

    @property
    def was_doubtful(self) -> bool:
        seen = self.sighting
        return seen is not None and seen.category == "Pokemon" and not (seen.sure and self.offers)

    @property
    def is_doubtful(self) -> bool:
        return self.was_doubtful and not (self.chosen or self.is_left_out)

    def choose(self, card: Printing) -> None:
        self.chosen, self.is_left_out = card, False


@dataclass
class Photo:
    digest: bytes
    progress: float = 0
    reading: Reading | None = None
    problem: str = ""
    finds: list[Find] = field(default_factory=list)
    # Stands for the whole photo where no card is seen in it, as a child's drawing may not be.
    unseen: Find | None = None
    key: str = field(default_factory=new_key)

    @property
    def is_being_read(self) -> bool:
        return not (self.reading or self.problem)

    @property
    def is_fruitless(self) -> bool:
        return not (self.is_being_read or self.finds or (self.unseen and self.unseen.card))

    @property
    def subject(self) -> Find | None:
        """In a photo of one card, that card. Others may show at its edges."""
        return next(iter(self._pokemon), self.unseen)

    @property
    def offers(self) -> list[Printing]:
        """What its subject may be, and then the other Pokémon that it shows."""
        subject, *others = [each.offers for each in self._pokemon] or [()]
        return list(dict.fromkeys([*subject, *(card for each in others for card in each[:1])]))

    @property
    def is_sure(self) -> bool:
        """Whether it shows one Pokémon, beyond doubt."""
        return [each.was_doubtful for each in self._pokemon] == [False]

    @property
    def _pokemon(self) -> list[Find]:
        pokemon = (each for each in self.finds if not each.is_set_aside)
        return sorted(pokemon, key=_distance_from_the_middle)

    def take_in(self, reading: Reading, catalogue: Catalogue, instead_of: Find | None) -> None:
        self.finds = [
            Find(seen, cutting, tuple(filter(None, map(catalogue.get, seen.candidates))))
            for seen, cutting in zip(reading.sightings, reading.cuttings, strict=True)
        ]
        self.unseen = None if self.finds else Find(cutting=reading.middle)
        if instead_of and (subject := self.subject) and subject.sighting:
            self.finds, instead_of.is_left_out = [subject], True
        self.reading = reading  # last, since pages wait for it


@dataclass
class Tray:
    deck_id: int | None  # None until its cards have made a new deck
    photos: list[Photo] = field(default_factory=list)  # the newest first
    searched: list[Find] = field(default_factory=list)

    @property
    def finds(self) -> list[Find]:
        """With the photos that showed no card, which can still be told what they are."""
        seen = (find for photo in self.photos for find in (*photo.finds, photo.unseen) if find)
        return [*seen, *self.searched]

    @property
    def being_read(self) -> Photo | None:
        return next((each for each in self.photos if each.is_being_read), None)

    @property
    def size(self) -> int:
        return sum(1 for each in self.finds if each.card)

    @property
    def has_cards(self) -> bool:
        return any(each.card or each.is_set_aside for each in self.finds)

    @property
    def guessed(self) -> int:
        return sum(1 for each in self.finds if each.is_doubtful and each.card)

    @property
    def unknown(self) -> int:
        return sum(1 for each in self.finds if each.is_doubtful and not each.card)

    @property
    def stamp(self) -> str:
        """Lets a form say which cards it showed."""
        shown = [(each.key, each.card, each.is_left_out) for each in self.finds]
        state = msgspec.json.encode([shown, bool(self.being_read)])
        return hashlib.blake2s(state, digest_size=16).hexdigest()

    def find(self, key: str) -> Find | None:
        return next((each for each in self.finds if each.key == key), None)

    def picture(self, key: str) -> bytes | None:
        """A photo's preview, or a find's cutting."""
        previews = {each.key: each.reading.preview for each in self.photos if each.reading}
        return find.cutting if (find := self.find(key)) else previews.get(key)

    def snapshot(self) -> "Tray":
        return Tray(self.deck_id, list(self.photos), list(self.searched))

    def clear(self, kept: "Tray", deck_id: int) -> None:
        """Those cards are in that deck now, where those of any later photo will go too."""
        self.deck_id = deck_id
        self.photos = [each for each in self.photos if each not in kept.photos]
        self.searched = [each for each in self.searched if each not in kept.searched]

    def as_list(self) -> DeckList:
        from companion.decks.decklist.energy import basic_name  # its patterns would slow a start

        others = Counter(
            (each.sighting.name, each.sighting.category)
            for each in self.finds
            if each.sighting and each.is_set_aside
        )
        return DeckList(
            cards=merged(Entry(each.card, 1) for each in self.finds if each.card),
            set_aside=tuple(
                SetAside(f"{count} {name}", name, count, category, bool(basic_name(name)))
                for (name, category), count in others.items()
                if category != "Pokemon"
            ),
        )


def _distance_from_the_middle(find: Find) -> float:
    return math.dist(find.sighting.centre, (0.5, 0.5)) if find.sighting else 0
