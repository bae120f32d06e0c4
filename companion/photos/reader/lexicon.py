"""The catalogue's names and attacks in every language that was fetched, for inexact look-ups."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import cache, lru_cache
from typing import NamedTuple, get_args

import msgspec

from companion.catalogue import spelling
from companion.catalogue.catalogue import Catalogue
from companion.catalogue.database import CardListing
from companion.catalogue.languages import ENGLISH
from companion.catalogue.lookalikes import Lookalikes
from companion.catalogue.printing import Category, Printing
from companion.catalogue.translation import Translation
from companion.photos.reader.vocabulary import LOGO, TRIMMINGS
from companion.photos.reader.wording import key

LEAST_LIKENESS = 70
REMEMBERED = 1000  # a card is judged again each time more of it has been read
_TRIMMING_HANDICAP = 4
_ATTACK_LIKENESS = 76


class CardText(NamedTuple):
    """What can be read on one printing of a Pokémon, in one language."""

    id: str
    language: str
    name: str
    english_key: str  # of its name
    hp: int
    attacks: tuple[str, ...]  # their names' keys
    damage: tuple[int, ...]  # 0 for an attack that does none
    evolves_from: str  # the key of an English name
    number: str
    is_rare: bool  # a promo, or without a picture: the last choice among equals

    @property
    def play(self) -> tuple[str, int, tuple[int, ...]]:
        """What decides how it plays, which is the same for reprints and in every language."""
        return self.english_key, self.hp, self.damage

    @classmethod
    def of(cls, card: Printing) -> "CardText":
        """Return what is printed on an English card of the catalogue."""
        attacks = card.attacks or ()
        return cls(
            card.id or "",
            ENGLISH,
            card.name,
            key(card.name),
            card.hp,
            tuple(key(each.name) for each in attacks if each.name),
            tuple(int(re.sub(r"\D", "", each.damage) or 0) for each in attacks),
            key(card.evolves_from or ""),
            spelling.number_key(card.number),
            "/" not in card.number or not card.has_picture,
        )

    def translated(self, names: Translation) -> "CardText":
        """Return the same card in another language. An attack that has lost its name is ""."""
        lost = ("",) * (len(self.attacks) - len(names.attacks))
        attacks = *map(key, names.attacks), *lost
        return self._replace(id=names.id, language=names.language, name=names.name, attacks=attacks)


class Names:
    """The names of one category."""

    def __init__(self, names: Iterable[str]) -> None:
        self._whole: dict[str, list[str]] = defaultdict(list)  # by key, like the next
        self._trimmed: dict[str, list[str]] = defaultdict(list)
        key_of = cache(key)
        for name in names:
            self._whole[key_of(name)].append(name)
            self._trimmed[key_of(TRIMMINGS.sub("", name))].append(name)
        self._keys = list(self._whole | self._trimmed)
        self._spellings = Lookalikes(self._keys)
        self.like = lru_cache(REMEMBERED)(self._like)

    def _like(self, title: str) -> dict[str, float]:
        """Each name that this may be, with its likeness out of 100."""
        read, found = key(title), dict[str, float]()
        alike = cache(lambda text: self._spellings.like(text, LEAST_LIKENESS))
        for text, names, handicap in (
            (read, self._whole, 0),
            (read, self._trimmed, _TRIMMING_HANDICAP),
            (LOGO.sub("", read), self._trimmed, _TRIMMING_HANDICAP),
        ):
            for place, likeness in alike(text):
                for name in names.get(self._keys[place], ()):
                    found[name] = max(found.get(name, 0), likeness - handicap)
        return found

    def likeness(self, title: str) -> float:
        """Return how like the nearest name a title is, out of 100."""
        return max(self.like(title).values(), default=0)


Source = str | Translation  # of a CardText: an English card's id, or that card's other names


class Attacks:
    """Some cards, by their attacks' names."""

    def __init__(
        self, cards: Iterable[tuple[Source, Iterable[str]]], text_of: Callable[[Source], CardText]
    ) -> None:
        self._cards: dict[str, list[Source]] = defaultdict(list)
        self._text_of, key_of = text_of, cache(key)
        for card, attacks in cards:
            for attack_key in filter(None, map(key_of, attacks)):
                self._cards[attack_key].append(card)
        self._keys = list(self._cards)
        self._spellings = Lookalikes(self._keys)
        self.like = lru_cache(REMEMBERED)(self._like)

    def __contains__(self, text_key: str) -> bool:
        return text_key in self._cards

    def cards_with(self, attack_key: str) -> list[CardText]:
        """Return every one of the cards that has this attack."""
        return list(map(self._text_of, self._cards.get(attack_key, ())))

    def _like(self, text_key: str) -> dict[str, float]:
        """The key of each attack that this may be, with its likeness out of 100."""
        found = self._spellings.like(text_key, _ATTACK_LIKENESS)
        return {self._keys[place]: likeness for place, likeness in found}


