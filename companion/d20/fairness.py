"""How even a game between two decks is, found by playing it many times."""

import math
import random
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import lru_cache
from itertools import pairwise
from statistics import fmean, pstdev
from threading import BoundedSemaphore
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from companion.catalogue.errors import NoEstimate
from companion.language import _, phrase
from companion.rules.core import SEATS, other, with_one
from companion.rules.d20 import ROLLS, engine, moves
from companion.rules.d20.cards import UNKNOWN_DAMAGE, Attack, Card
from companion.rules.d20.house_rules import HouseRules, Life
from companion.rules.d20.settings import MAX_DECK_SIZE, Player, Settings
from companion.rules.d20.state import Fighter, State

# Work is counted in turns, so that the same question gets the same answer where time allows.
_TURNS = 120_000
_MOST_GAMES = 2000
_FEWEST_GAMES = 10
_SEED = 20
_TURNS_FOR_LIVES = 6000  # few enough for a winner screen to wait for

Sizes = tuple[int, int]

_BUSY = phrase("Other decks are being weighed. Try again in a moment.")
_TOO_SLOW = phrase("Weighing the decks took the laptop too long. Try again in a moment.")
_PATIENCE_SECONDS = 5
_waiting_threads = BoundedSemaphore(2)  # all the others stay free for moves


class Matchup(Struct, frozen=True):
    """Two decks, and all else that decides who is likely to win."""

    decks: tuple[tuple[Card, ...], tuple[Card, ...]]  # one entry for each copy
    sizes: Sizes
    first: int = 0
    rules: HouseRules = HouseRules()
    shields: tuple[int, int] = (0, 0)

    @classmethod
    def of(cls, settings: Settings) -> "Matchup":
        """Take the matchup from a game's settings."""
        near, far = settings.players
        decks, sizes = (near.deck, far.deck), (near.deck_size, far.deck_size)
        return cls(decks, sizes, settings.first, settings.rules, (near.shields, far.shields))


class Odds(Struct, frozen=True):
    """How the simulated games went, with piles of these sizes."""

    sizes: Sizes
    chances: tuple[float, float]  # of winning; they add up to 1
    turns: float
    games: int

    @property
    def margin(self) -> float:
        """How far the chances may be off, 19 times in 20."""
        return 0.98 / math.sqrt(self.games)


class Estimate(Struct, frozen=True):
    """The odds of a game as it is set up, and of the most even one."""

    asked: Odds
    even: Odds  # at the sizes closest to even, which may be the ones asked about
    retreats: int  # how many each player was assumed to use
    assumed_cards: int  # how many cards had unknown attacks


class _Game(NamedTuple):
    """For each side, the turn on which it lost its first card, its second and so on."""

    losses: tuple[list[int], list[int]]

    def end(self, sizes: Sizes) -> tuple[int, int]:
        """The last turn and the winner, had the piles been only this big."""
        return min(
            (self.losses[seat][sizes[seat] - 1], other(seat))
            for seat in SEATS
            if len(self.losses[seat]) >= sizes[seat]
        )


Estimator = Callable[[Matchup], Future[Estimate]]  # returns at once, and fails with NoEstimate


