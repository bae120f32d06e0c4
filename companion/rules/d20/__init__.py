"""The D20 game: house rules for parents and children, from hollowhead.net/pokemon."""

from typing import Any

from companion.rules.core import Chance, Move, Ruleset, Standing
from companion.rules.d20 import engine, moves
from companion.rules.d20.bands import FACES
from companion.rules.d20.house_rules import SWITCHES
from companion.rules.d20.settings import Settings
from companion.rules.d20.state import State

ROLLS = tuple(moves.Roll(face) for face in FACES)


def _chance(state: State) -> Chance | None:
    return None if state.over or state.question else Chance(state.turn, ROLLS)


def _owner(move: Move) -> int | None:
    if isinstance(move, moves.Identify | moves.Pick | moves.KnockOut):
        return move.player
    return None


def _standing(state: State) -> Standing:
    killshots = state.sides[0].killshots, state.sides[1].killshots
    return Standing(state.over, state.winner, state.turns_played, state.cards_left, killshots)


def _summary(state: State) -> dict[str, Any]:
    return {
        "turn": None if state.over else state.turn,
        "question": state.question,
        "over": state.over,
        "winner": state.winner,
        "turns": state.turns_played,
        "players": [
            {"cards_left": side.cards_left, "graveyard": len(side.graveyard), "tapped": side.tapped}
            for side in state.sides
        ],
    }


def _full_summary(state: State) -> dict[str, Any]:
    summary = _summary(state)
    for player, side in zip(summary["players"], state.sides, strict=True):
        player.update(damage=side.damage, shields=side.shields)
    return summary


D20: Ruleset[Settings, State] = Ruleset(
    name="d20",
    settings_type=Settings,
    move_type=moves.AnyMove,
    start=engine.start,
    play=engine.play,
    chance=_chance,
    standing=_standing,
    summary=_summary,
    rematch=lambda state: state.settings,
    owner=_owner,
    leads_to_throw=lambda move: isinstance(move, moves.SetKind | moves.Pick | moves.Swap),
    since_format={
        **dict.fromkeys(SWITCHES, 2),
        "shields": 2,
        "weak": 2,
        "damage_unknown": 2,
        "types": 3,
        "keep": 3,
        "stays_unnamed": 3,
        "just_roll": 3,
    },
    full_summary=_full_summary,
)
