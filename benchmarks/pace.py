"""How many turns and taps a game takes, played by the engine with random real cards."""

import random
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from benchmarks.harness import Figure
from companion.d20 import prompts
from companion.rules.core import SEATS, other
from companion.rules.d20 import engine, moves, pace
from companion.rules.d20.bands import FACES
from companion.rules.d20.cards import Card
from companion.rules.d20.house_rules import HouseRules
from companion.rules.d20.settings import Player, Settings
from companion.rules.d20.state import State

GAMES = 4000
_JUST_ROLL = HouseRules(just_roll=True)


class Style(NamedTuple):
    name: str
    sizes: tuple[int, int] = (20, 20)
    retreat_limit: int | None = 0
    has_saved_decks: bool = False
    most_taps: float | None = None  # a turn
    switches: HouseRules = HouseRules()
    shields: tuple[int, int] = (0, 0)


STYLES = (
    Style("20 v 20, no retreats", most_taps=1.35),
    Style("20 v 20, no retreats, saved decks", has_saved_decks=True, most_taps=1.05),
    Style("20 v 18, no retreats", sizes=(20, 18)),
    Style("6 v 6, no retreats", sizes=(6, 6)),
    Style("20 v 20, retreating whenever hurt, limit 3", retreat_limit=3),
    Style("20 v 20, retreating whenever hurt", retreat_limit=None),
    Style("6 v 6, the first has 1 shield", sizes=(6, 6), shields=(1, 0)),
    Style("6 v 6, the first has 2 shields", sizes=(6, 6), shields=(2, 0)),
    Style("20 v 20, the first has 2 shields", shields=(2, 0)),
    Style("20 v 20, Weakness", switches=HouseRules(weakness=True)),
    Style("20 v 20, damage adds up", switches=HouseRules(damage_adds_up=True)),
    Style("6 v 6, damage adds up", sizes=(6, 6), switches=HouseRules(damage_adds_up=True)),
    Style("20 v 20, both switches", switches=HouseRules(damage_adds_up=True, weakness=True)),
    Style("20 v 20, Just roll", most_taps=1, switches=_JUST_ROLL),
    Style(
        "20 v 20, Just roll, saved decks", has_saved_decks=True, most_taps=1, switches=_JUST_ROLL
    ),
    Style("6 v 6, Just roll", sizes=(6, 6), most_taps=1, switches=_JUST_ROLL),
    Style("6 v 6, Just roll, 1 retreat", (6, 6), retreat_limit=1, most_taps=1, switches=_JUST_ROLL),
)


def answer(state: State, attacker: Card, defender: Card) -> moves.AnyMove:
    points = attacker.attack_for(state.open_hit).points
    is_weak = state.settings.weakness and not set(attacker.all_types).isdisjoint(
        defender.weakness or ()
    )
    if state.question == "weak":
        return moves.Answer(weak=is_weak)
    if state.question == "number":
        player, of = state.missing_number
        return moves.SetNumber(player, of, defender.hp if of == "hp" else points)
    return moves.Answer(enough=points * (1 + is_weak) >= defender.hp)


def pick(state: State, piles: list[deque[Card]]) -> moves.Pick:
    seat = state.picker
    deck, card = state.settings.players[seat].deck, piles[seat][0]
    return moves.Pick(seat, min(each for each in state.sides[seat].unseen if deck[each] == card))


def next_tap(state: State, piles: list[deque[Card]], rng: random.Random) -> list[moves.AnyMove]:
    """The moves of a truthful player's next tap, given the real cards on top of `piles`."""
    turn = state.turn
    attacker, defender = piles[turn][0], piles[other(turn)][0]
    wanted, change = prompts.wanted(state, wants_sums=False), prompts.change(state)
    if state.question and wanted == "pick":
        return [pick(state, piles)]
    if state.question:
        return [answer(state, attacker, defender)]
    if change == "swap" and state.attacker.tapped and state.settings.just_roll:
        return [moves.Swap(), moves.Roll(rng.choice(FACES))]
    if change and state.attacker.tapped:
        return [moves.Swap() if change == "swap" else moves.Retreat()]
    roll = moves.Roll(rng.choice(FACES))
    if wanted == "pick":
        return [pick(state, piles), roll]
    return [moves.SetKind(turn, attacker.kind), roll] if wanted == "kind" else [roll]


def play(style: Style, cards: list[Card], rng: random.Random) -> tuple[int, int, bool]:
    """Taps, turns, and whether the first player won."""
    piles = [deque(rng.sample(cards, size)) for size in style.sizes]
    players = tuple(
        Player(
            name="P",
            deck_size=len(pile),
            deck=tuple(pile) if style.has_saved_decks else (),
            shields=shields,
        )
        for pile, shields in zip(piles, style.shields, strict=True)
    )
    rules = replace(style.switches, retreat_limit=style.retreat_limit)
    state, taps = engine.start(Settings(players=players).under(rules)), 0
    while not state.over:
        taps += 1
        for move in next_tap(state, piles, rng):
            if isinstance(move, moves.Retreat | moves.Swap):
                piles[state.turn].rotate(-1)
            state, _ = engine.play(state, move)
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
        lives = (style.sizes[seat] + style.shields[seat] for seat in SEATS)
        expected = pace.expected_turns(*lives, style.switches)
        yield Figure(
            style.name,
            f"{turns / GAMES:.0f} turns ({expected} expected), {taps / turns:.2f} taps a turn, "
            f"first player wins {wins / GAMES:.0%}",
            f"at most {style.most_taps} taps" if style.most_taps else "",
            style.most_taps is None or taps / turns <= style.most_taps,
        )
