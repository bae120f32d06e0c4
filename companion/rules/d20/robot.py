"""The robot: its pile of drawn creatures, its strengths, and what it does on its turn.

It plays by the same rules and makes the same moves as anyone, so its games are ordinary records.
"""

from collections.abc import Callable, Sequence
from math import sqrt
from typing import NamedTuple

from msgspec.structs import replace

from companion.language import phrase
from companion.rules.core import IllegalMove, Move, other, with_one
from companion.rules.d20 import engine, moves
from companion.rules.d20.cards import Attack, Card
from companion.rules.d20.house_rules import MAX_SHIELDS, HouseRules
from companion.rules.d20.settings import CLASSIC, QUICK, Settings
from companion.rules.d20.state import State
from companion.rules.history import History, taps_in
from companion.rules.types import Type

Luck = Callable[[], float]  # gives a new number from 0 to 1 each time

NOT_YOUR_TURN = phrase("It is the robot’s turn.")
NOT_ITS_TURN = phrase("The robot has nothing to do right now.")
KNOWS_ITS_CARDS = phrase("The robot knows its own cards.")


class Strength(NamedTuple):
    """How hard a robot is to beat. benchmarks/robot.py measures it."""

    child_wins: float  # the share of games that random real cards are meant to win
    # Its creatures' mean HP, in a Quick and in a Classic game.
    hp: tuple[int, int]
    hp_where_damage_adds_up: tuple[int, int]
    shields: float  # the child's under Just roll, times the root of the length, as luck grows


STRENGTHS = (
    Strength(0.75, hp=(39, 53), hp_where_damage_adds_up=(68, 78), shields=0.41),
    Strength(0.60, hp=(71, 78), hp_where_damage_adds_up=(80, 86), shields=0.13),
    Strength(0.45, hp=(110, 98), hp_where_damage_adds_up=(93, 94), shields=0),
)

_SMALLEST, _LARGEST = 0.6, 1.4  # a creature's HP, as a share of the mean
_TWO_ATTACKS, _ONE_ATTACK = (0.25, 0.6), (0.5,)  # as shares of its HP
_UNDER_WEAKNESS = 0.96  # its creatures are smaller, since only their attacks ever double
_TYPES: tuple[Type, ...] = ("Grass", "Fire", "Water", "Lightning", "Psychic", "Fighting")
_CARDS_TO_A_RETREAT = 6


# Setting up


def seated(settings: Settings, seat: int, strength: Strength, luck: Luck) -> Settings:
    """Return a game's settings with a new pile for the robot in this seat. The child starts."""
    size = settings.players[seat].deck_size
    childs, own = shields(strength, size, settings)
    child = replace(settings.players[other(seat)], shields=childs)
    robot = replace(settings.players[seat], deck=pile(strength, size, settings, luck), shields=own)
    return replace(settings, players=with_one((child, child), seat, robot), first=other(seat))


def pile(strength: Strength, size: int, rules: HouseRules, luck: Luck) -> tuple[Card, ...]:
    """Draw and shuffle a pile. Each has small and large creatures, and half have two attacks."""
    mean = _mean_hp(strength, size, rules) * (_UNDER_WEAKNESS if rules.weakness else 1)
    cards, has_two = [], luck() < 0.5
    for place in range(size):
        share = _SMALLEST + (_LARGEST - _SMALLEST) * (place + luck()) / size
        attacks, has_two = _TWO_ATTACKS if has_two else _ONE_ATTACK, not has_two
        sign = _TYPES[int(luck() * len(_TYPES))] if rules.weakness else None
        cards.append(_creature(mean * share, attacks, sign))
    return tuple(sorted(cards, key=lambda _: luck()))


def shields(strength: Strength, size: int, rules: HouseRules) -> tuple[int, int]:
    """Return the child's shields and the robot's. They stand in where cards make no difference."""
    if not rules.just_roll:
        return 0, 0
    lead = MAX_SHIELDS
    for each in STRENGTHS[: STRENGTHS.index(strength) + 1]:
        nearest = round(each.shields * sqrt(max(size, QUICK.deck_size)))
        lead = min(nearest, lead - 1)  # or two strengths would be the same in a short game
    return max(lead, 0), max(-lead, 0)


