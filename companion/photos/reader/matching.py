"""Looking up what was nearly read right: which Pokémon some clues point to, and how surely."""

import re
from collections import defaultdict
from functools import cache, lru_cache
from string import ascii_uppercase
from typing import NamedTuple

import msgspec
from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from companion.catalogue import spelling
from companion.catalogue.database import CardDatabase, CardListing, Category
from companion.catalogue.lookalikes import Lookalikes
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
        self._whole = Lookalikes([key(name) for name in names])
        self._trimmed = Lookalikes([key(_TRIMMINGS.sub("", name)) for name in names])
        self.like = lru_cache(_REMEMBERED)(self._like)

    def _like(self, title: str) -> dict[str, float]:
        """Each name that this may be, with its likeness out of 100."""
        read, found = key(title), dict[str, float]()
        for text, keys, handicap in (
            (read, self._whole, 0),
            (read, self._trimmed, _TRIMMING_HANDICAP),
            (_LOGO.sub("", read), self._trimmed, _TRIMMING_HANDICAP),
        ):
            for place, likeness in keys.like(text, LEAST_LIKENESS):
                name = self._names[place]
                found[name] = max(found.get(name, 0), likeness - handicap)
        return found

    def likeness(self, title: str) -> float:
        """Return how like the nearest name a title is, out of 100."""
        return max(self.like(title).values(), default=0)


class _NamedAttack(msgspec.Struct):
    name: str = ""


class _Attacks(msgspec.Struct):
    """The one part of a printing that is read before any card is seen."""

    attacks: tuple[_NamedAttack, ...] | None = None


class Lexicon:
    """The catalogue's names and attacks, arranged for inexact look-ups."""

    def __init__(self, database: CardDatabase) -> None:
        self.others: dict[str, list[CardListing]] = defaultdict(list)  # Trainers and Energy
        # Printings stay JSON until they are wanted, since a phone takes seconds to read them all.
        self._named: dict[str, list[bytes]] = defaultdict(list)
        self._with_attack: dict[str, list[bytes]] = defaultdict(list)
        names: dict[Category, dict[str, None]] = {"Pokemon": {}, "Trainer": {}, "Energy": {}}
        attacks_of, key_of = msgspec.json.Decoder(_Attacks).decode, cache(key)
        for listing, printing in database.everything():
            names[listing.category][listing.name] = None
            if listing.category != "Pokemon":
                self.others[listing.name].append(listing)
            elif printing:
                self._named[listing.name].append(printing)
                for attack in attacks_of(printing).attacks or ():
                    self._with_attack[key_of(attack.name)].append(printing)
        self.names = {category: Names(list(each)) for category, each in names.items()}
        self._attacks = list(filter(None, self._with_attack))
        self._attack_spellings = Lookalikes(self._attacks)
        self._text_of = cache(_text_of)
        self.attacks_like = lru_cache(_REMEMBERED)(self._attacks_like)

    def named(self, name: str) -> list[CardText]:
        """Return every printing of the Pokémon with this name."""
        return list(map(self._text_of, self._named.get(name, ())))

    def with_attack(self, attack_key: str) -> list[CardText]:
        """Return every printing that has this attack."""
        return list(map(self._text_of, self._with_attack.get(attack_key, ())))

    def is_attack(self, text_key: str) -> bool:
        """Say whether any Pokémon has an attack of this name."""
        return bool(text_key) and text_key in self._with_attack

    def _attacks_like(self, text_key: str) -> dict[str, float]:
        found = self._attack_spellings.like(text_key, _ATTACK_LIKENESS)
        return {self._attacks[place]: likeness for place, likeness in found}


def _text_of(printing: bytes) -> CardText:
    return CardText.of(msgspec.json.decode(printing, type=Printing))


class PhotoMatch(NamedTuple):
    """The Pokémon that one card may be."""

    candidates: tuple[CardText, ...] = ()  # the likeliest first, and no two that play alike
    sure: bool = False
    points: float = 0
    has_twins: bool = False  # printings so like the likeliest that only their number would tell
    reprints: tuple[str, ...] = ()  # the ids of those twins that play as it does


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
        read = self.clues.damage
        fitting = sum(min(read.count(each), card.damage.count(each)) for each in set(read))
        points += _DAMAGE * (fitting - (len(read) - fitting))
        if self.clues.evolves_from:
            likeness = _likeness(self.clues.evolves_from, card.evolves_from)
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
    cards = [card for name in evidence.names for card in lexicon.named(name)]
    cards += [card for attack in evidence.attacks for card in lexicon.with_attack(attack)]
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
    twins = [card for card in ranked[1:] if points[card] > top - _SURE_MARGIN]
    return PhotoMatch(
        candidates=tuple(plays.values())[:MOST_CANDIDATES],
        sure=not has_rival and evidence.confirms(best),
        points=top,
        has_twins=evidence.confirms(best) and bool(twins),
        reprints=tuple(card.id for card in twins if card.play == best.play),
    )


def _weight(likeness: float) -> float:
    return max(likeness - _NO_LIKENESS, 0) / (100 - _NO_LIKENESS)


def _best_of(likenesses: list[dict[str, float]]) -> dict[str, float]:
    """Each thing with its greatest likeness, in an order that is the same on every run."""
    return dict(sorted(pair for each in likenesses for pair in each.items()))


_likeness = lru_cache(_REMEMBERED)(fuzz.ratio)  # a name's printings share their parent
