"""Looking up what was nearly read right: which Pokémon some clues point to, and how surely."""

import re
from collections import Counter, defaultdict
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import Levenshtein

from companion.catalogue import spelling
from companion.catalogue.database import CardDatabase, CardListing, Category
from companion.catalogue.printing import Printing
from companion.photos.reader import wording
from companion.photos.reader.layout import Clues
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

MOST_CANDIDATES = 4
# Points for each clue: roughly, the logarithm of how far it narrows the catalogue down.
_NAME, _ATTACK, _HP, _DAMAGE, _EVOLUTION, _NUMBER = 12, 6, 4, 1.5, 2, 6
_UNSEEN_ATTACK, _ABSENT_ATTACK = -1.5, -3  # before a close look, and after one
_NEARLY = 0.25  # of those points, for a number that is one slip away
_SURE_MARGIN = 2.9
_LEAST_POINTS = 7
_OFFERED_WITHIN = 9
_CLEAR_LIKENESS = 85
_NO_LIKENESS = 55


class CardText(NamedTuple):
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
        """What decides how it plays, which is the same for reprints."""
        return key(self.name), self.hp, self.damage

    @classmethod
    def of(cls, card: Printing) -> "CardText":
        """Return what is printed on a card of the catalogue."""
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
        """Return how like the nearest name a title is, out of 100."""
        return max(self.like(title).values(), default=0)


class Lexicon:
    """The catalogue's names and attacks, arranged for inexact look-ups."""

    def __init__(self, database: CardDatabase) -> None:
        self.named: dict[str, list[CardText]] = {}
        self.others: dict[str, list[CardListing]] = {}  # Trainers and Energy
        self.with_attack: dict[str, list[CardText]] = defaultdict(list)
        names: dict[Category, list[str]] = {"Pokemon": [], "Trainer": [], "Energy": []}
        for name, category, _ in database.names():
            names[category].append(name)
            listings = database.named(name, category)
            if category != "Pokemon":
                self.others[name] = listings
                continue
            self.named[name] = list(map(CardText.of, database.printings(listings)))
            for entry in self.named[name]:
                for attack in entry.attacks:
                    self.with_attack[attack].append(entry)
        self.names = {category: Names(each) for category, each in names.items()}
        self._attacks = list(self.with_attack)
        self.attacks_like = lru_cache(_REMEMBERED)(self._attacks_like)

    def _attacks_like(self, text_key: str) -> dict[str, float]:
        found = _near(text_key, self._attacks, _ATTACK_LIKENESS)
        return {self._attacks[place]: likeness for place, likeness in found}


class PhotoMatch(NamedTuple):
    """The Pokémon that one card may be."""

    candidates: tuple[CardText, ...] = ()  # the likeliest first, and no two that play alike
    sure: bool = False
    points: float = 0
    has_twins: bool = False  # printings so like the likeliest that only their number would tell