def _mean_hp(strength: Strength, size: int, rules: HouseRules) -> float:
    """A short game is more luck, so it takes more of an edge to win as often."""
    quick, classic = strength.hp_where_damage_adds_up if rules.damage_adds_up else strength.hp
    shortest, short, long = (1 / sqrt(n) for n in (3, QUICK.deck_size, CLASSIC.deck_size))
    towards_quick = (min(1 / sqrt(size), shortest) - long) / (short - long)
    return float(classic * (quick / classic) ** towards_quick)


def _creature(hp: float, attacks: Sequence[float], sign: Type | None) -> Card:
    """It has no Weakness, since the table would have to ask about that."""
    printed = tuple(Attack(damage=str(_in_tens(hp * share))) for share in attacks)
    return Card("", _in_tens(hp), printed, type=sign)


def _in_tens(number: float) -> int:
    return max(1, round(number / 10)) * 10


# Playing


def is_due(state: State, seat: int) -> bool:
    """Say whether it is the robot's turn, with no question open."""
    return state.turn == seat and not (state.over or state.question)


def turn(state: State, seat: int, roll: Callable[[], Move], *, is_last: bool = False) -> list[Move]:
    """List the moves of the robot's turn: a retreat, a roll, or a swap and a roll.

    It chooses before it calls `roll`, and does not spend its last turn before bedtime on a retreat.
    Raises IllegalMove.
    """
    if not is_due(state, seat):
        raise IllegalMove(NOT_ITS_TURN)
    if _wants_to_swap(state):
        swapped, _ = engine.play(state, moves.Swap())
        return [moves.Swap(), *new_card(swapped, seat), roll()]
    if _wants_to_retreat(state) and not is_last:
        return [moves.Retreat()]
    return [*new_card(state, seat), roll()]


def new_card(state: State, seat: int) -> list[Move]:
    """List the move that shows the robot's card in play, if it has just been turned over.

    The pile lies in the order of its deck, so an Undo never brings out another card.
    """
    side = state.sides[seat]
    if state.over or side.active.card or not side.unseen:
        return []
    return [moves.Pick(seat, min(side.unseen))]


def check_person_may(move: Move | None, state: State, seat: int) -> None:
    """Raise IllegalMove if this move, or with None a throw of the die, is the robot's to make."""
    match move:
        case None | moves.Roll() | moves.Retreat() | moves.Swap() if is_due(state, seat):
            raise IllegalMove(NOT_YOUR_TURN)
        case moves.Identify() | moves.Pick() | moves.SetKind() | moves.SetNumber():
            if move.player == seat:
                raise IllegalMove(KNOWS_ITS_CARDS)


def taps_since_childs(history: History, seat: int) -> int:
    """Count the versions that the robot has made since the child's last tap that stands."""
    count = 0
    for first, *_ in taps_in(history.steps):
        is_its_turn = first.before.turn == seat
        is_played = isinstance(first.move, moves.Roll | moves.Retreat | moves.Swap)
        if not ((is_its_turn and is_played) or history.ruleset.owner(first.move) == seat):
            break
        count += 1
    return count


def _wants_to_swap(state: State) -> bool:
    """A swap heals for free. Against a child who keeps retreating, that would never end."""
    is_early = state.defender.retreats <= _most_retreats(state)
    return engine.can_swap(state) and state.attacker.tapped and is_early


def _wants_to_retreat(state: State) -> bool:
    """It gives up a turn only a few times a game, and only for one of its better cards."""
    side, deck = state.attacker, state.settings.players[state.turn].deck
    if not engine.can_retreat(state) or side.retreats >= _most_retreats(state):
        return False
    hp = side.active.hit_points or 0
    is_in_danger = not state.settings.damage_adds_up or 2 * side.damage >= hp
    return is_in_danger and hp * len(deck) >= sum(card.hp for card in deck)


def _most_retreats(state: State) -> int:
    return max(1, state.settings.players[state.turn].deck_size // _CARDS_TO_A_RETREAT)