class _NamedAttack(msgspec.Struct):
    name: str = ""


class _AttackNames(msgspec.Struct):
    """The one part of a printing that is read before any card is seen."""

    attacks: tuple[_NamedAttack, ...] | None = None


class Lexicon:
    """All that the reader knows of a catalogue. Its look-ups raise NoCatalogue.

    A phone takes seconds to read every card, so printings stay JSON until they are wanted, and
    another language's attacks are read only for a name or a language that a photo shows.
    """

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._printings: dict[str, bytes] = {}  # by id
        self._named: dict[str, list[str]] = defaultdict(list)
        names: dict[Category, dict[str, None]] = {each: {} for each in get_args(Category)}
        with catalogue.reading() as (database, self.index):
            self.languages = frozenset({ENGLISH, *database.languages})
            for listing, printing in database.everything():
                names[listing.category][listing.name] = None
                if listing.category == "Pokemon" and printing:
                    self._printings[listing.id] = printing
                    self._named[listing.name].append(listing.id)
            for other in database.other_names():
                names[other.category][other.name] = None
        self.names = {category: Names(each) for category, each in names.items()}
        self._text_of, self._attacks_in = cache(self._read_text), cache(self._read_attacks)
        self._translations_named = cache(self._read_translations_named)
        self.attacks_of = cache(self._attacks_of)
        self._attacks_in(ENGLISH)

    def named(self, name: str) -> list[CardText]:
        """Return every printing of the Pokémon with this name, in each language that has it."""
        sources = *self._named.get(name, ()), *self._translations_named(name)
        return list(map(self._text_of, sources))

    def listings(self, name: str, category: Category) -> list[CardListing]:
        """Return the Trainers or the Energy cards with this name, the likeliest first."""
        with self._catalogue.reading() as (database, _):
            return database.named(name, category)

    def attacks_in(self, languages: Collection[str]) -> list[Attacks]:
        """Return all attacks in English, and in those of these languages that were fetched."""
        return list(map(self._attacks_in, sorted(self.languages & {ENGLISH, *languages})))

    def _attacks_of(self, name: str) -> Attacks:
        """The attacks that a Pokémon of this name has in other languages than English."""
        return Attacks(((x, x.attacks) for x in self._translations_named(name)), self._text_of)

    def _read_attacks(self, language: str) -> Attacks:
        if language != ENGLISH:
            with self._catalogue.reading() as (database, _):
                cards = self._pokemon(database.translations_in(language))
            return Attacks(((each, each.attacks) for each in cards), self._text_of)
        decode = msgspec.json.Decoder(_AttackNames).decode
        names = ([x.name for x in decode(each).attacks or ()] for each in self._printings.values())
        return Attacks(zip(self._printings, names, strict=True), self._text_of)

    def _read_translations_named(self, name: str) -> list[Translation]:
        with self._catalogue.reading() as (database, _):
            return self._pokemon(database.translations_named(name))

    def _pokemon(self, cards: Iterable[Translation]) -> list[Translation]:
        return [each for each in cards if each.card_id in self._printings]

    def _read_text(self, source: Source) -> CardText:
        if isinstance(source, Translation):
            return self._text_of(source.card_id).translated(source)
        return CardText.of(msgspec.json.decode(self._printings[source], type=Printing))
