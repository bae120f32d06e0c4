"""Which Pokémon some clues point to, and whether that is beyond doubt."""

from collections import Counter
from string import ascii_uppercase
from typing import NamedTuple

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from companion.photos.reader import wording
from companion.photos.reader.clues import Clues
from companion.photos.reader.lexicon import LEAST_LIKENESS, Entry, Lexicon

MOST_CANDIDATES = 4
# Points for each clue: roughly, the logarithm of how far it narrows the catalogue down.
_NAME, _ATTACK, _HP, _DAMAGE, _EVOLUTION, _NUMBER = 12, 6, 4, 1.5, 2, 6
_UNSEEN_ATTACK, _ABSENT_ATTACK = -1.5, -3  # before a close look, and after one
_NEARLY = 0.25  # of those points, for a number that is one slip away
_SURE_LEAD = 2.9
_LEAST_POINTS = 7
_OFFERED_WITHIN = 9
_CLEAR_LIKENESS = 85
_NO_LIKENESS = 55


class PhotoMatch(NamedTuple):
    candidates: tuple[Entry, ...] = ()  # the likeliest first, and no two that play alike
    sure: bool = False
    points: float = 0
    has_twins: bool = False  # printings so like the likeliest that only their number would tell


class _Evidence:
    def __init__(self, lexicon: Lexicon, clues: Clues) -> None:
        self.clues = clues
        self.names = _best_of([lexicon.names["Pokemon"].like(title) for title in clues.titles])
        openings = {each for line in clues.attack_lines for each in wording.openings(line)}
        openings |= set(map(wording.key, clues.attack_lines))
        self.attacks = _best_of([lexicon.attacks_like(each) for each in openings])
        # A set's symbol or code may be read as the start of the number.
        self._numbers = {*clues.numbers, *(each.lstrip(ascii_uppercase) for each in clues.numbers)}

    def points(self, card: Entry) -> float:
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

    def is_plausible(self, card: Entry) -> bool:
        """A name alone is not, where the HP says otherwise. Nor is one attack without a name."""
        attacks, hp = self._attacks_seen(card), self._hp_fit(card)
        if card.name not in self.names:
            return attacks + (hp > 0) >= 2
        return attacks > 0 or hp > 0 or (hp == 0 and self.names[card.name] >= _CLEAR_LIKENESS)

    def confirms(self, card: Entry) -> bool:
        """Fakes have real names and foreign cards real numbers, so an English attack must show."""
        clues, attacks = self.clues, self._attacks_seen(card)
        read, printed = set(clues.damage), set(card.damage) - {0}
        is_damage_wrong = read - printed and printed - read
        if clues.is_foreign or is_damage_wrong or (clues.hp and card.hp not in clues.hp):
            return False
        if card.name not in self.names:
            return False
        return attacks > 0 if card.attacks else self._number_fit(card) == 1

    def _attacks_seen(self, card: Entry) -> int:
        return sum(attack in self.attacks for attack in card.attacks)

    def _number_fit(self, card: Entry) -> float:
        slips = (Levenshtein.distance(card.number, each) for each in self._numbers)
        return {0: 1, 1: _NEARLY}.get(min(slips, default=-1), 0)

    def _hp_fit(self, card: Entry) -> float:
        if not self.clues.hp:
            return 0
        if card.hp in self.clues.hp:
            return 1
        # The level or label before it, or the symbol after it, may have run into its digits.
        near = any(hp == card.hp * 10 or str(hp).endswith(str(card.hp)) for hp in self.clues.hp)
        return _NEARLY if near else -1


def match(lexicon: Lexicon, clues: Clues) -> PhotoMatch:
    evidence = _Evidence(lexicon, clues)
    cards = [card for name in evidence.names for card in lexicon.named[name]]
    cards += [card for attack in evidence.attacks for card in lexicon.with_attack[attack]]
    points = {card: evidence.points(card) for card in dict.fromkeys(cards)}
    ranked = sorted(filter(evidence.is_plausible, points), key=lambda x: (-points[x], x.is_rare))
    if not ranked or (top := points[best := ranked[0]]) < _LEAST_POINTS:
        return PhotoMatch()
    plays = {best.play: best}
    for card in ranked:
        if points[card] >= top - _OFFERED_WITHIN:
            plays.setdefault(card.play, card)
    has_rival = any(points[card] > top - _SURE_LEAD for card in points if card.play != best.play)
    return PhotoMatch(
        candidates=tuple(plays.values())[:MOST_CANDIDATES],
        sure=not has_rival and evidence.confirms(best),
        points=top,
        has_twins=evidence.confirms(best) and any(points[x] > top - _SURE_LEAD for x in ranked[1:]),
    )


def _weight(likeness: float) -> float:
    return max(likeness - _NO_LIKENESS, 0) / (100 - _NO_LIKENESS)


def _best_of(findings: list[dict[str, float]]) -> dict[str, float]:
    """Each thing with its greatest likeness, in an order that is the same on every run."""
    return dict(sorted(pair for each in findings for pair in each.items()))
