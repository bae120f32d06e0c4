"""Looking up what was nearly read right: which Pokémon some clues point to, and how surely."""

from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from companion.catalogue.languages import ENGLISH
from companion.photos.reader import wording
from companion.photos.reader.layout import Clues
from companion.photos.reader.lexicon import LEAST_LIKENESS, REMEMBERED, CardText, Lexicon
from companion.photos.reader.vocabulary import PS_LANGUAGES
from companion.photos.reader.wording import key

MOST_CANDIDATES = 4
# Points for each clue: roughly, the logarithm of how far it narrows the catalogue down.
_NAME, _ATTACK, _HP, _DAMAGE, _EVOLUTION, _NUMBER = 12, 6, 4, 1.5, 2, 6
_UNSEEN_ATTACK, _ABSENT_ATTACK = -1.5, -3  # before a close look, and after one
_NEARLY = 0.25  # of those points, for a number that is one slip away
_WRONG_LANGUAGE, _ODD_LANGUAGE = -2, -0.5  # going by its own wording, and by the cards beside it
_SURE_MARGIN, _LANGUAGE_MARGIN = 2.9, 1.5
_LEAST_POINTS = 7
_OFFERED_WITHIN = 9
_CLEAR_LIKENESS, _EXACT = 85, 100
_NO_LIKENESS = 55


class PhotoMatch(NamedTuple):
    """The Pokémon that one card may be."""

    candidates: tuple[CardText, ...] = ()  # the likeliest first, and no two that play alike
    sure: bool = False
    points: float = 0
    has_twins: bool = False  # printings so like the likeliest that only their number would tell
    reprints: tuple[str, ...] = ()  # the ids of those twins that play as it does
    is_language_open: bool = False  # what was read may be another language's print


class _Evidence:
    def __init__(self, lexicon: Lexicon, clues: Clues, nearby: frozenset[str]) -> None:
        self.clues, self._nearby = clues, nearby or {ENGLISH}
        self._told = clues.languages & lexicon.languages
        names = _best_of([lexicon.names["Pokemon"].like(title) for title in clues.titles])
        # By key, since one name has several spellings in the catalogue.
        self._names = _best_of([{key(name): likeness} for name, likeness in names.items()])
        openings = {each for line in clues.attack_lines for each in wording.openings(line)}
        openings |= set(map(key, clues.attack_lines))
        sources = (
            *lexicon.attacks_in(clues.languages | nearby),
            *map(lexicon.attacks_of, names),
        )
        self.attacks = _best_of([source.like(each) for source in sources for each in openings])
        self.cards = [card for name in names for card in lexicon.named(name)]
        self.cards += [
            card for x in sources for each in self.attacks for card in x.cards_with(each)
        ]
        self._parents = _parents(lexicon, clues)
        # A set's symbol or code may be read as the start of the number.
        self._numbers = {*clues.numbers, *(each.lstrip(ascii_uppercase) for each in clues.numbers)}

    def points(self, card: CardText) -> float:
        """Score how well a card fits the clues."""
        points = _NAME * _weight(self._names.get(key(card.name), 0)) + _HP * self._hp_fit(card)
        unseen = _ABSENT_ATTACK if self.clues.is_from_close_look else _UNSEEN_ATTACK
        for attack in card.attacks:
            points += _ATTACK * _weight(self.attacks.get(attack, 0)) or unseen
        read = self.clues.damage
        fitting = sum(min(read.count(each), card.damage.count(each)) for each in set(read))
        points += _DAMAGE * (fitting - (len(read) - fitting))
        is_child = any(_likeness(x, card.evolves_from) >= LEAST_LIKENESS for x in self._parents)
        points += _EVOLUTION * is_child + _ODD_LANGUAGE * (card.language not in self._nearby)
        if self._told and card.language not in self._told:
            points += _WRONG_LANGUAGE
        return points + _NUMBER * self._number_fit(card)

    def is_plausible(self, card: CardText) -> bool:
        """Say whether a card is worth offering.

        A name alone is not enough where the HP says otherwise. Nor is one attack without a name.
        """
        attacks, hp = self._attacks_seen(card), self._hp_fit(card)
        if key(card.name) not in self._names:
            return attacks + (hp > 0) >= 2
        return attacks > 0 or hp > 0 or (hp == 0 and self._names[key(card.name)] >= _CLEAR_LIKENESS)

    def confirms(self, card: CardText) -> bool:
        """Say whether the clues bear a card out.

        Fakes have real names, and so may cards in a language that was not fetched, so an attack
        must show too.
        """
        clues, attacks = self.clues, self._attacks_seen(card)
        read, printed = set(clues.damage), set(card.damage) - {0}
        if self._hp_fit(card) == 1 and attacks == len(card.attacks) > 1:
            read -= set(clues.faint_damage)  # all else fits, so that is more likely a misreading
        is_damage_wrong = read - printed and printed - read
        if is_damage_wrong or (clues.hp and self._hp_fit(card) < 1):
            return False
        if key(card.name) not in self._names or (
            clues.languages and card.language not in clues.languages
        ):
            return False
        if self.may_be_translated(card) and self._shows_another_attack(card):
            return False
        return attacks > 0 if card.attacks else self._number_fit(card) == 1

    def may_be_translated(self, card: CardText) -> bool:
        """Say whether nothing rules out a print with other attacks' names.

        Languages share some, such as Smog, and Impacto is nearly Impact.
        """
        is_exact = all(self.attacks.get(attack) == _EXACT for attack in card.attacks)
        return not (is_exact or self.clues.languages)

    def _shows_another_attack(self, card: CardText) -> bool:
        names = ({key(each), *wording.openings(each)} for each in self.clues.clear_names)
        return any(readings.isdisjoint(card.attacks) for readings in names)

    def _attacks_seen(self, card: CardText) -> int:
        return sum(attack in self.attacks for attack in card.attacks)

    def _number_fit(self, card: CardText) -> float:
        slips = (Levenshtein.distance(card.number, each) for each in self._numbers)
        return {0: 1, 1: _NEARLY}.get(min(slips, default=-1), 0)

    def _has_ps_before_hp(self, card: CardText) -> bool:
        """Whether the tiny PS of its language was read as digits."""
        misread = {int(f"{label}{card.hp}") for label in (5, 85, 95)}
        return card.language in PS_LANGUAGES and not misread.isdisjoint(self.clues.hp)

    def _hp_fit(self, card: CardText) -> float:
        if not self.clues.hp:
            return 0
        if card.hp in self.clues.hp or self._has_ps_before_hp(card):
            return 1
        # The level or label before it, or the symbol after it, may have run into its digits.
        near = any(hp == card.hp * 10 or str(hp).endswith(str(card.hp)) for hp in self.clues.hp)
        return _NEARLY if near else -1