def estimate(matchup: Matchup, seconds: float = math.inf) -> Estimate:
    """Estimate the odds by playing games in this thread. If `seconds` run short, it plays fewer."""
    # Retreating without a limit is a matter of patience, which no simulation can know.
    retreats = matchup.rules.retreat_limit or 0
    batches = 3 if retreats else 1

    def batch(sizes: Sizes, retreats: int) -> list[_Game]:
        return list(_games(matchup, sizes, retreats, _TURNS // batches, seconds / batches))

    # Without retreats a game with smaller piles is the start of one with bigger piles.
    level = max(matchup.sizes), max(matchup.sizes)
    games = batch(level, 0)
    asked = _odds(games, matchup.sizes)
    even = min((_odds(games, sizes) for sizes in _handicaps(_odds(games, level))), key=_unevenness)
    if retreats:
        asked = _odds(batch(asked.sizes, retreats), asked.sizes)
        even = (
            asked if even.sizes == asked.sizes else _odds(batch(even.sizes, retreats), even.sizes)
        )
        even = min(asked, even, key=_unevenness)
    unknown = sum(card.attacks is None for deck in matchup.decks for card in deck)
    return Estimate(asked, even, retreats, 0 if matchup.rules.just_roll else unknown)


@lru_cache(maxsize=32)
def lives(matchup: Matchup) -> tuple[Life, Life]:
    """Estimate how long each deck's cards last against the other's, whatever piles and shields."""
    longest = replace(matchup, shields=(0, 0))
    spans: tuple[list[float], list[float]] = [], []
    sizes = MAX_DECK_SIZE, MAX_DECK_SIZE
    for game in _games(longest, sizes, 0, _TURNS_FOR_LIVES, math.inf, fewest=1):
        for seat in SEATS:
            spans[seat].extend(
                (end - start) / 2 for start, end in pairwise([0, *game.losses[seat]])
            )
    # A deck that never lost a card lasts at least as long as the games did.
    first, second = (each or [_TURNS_FOR_LIVES / 2] for each in spans)
    return Life(fmean(first), pstdev(first)), Life(fmean(second), pstdev(second))


def weigh(settings: Settings, estimator: Estimator) -> Estimate:
    """Ask the host how even a game is, without holding up other games. Raises NoEstimate."""
    near, far = settings.players
    if not (near.deck and far.deck):
        raise NoEstimate(_("Pick a saved deck for each player, to see who is likely to win."))
    if not _waiting_threads.acquire(blocking=False):
        raise NoEstimate(_BUSY)
    try:
        return estimator(Matchup.of(settings)).result(_PATIENCE_SECONDS)
    except TimeoutError:
        raise NoEstimate(_TOO_SLOW) from None
    finally:
        _waiting_threads.release()


def _handicaps(level: Odds) -> Iterator[Sizes]:
    """The favourite leaves out no cards, then one, then two. Any head start so far is dropped."""
    favourite = level.chances.index(max(level.chances))
    return (with_one(level.sizes, favourite, size) for size in range(level.sizes[favourite], 0, -1))


def _unevenness(odds: Odds) -> float:
    return abs(odds.chances[0] - 0.5)


def _odds(games: list[_Game], sizes: Sizes) -> Odds:
    ends = [game.end(sizes) for game in games]
    second_wins = sum(winner for _, winner in ends) / len(ends)
    turns = sum(turn for turn, _ in ends) / len(ends)
    return Odds(sizes, (1 - second_wins, second_wins), turns, len(ends))


def _games(
    matchup: Matchup,
    sizes: Sizes,
    retreats: int,
    turns: int,
    seconds: float,
    fewest: int = _FEWEST_GAMES,
) -> Iterator[_Game]:
    stop_at, generator = time.monotonic() + seconds, random.Random(_SEED)
    near, far = (Player(name="A", deck_size=sizes[p], shields=matchup.shields[p]) for p in SEATS)
    rules = replace(matchup.rules, retreat_limit=retreats)
    table = engine.start(Settings(players=(near, far), first=matchup.first).under(rules))
    decks = [[as_fighter(card) for card in deck] for deck in matchup.decks]
    for played in range(_MOST_GAMES):
        if played >= fewest and (turns <= 0 or time.monotonic() > stop_at):
            return
        state = _play_out(_deal(table, decks, generator), generator)
        turns -= state.turns_played
        first, second = ([card.turn_number for card in side.graveyard] for side in state.sides)
        yield _Game((first, second))


def as_fighter(card: Card) -> Fighter:
    """Return a card ready to fight unasked, with a guess for whatever is not known of it."""
    if card.attacks is None:
        card = replace(card, attacks=(Attack(damage=card.hp // 4), Attack(damage=card.hp // 2)))
    elif card.damage_unknown:
        guess = Attack(damage=card.hp // 3)  # for an attack that was counted, but never typed
        attacks = tuple(guess if each.damage == UNKNOWN_DAMAGE else each for each in card.attacks)
        card = replace(card, attacks=attacks)
    # Nobody can be asked here, so an unknown Weakness doubles nothing, and a lost number is 0.
    card = replace(card, type=card.type or "?", weakness=card.weakness or (), damage_unknown=False)
    return Fighter(card.kind, card)


def _deal(table: State, decks: list[list[Fighter]], generator: random.Random) -> State:
    sides = []
    for side, deck in zip(table.sides, decks, strict=True):
        # A pile that is bigger than its saved deck is taken to hold more of the same.
        whole = deck * max(1, side.cards_left // len(deck))
        extra = generator.choices(deck, k=max(0, side.cards_left - len(whole)))
        active, *pile = generator.sample(whole + extra, side.cards_left)
        sides.append(replace(side, active=active, pile=tuple(pile)))
    return replace(table, sides=tuple(sides))


def _play_out(state: State, generator: random.Random) -> State:
    retreating = bool(state.settings.retreat_limit)
    while not state.over:
        move: moves.AnyMove = generator.choice(ROLLS)
        if retreating and state.attacker.tapped:
            if engine.can_swap(state):
                move = moves.Swap()
            elif engine.can_retreat(state):
                move = moves.Retreat()
        state, _ = engine.play(state, move)
    return state
