"""The catalogue's names and attacks, arranged for looking up what was nearly read right."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz, process

from companion.catalogue import spelling
from companion.catalogue.database import Category, Database, Listing
from companion.catalogue.printing import Printing
from companion.photos.reader.wording import key

LEAST_LIKENESS = 70
# These parts of a name are logos or tiny print, so they are often missed or garbled.
_TRIMMINGS = re.compile(
    r"^(?:M|Mega|Alolan|Galarian|Hisuian|Paldean|(?:Single|Rapid) Strike|Origin Forme) "
    r"|(?:[ -](?:ex|EX|GX|V|VMAX|VSTAR|V-UNION|BREAK|LEGEND|LV\.X|G|GL|FB|C|E?4|[δ☆★◇]))+$"
    r"|[♀♂]| \(.*"
)
_LOGO = re.compile(r"(?:vmax|vstar|break|[eg]x|l?v?x|[veg])$")
_TRIMMING_HANDICAP = 4
_ATTACK_LIKENESS = 76
_REMEMBERED = 1000  # a card is judged again each time more of it has been read


class Entry(NamedTuple):
    """What can be read on one printing of a Pokémon."""

    id: str
    name: str
    hp: int
    attacks: tuple[str, ...]  # their names' keys
    damage: tuple[int, ...]  # 0 for an attack that does none
    evolves_from: str
    number: str
    is_rare: bool  # a promo, or without a picture: the last choice among equals

    @property
    def play(self) -> tuple[str, int, tuple[int, ...]]:
        """The same for reprints."""
        return key(self.name), self.hp, self.damage

    @classmethod
    def of(cls, card: Printing) -> "Entry":
        attacks = card.attacks or ()
        return cls(
            card.id or "",
            card.name,
            card.hp,
            tuple(key(each.name) for each in attacks if each.name),
            tuple(int(re.sub(r"\D", "", each.damage) or 0) for each in attacks),
            key(card.evolves_from or ""),
            spelling.number_key(card.number),
            "/" not in card.number or not card.has_picture,
        )


class Names:
    """The names of one category."""

    def __init__(self, names: list[str]) -> None:
        self._names = names
        self._whole = [key(name) for name in names]
        self._trimmed = [key(_TRIMMINGS.sub("", name)) for name in names]
        self.like = lru_cache(_REMEMBERED)(self._like)

    def _like(self, title: str) -> dict[str, float]:
        """Each name that this may be, with its likeness out of 100."""
        read, found = key(title), dict[str, float]()
        for text, keys, handicap in (
            (read, self._whole, 0),
            (read, self._trimmed, _TRIMMING_HANDICAP),
            (_LOGO.sub("", read), self._trimmed, _TRIMMING_HANDICAP),
        ):
            for place, likeness in _near(text, keys, LEAST_LIKENESS):
                name = self._names[place]
                found[name] = max(found.get(name, 0), likeness - handicap)
        return found

    def likeness(self, title: str) -> float:
        return max(self.like(title).values(), default=0)


class Lexicon:
    def __init__(self, database: Database) -> None:
        self.named: dict[str, list[Entry]] = {}
        self.others: dict[str, list[Listing]] = {}  # Trainers and Energy
        self.with_attack: dict[str, list[Entry]] = defaultdict(list)
        names: dict[Category, list[str]] = {"Pokemon": [], "Trainer": [], "Energy": []}
        for name, category, _ in database.names():
            names[category].append(name)
            listings = database.named(name, category)
            if category != "Pokemon":
                self.others[name] = listings
                continue
            self.named[name] = list(map(Entry.of, database.printings(listings)))
            for entry in self.named[name]:
                for attack in entry.attacks:
                    self.with_attack[attack].append(entry)
        self.names = {category: Names(each) for category, each in names.items()}
        self._attacks = list(self.with_attack)
        self.attacks_like = lru_cache(_REMEMBERED)(self._attacks_like)

    def _attacks_like(self, text_key: str) -> dict[str, float]:
        found = _near(text_key, self._attacks, _ATTACK_LIKENESS)
        return {self._attacks[place]: likeness for place, likeness in found}


def _near(text: str, keys: list[str], least: float) -> list[tuple[int, float]]:
    found = process.extract(text, keys, scorer=fuzz.ratio, score_cutoff=least, limit=None)
    return [(place, likeness) for _, likeness, place in found if text]
