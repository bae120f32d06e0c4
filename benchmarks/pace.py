"""How many turns and taps a game takes, played by the engine with random real cards."""

import random
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.harness import Figure
from companion.rules.core import other
from companion.rules.d20 import engine, moves
from companion.rules.d20.bands import FACES
from companion.rules.d20.cards import Card
from companion.rules.d20.settings import Player, Settings
from companion.rules.d20.state import State

GAMES = 4000


class Style(NamedTuple):
    name: str
    sizes: tuple[int, int] = (20, 20)
    retreat_limit: int | None = 0
    has_saved_decks: bool = False


STYLES = (
    Style("20 v 20, no retreats"),
    Style("20 v 20, no retreats, saved decks", has_saved_decks=True),
    Style("20 v 18, no retreats", sizes=(20, 18)),
    Style("6 v 6, no retreats", sizes=(6, 6)),
    Style("20 v 20, retreating whenever tapped, limit 3", retreat_limit=3),
    Style("20 v 20, retreating whenever tapped", retreat_limit=None),
)


def next_move(state: State, piles: list[deque[Card]], rng: random.Random) -> moves.AnyMove:
    """What truthful players tap, looking at the real cards on top of `piles`."""
    attacker, defender = piles[state.turn][0], piles[other(state.turn)][0]
    if (picker := state.picker) is not None:
        return moves.Pick(picker, state.settings.players[picker].deck.index(piles[picker][0]))
    if state.question == "kind":
        return moves.Answer(kind=attacker.kind)
    if state.question == "enough":
        return moves.Answer(enough=attacker.attack_for(state.open_hit).points >= defender.hp)
    if engine.can_swap(state) and state.attacker.tapped:
        return moves.Swap()
    return moves.Retreat() if engine.can_retreat(state) else moves.Roll(rng.choice(FACES))


def play(style: Style, cards: list[Card], rng: random.Random) -> tuple[int, int, bool]:
    """Taps, turns, and whether the first player won."""
    piles = [deque(rng.sample(cards, size)) for size in style.sizes]
    players = tuple(
        Player(name="P", deck_size=len(pile), deck=tuple(pile) if style.has_saved_decks else ())
        for pile in piles
    )
    state, taps = engine.start(Settings(players=players, retreat_limit=style.retreat_limit)), 0
    while not state.over:
        move = next_move(state, piles, rng)
        if isinstance(move, moves.Retreat | moves.Swap):
            piles[state.turn].rotate(-1)
        state, taps = engine.play(state, move)[0], taps + 1
        for pile, left in zip(piles, state.cards_left, strict=True):
            if len(pile) > left:
                pile.popleft()
    return taps, state.turns_played, state.winner == 0


def lengths(cards: list[Card]) -> Iterator[Figure]:
    with_attacks = [card for card in cards if card.attacks]
    for style in STYLES:
        rng = random.Random(1)
        played = [play(style, with_attacks, rng) for _ in range(GAMES)]
        taps, turns, wins = map(sum, zip(*played, strict=True))
        yield Figure(
            style.name,
            f"{turns / GAMES:.0f} turns, {taps / turns:.2f} taps a turn, "
            f"first player wins {wins / GAMES:.0%}",
        )
