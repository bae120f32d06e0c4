"""Dealing two decks that are evenly matched.

A deal begins by chance, and then changes one card at a time, so that it differs every time and
keeps strong cards too. A quick guess steers that. The decks are then played out, and if the guess
was off, the changing goes on with an allowance for it.
"""

import random
from collections.abc import Sequence
from functools import cache, partial

from companion.catalogue.printing import Printing
from companion.d20 import odds
from companion.rules.core import SEATS, other
from companion.rules.d20.house_rules import HouseRules

FAIR = 0.05  # how far from a half a fair chance may be

_GOOD_DEAL, _GOOD_GUESS = 0.025, 0.005  # how close to its aim each must come
_HOPELESS = 0.4
_MOST_ROUNDS = 3
_MOST_TRIES = 200
_YARDSTICKS = 3  # from each deck, against which a card's strength is judged


def chance(decks: Sequence[Sequence[Printing]], rules: HouseRules, first: int) -> float:
    """Return the chance that the first of two whole decks wins, if the seat `first` starts."""
    profiles = [[odds.profile(card, rules) for card in deck] for deck in decks]
    return odds.played(profiles, rules, first)


def deal(
    boxes: Sequence[Sequence[Printing]],
    size: int,
    rules: HouseRules,
    first: int,
    generator: random.Random,
) -> list[list[Printing]]:
    """Deal two decks, from one box or from one each, as evenly matched as can be found.

    A box has an entry for each copy, and must have enough.
    """
    begin = partial(_Dealer, boxes, size, rules, first, generator)
    dealer, aim, deals = begin(), 0.5, []
    if rules.just_roll:  # every card is as good as any other
        return dealer.decks
    for _ in range(_MOST_ROUNDS):
        guess = dealer.steer_to(aim)
        lead = chance(dealer.decks, rules, first) - 0.5
        deals.append((abs(lead), [list(deck) for deck in dealer.decks]))
        if abs(lead) <= _GOOD_DEAL or (abs(lead) > _HOPELESS and len(boxes) > 1):
            break
        is_stuck = abs(guess - aim) > FAIR  # no one card helps, as when a deck has a giant
        dealer, aim = (begin(), 0.5) if is_stuck else (dealer, guess - lead)
    return min(deals, key=lambda each: each[0])[1]


class _Dealer:
    """Two decks, and the spare cards that each may take."""

    def __init__(
        self,
        boxes: Sequence[Sequence[Printing]],
        size: int,
        rules: HouseRules,
        first: int,
        generator: random.Random,
    ) -> None:
        self._rules, self._first, self._generator = rules, first, generator
        shuffled = [generator.sample(box, len(box)) for box in boxes]
        self._spares = shuffled[0], shuffled[-1]
        self.decks = [[spare.pop() for _ in range(size)] for spare in self._spares]
        self._profile = cache(partial(odds.profile, rules=rules))
        self._strength = cache(self._strength_of)
        self._yardsticks = [
            self._profile(card) for deck in self.decks for card in deck[:_YARDSTICKS]
        ]

    def steer_to(self, aim: float) -> float:
        """Change cards until the first deck's guessed chance is close to `aim`, and return it."""
        profiles = [list(map(self._profile, deck)) for deck in self.decks]
        guess = odds.guessed(profiles, self._rules, self._first)
        for tries in range(_MOST_TRIES):
            if abs(guess - aim) <= _GOOD_GUESS:
                break
            seat = self._generator.choice(SEATS)
            deck, source = self.decks[seat], self._source_for(seat)
            if not source:
                continue
            # The longer it stays uneven, the more cards are looked at for the one that helps most.
            looks = 1 + tries // 4 if abs(guess - aim) > FAIR else 1
            is_behind = (guess < aim) == (seat == 0)
            out = self._place_in(deck, looks, strongest=not is_behind)
            new = self._place_in(source, looks, strongest=is_behind)
            tried = [list(each) for each in profiles]
            tried[seat][out] = self._profile(source[new])
            if source is self.decks[other(seat)]:
                tried[other(seat)][new] = profiles[seat][out]
            new_guess = odds.guessed(tried, self._rules, self._first)
            if abs(new_guess - aim) <= abs(guess - aim):
                deck[out], source[new] = source[new], deck[out]
                profiles, guess = tried, new_guess
        return guess

    def _source_for(self, seat: int) -> list[Printing]:
        """Decks from one box may also swap cards."""
        is_shared, spare = self._spares[0] is self._spares[1], self._spares[seat]
        swaps = is_shared and (not spare or self._generator.choice((True, False)))
        return self.decks[other(seat)] if swaps else spare

    def _place_in(self, cards: list[Printing], looks: int, *, strongest: bool) -> int:
        places = self._generator.choices(range(len(cards)), k=looks)
        choose = max if strongest else min
        return choose(places, key=lambda place: self._strength(cards[place]))

    def _strength_of(self, card: Printing) -> float:
        own = self._profile(card)
        lasts = sum(odds.life(rival, own, self._rules) for rival in self._yardsticks)
        return lasts / sum(odds.life(own, rival, self._rules) for rival in self._yardsticks)
