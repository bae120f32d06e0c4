"""A draft: photos and their cards, which wait until the family keeps them.

Drafts are stored as JSON, so a new field needs a default.
"""

import hashlib
import math
import re
import secrets
from collections import Counter
from collections.abc import Iterable
from functools import partial

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from companion.catalogue import own, spelling
from companion.catalogue.conversion import to_d20
from companion.catalogue.printing import PrintedAttack, Printing
from companion.catalogue.special_cards import is_mighty
from companion.decks.decklist.results import DeckEntry, DeckList, SetAside, merged
from companion.language import Words, phrase
from companion.photos.reader import DetectedCard
from companion.rules.core import MAX_CARD_NAME, MAX_POINTS

UNNAMED = phrase("My card")
_LOGO_START = re.compile(r"(?<=[ぁ-鿿])(?=[A-Za-z])")  # a Japanese name has no space before its ex

new_key = partial(secrets.token_hex, 8)


class Item(Struct, omit_defaults=True, kw_only=True):
    """One card of a draft: seen in a photo, or else searched for. Its key names its crop."""

    key: str = field(default_factory=new_key)
    detected: DetectedCard | None = None
    has_crop: bool = False
    look: bytes = b""
    offers: tuple[Printing, ...] = ()  # the likeliest first
    chosen: Printing | None = None
    is_left_out: bool = False
    # Where an earlier photo shows such a card too: whether this is that very card.
    seems_the_same: bool = False
    is_the_same: bool | None = None  # as the family says

    @property
    def card(self) -> Printing | None:
        """Which Pokémon it is taken for."""
        if self.is_left_out:
            return None
        return self.chosen or next(iter(self.offers), self.as_read if self.is_foreign else None)

    @property
    def as_read(self) -> Printing | None:
        """The own card that it would be, if the catalogue seems to lack it and its numbers show."""
        seen = self.detected
        if not (seen and seen.hp) or (self.offers and not seen.is_foreign):
            return None
        # A printed card is read well enough to tell that its attack does no damage.
        damage = sorted(seen.damage) or ([0] if seen.is_foreign else [])
        if not damage or max(seen.hp, *damage) > MAX_POINTS:
            return None
        del damage[1:-1]  # an own card has a small attack and a big one
        mighty = seen.is_foreign and is_mighty(_LOGO_START.sub(" ", seen.name))
        return self.made_own(seen.name[:MAX_CARD_NAME], seen.hp, damage, mighty=mighty)

    @property
    def is_foreign(self) -> bool:
        return self.detected is not None and self.detected.is_foreign

    @property
    def name(self) -> str:
        """Its name, even if it is set aside or left out."""
        named = self.chosen or self.detected
        return named.name if named else ""

    @property
    def kind(self) -> tuple[object, ...] | None:
        """What its copies and reprints have in common. None if it would not be kept."""
        if card := self.card:
            return spelling.key(card.name), *numbers_of(card)
        return (self.name,) if self.is_set_aside else None

    @property
    def is_own(self) -> bool:
        return bool(self.card and own.is_own(self.card.id))

    @property
    def own_id(self) -> str:
        """Its id, if it is made a family's own card."""
        return own.id_for(self.key.encode())

    @property
    def is_set_aside(self) -> bool:
        is_other = self.detected is not None and self.detected.category != "Pokemon"
        return is_other and not (self.chosen or self.is_left_out)

    @property
    def was_doubtful(self) -> bool:
        seen = self.detected
        return seen is not None and seen.category == "Pokemon" and not (seen.sure and self.offers)

    @property
    def is_doubtful(self) -> bool:
        return self.was_doubtful and not (self.chosen or self.is_left_out)

    @property
    def may_be_in_another_language(self) -> bool:
        return self.is_doubtful and (self.is_foreign or not self.offers)

    @property
    def is_cut_off(self) -> bool:
        return self.detected is not None and self.detected.is_cut_off

    @property
    def is_guessed_the_same(self) -> bool:
        """A family seldom has two of a card that it made itself."""
        return self.seems_the_same or (self.is_own and not self.is_foreign)

    @property
    def is_taken_for_the_same(self) -> bool:
        return self.is_guessed_the_same if self.is_the_same is None else self.is_the_same

    def made_own(self, name: str, hp: int, damage: Iterable[int], *, mighty: bool) -> Printing:
        """Return an own card that has its crop for a picture."""
        return Printing(
            id=self.own_id,
            name=name or str(UNNAMED),
            hp=hp,
            attacks=tuple(PrintedAttack(damage=str(points)) for points in damage),
            mighty=mighty,
            has_picture=True,
        )

    def choose(self, card: Printing) -> None:
        """Settle which card it is, and put it back if it was left out."""
        self.chosen, self.is_left_out = card, False