class _Evidence:
    def __init__(self, lexicon: Lexicon, clues: Clues) -> None:
        self.clues = clues
        self.names = _best_of([lexicon.names["Pokemon"].like(title) for title in clues.titles])
        openings = {each for line in clues.attack_lines for each in wording.openings(line)}
        openings |= set(map(key, clues.attack_lines))
        self.attacks = _best_of([lexicon.attacks_like(each) for each in openings])
        # A set's symbol or code may be read as the start of the number.
        self._numbers = {*clues.numbers, *(each.lstrip(ascii_uppercase) for each in clues.numbers)}

    def points(self, card: CardText) -> float:
        """Score how well a card fits the clues."""
        points = _NAME * _weight(self.names.get(card.name, 0)) + _HP * self._hp_fit(card)
        unseen = _ABSENT_ATTACK if self.clues.is_from_close_look else _UNSEEN_ATTACK
        for attack in card.attacks:
            points += _ATTACK * _weight(self.attacks.get(attack, 0)) or unseen
        read, printed = Counter(self.clues.damage), Counter(card.damage)
        points += _DAMAGE * ((read & printed).total() - (read - printed).total())
        if self.clues.evolves_from:
            likeness = fuzz.ratio(self.clues.evolves_from, card.evolves_from)
            points += _EVOLUTION * (likeness >= LEAST_LIKENESS)
        return points + _NUMBER * self._number_fit(card)

    def is_plausible(self, card: CardText) -> bool:
        """Say whether a card is worth offering.

        A name alone is not enough where the HP says otherwise. Nor is one attack without a name.
        """
        attacks, hp = self._attacks_seen(card), self._hp_fit(card)
        if card.name not in self.names:
            return attacks + (hp > 0) >= 2
        return attacks > 0 or hp > 0 or (hp == 0 and self.names[card.name] >= _CLEAR_LIKENESS)

    def confirms(self, card: CardText) -> bool:
        """Say whether the clues bear a card out.

        Fakes have real names and foreign cards real numbers, so an English attack must show.
        """
        clues, attacks = self.clues, self._attacks_seen(card)
        read, printed = set(clues.damage), set(card.damage) - {0}
        is_damage_wrong = read - printed and printed - read
        if clues.is_foreign or is_damage_wrong or (clues.hp and card.hp not in clues.hp):
            return False
        if card.name not in self.names:
            return False
        return attacks > 0 if card.attacks else self._number_fit(card) == 1

    def _attacks_seen(self, card: CardText) -> int:
        return sum(attack in self.attacks for attack in card.attacks)

    def _number_fit(self, card: CardText) -> float:
        slips = (Levenshtein.distance(card.number, each) for each in self._numbers)
        return {0: 1, 1: _NEARLY}.get(min(slips, default=-1), 0)

    def _hp_fit(self, card: CardText) -> float:
        if not self.clues.hp:
            return 0
        if card.hp in self.clues.hp:
            return 1
        # The level or label before it, or the symbol after it, may have run into its digits.
        near = any(hp == card.hp * 10 or str(hp).endswith(str(card.hp)) for hp in self.clues.hp)
        return _NEARLY if near else -1


def match(lexicon: Lexicon, clues: Clues) -> PhotoMatch:
    """Return the Pokémon that fit the clues best."""
    evidence = _Evidence(lexicon, clues)
    cards = [card for name in evidence.names for card in lexicon.named[name]]
    cards += [card for attack in evidence.attacks for card in lexicon.with_attack[attack]]
    points = {card: evidence.points(card) for card in dict.fromkeys(cards)}
    ranked = sorted(filter(evidence.is_plausible, points), key=lambda x: (-points[x], x.is_rare))
    if not ranked or points[ranked[0]] < _LEAST_POINTS:
        return PhotoMatch()
    best, top = ranked[0], points[ranked[0]]
    plays = {best.play: best}
    for card in ranked:
        if points[card] >= top - _OFFERED_WITHIN:
            plays.setdefault(card.play, card)
    has_rival = any(points[card] > top - _SURE_MARGIN for card in points if card.play != best.play)
    return PhotoMatch(
        candidates=tuple(plays.values())[:MOST_CANDIDATES],
        sure=not has_rival and evidence.confirms(best),
        points=top,
        has_twins=evidence.confirms(best)
        and any(points[x] > top - _SURE_MARGIN for x in ranked[1:]),
    )


def _weight(likeness: float) -> float:
    return max(likeness - _NO_LIKENESS, 0) / (100 - _NO_LIKENESS)


def _best_of(likenesses: list[dict[str, float]]) -> dict[str, float]:
    """Each thing with its greatest likeness, in an order that is the same on every run."""
    return dict(sorted(pair for each in likenesses for pair in each.items()))


def _near(text: str, keys: list[str], least: float) -> list[tuple[int, float]]:
    found = process.extract(text, keys, scorer=fuzz.ratio, score_cutoff=least, limit=None)
    return [(place, likeness) for _, likeness, place in found if text]