def match(lexicon: Lexicon, clues: Clues, nearby: frozenset[str] = frozenset()) -> PhotoMatch:
    """Return the Pokémon that fit the clues best, beside cards in the `nearby` languages."""
    evidence = _Evidence(lexicon, clues, nearby)
    points = {card: evidence.points(card) for card in dict.fromkeys(evidence.cards)}
    ranked = sorted(filter(evidence.is_plausible, points), key=lambda x: (-points[x], x.is_rare))
    if not ranked or points[ranked[0]] < _LEAST_POINTS:
        return PhotoMatch()
    best, top = ranked[0], points[ranked[0]]
    plays = {best.play: best}
    for card in ranked:
        if points[card] >= top - _OFFERED_WITHIN:
            plays.setdefault(card.play, card)
    has_rival = any(points[card] > top - _SURE_MARGIN for card in points if card.play != best.play)
    close = [card for card in ranked[1:] if points[card] > top - _SURE_MARGIN]
    twins = [card for card in close if card.language == best.language or card.play != best.play]
    is_tied = any(points[card] > top - _LANGUAGE_MARGIN for card in close if card not in twins)
    return PhotoMatch(
        candidates=tuple(plays.values())[:MOST_CANDIDATES],
        sure=not has_rival and evidence.confirms(best),
        points=top,
        has_twins=evidence.confirms(best) and bool(twins),
        reprints=tuple(card.id for card in twins if card.play == best.play),
        is_language_open=is_tied or evidence.may_be_translated(best),
    )


def _parents(lexicon: Lexicon, clues: Clues) -> set[str]:
    """The keys of the English names that it may evolve from."""
    if not clues.evolves_from:
        return set()
    names = lexicon.names["Pokemon"].like(clues.evolves_from) if clues.languages - {ENGLISH} else {}
    return {clues.evolves_from, *(x.english_key for name in names for x in lexicon.named(name)[:1])}


def _weight(likeness: float) -> float:
    return max(likeness - _NO_LIKENESS, 0) / (100 - _NO_LIKENESS)


def _best_of(likenesses: list[dict[str, float]]) -> dict[str, float]:
    """Each thing with its greatest likeness, in an order that is the same on every run."""
    return dict(sorted(pair for each in likenesses for pair in each.items()))


_likeness = lru_cache(REMEMBERED)(fuzz.ratio)  # a name's printings share their parent