class Photo(Struct, omit_defaults=True, kw_only=True):
    """One photo, before it has been read and after. Its key names its preview."""

    key: str = field(default_factory=new_key)
    digest: bytes
    instead_of: str = ""  # the key of an item that it shows alone
    size: tuple[int, int] | None = None  # of the preview, once it has been read
    problem: Words = ""  # a phrase, so that it follows a change of language
    items: list[Item] = []
    # Stands for the whole photo where no card is seen in it, as a child's drawing may not be.
    unseen: Item | None = None

    @property
    def file_name(self) -> str:
        """Names the photo itself, which is kept only until it has been read."""
        return f"{self.key}-file"

    @property
    def is_unread(self) -> bool:
        return self.size is None

    @property
    def is_fruitless(self) -> bool:
        return not (self.items or (self.unseen and self.unseen.card))

    @property
    def every_item(self) -> list[Item]:
        return [*self.items, self.unseen] if self.unseen else self.items

    @property
    def subject(self) -> Item | None:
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
    def _pokemon(self) -> list[Item]:
        pokemon = (each for each in self.items if not each.is_set_aside)
        return sorted(pokemon, key=_distance_from_the_middle)


class Place(Struct, frozen=True, omit_defaults=True):
    """What photos were taken for. With nothing named, that is a new deck."""

    deck_id: int | None = None
    person_id: int | None = None  # whose box
    game_id: str | None = None  # at whose table
    card_key: str = ""  # the one card of that deck or box that is to get a picture


class Draft(Struct, omit_defaults=True):
    """The photos and cards that one tap on "Keep them all" puts in their place."""

    key: str
    place: Place
    photos: list[Photo] = []  # the newest first
    searched: list[Item] = []

    @property
    def items(self) -> list[Item]:
        return [*(item for photo in self.photos for item in photo.every_item), *self.searched]

    @property
    def picture(self) -> Item | None:
        """What would be kept of a photo that was taken to give one card its picture."""
        shown = (x for photo in self.photos for x in (photo.subject, *photo.items))
        return next(filter(None, shown), None)

    @property
    def is_worth_keeping(self) -> bool:
        """Whether anything would be lost with it."""
        has_cards = any(each.kind or each.is_doubtful for each in self.items)
        return has_cards or any(each.is_unread for each in self.photos)

    @property
    def fingerprint(self) -> str:
        """A digest by which a form says which cards it showed."""
        return hashlib.blake2s(msgspec.json.encode(self), digest_size=16).hexdigest()

    def item(self, key: str) -> Item | None:
        """Return the item with this key."""
        return next((each for each in self.items if each.key == key), None)

    def photo(self, key: str) -> Photo | None:
        """Return the photo with this key."""
        return next((each for each in self.photos if each.key == key), None)

    def retake(self, photo: Photo) -> None:
        """Let a photo's subject stand in for the item that it was taken instead of, if it can."""
        earlier, subject = self.item(photo.instead_of), photo.subject
        tapped = earlier.chosen if earlier and earlier.is_own else None
        if not (earlier and subject and (subject.detected or tapped)):
            return
        if tapped and not (subject.offers and not subject.was_doubtful):
            subject.choose(replace(tapped, id=subject.own_id))
        was_a_repeat = bool(earlier.kind) and earlier not in Tally(self).counted
        photo.items = [subject] if subject.detected else []
        earlier.is_left_out = True
        subject.is_the_same = was_a_repeat  # or it would be asked about beside its own copies


class Tally:
    """What a draft comes to, with each card counted once however many photos show it."""

    def __init__(self, draft: Draft) -> None:
        self.counted: list[Item] = list(draft.searched)
        self.seen_before: set[str] = set()  # the keys of items that an earlier photo may show too
        earlier: Counter[object] = Counter()
        for photo in reversed(draft.photos):
            unmatched = earlier.copy()
            for item in sorted(photo.every_item, key=lambda each: not each.is_taken_for_the_same):
                if not (kind := item.kind):
                    continue
                if unmatched[kind]:
                    unmatched[kind] -= 1
                    self.seen_before.add(item.key)
                if item.key not in self.seen_before or not item.is_taken_for_the_same:
                    self.counted.append(item)
                    earlier[kind] += 1
        order = {item.key: place for place, item in enumerate(draft.items)}
        self.counted = sorted((x for x in self.counted if x.kind), key=lambda x: order[x.key])
        self.size = sum(1 for each in self.counted if each.card)
        self.guessed = sum(1 for x in draft.items if x.kind and (x.is_doubtful or self.asks(x)))
        self.unknown = sum(1 for each in draft.items if each.is_doubtful and not each.card)

    def asks(self, item: Item) -> bool:
        """Say whether it is still open if an item is a card that was seen before."""
        return item.key in self.seen_before and item.is_the_same is None

    def as_list(self) -> DeckList:
        """Return the cards as a deck list."""
        from companion.decks.decklist.energy import basic_name  # its patterns would slow a start

        others = Counter(
            (each.detected.name, each.detected.english_name, each.detected.category)
            for each in self.counted
            if each.detected and each.is_set_aside
        )
        return DeckList(
            cards=merged(DeckEntry(each.card, 1) for each in self.counted if each.card),
            set_aside=tuple(
                SetAside(
                    f"{count} {name}",
                    name,
                    count,
                    category,
                    bool(basic_name(english or name)),
                    english_name=english or msgspec.UNSET,
                )
                for (name, english, category), count in others.items()
                if category != "Pokemon"
            ),
        )


def numbers_of(card: Printing) -> tuple[int, ...]:
    """Return a card's HP, and then its attacks' damage from the least to the most."""
    return card.hp, *sorted(attack.points for attack in to_d20(card).attacks or ())


def _distance_from_the_middle(item: Item) -> float:
    return math.dist(item.detected.centre, (0.5, 0.5)) if item.detected else 0
