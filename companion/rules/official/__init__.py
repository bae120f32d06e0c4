"""The official game, by the rules of 1999, 2003 and 2025. See docs/rules-official.md."""

from typing import Any

from companion.rules.core import Chance, Ruleset, Standing
from companion.rules.official import engine, moves, queries, setup, winning
from companion.rules.official.editions import EDITIONS
from companion.rules.official.settings import Settings
from companion.rules.official.state import Side, State
from companion.rules.official.waits import Choice, Coin, Promotion

_FLIPS = (moves.Flip(heads=True), moves.Flip(heads=False))
_ABOUT_OWN_CARDS = (moves.Place, moves.Replace, moves.TakeBack, moves.Mulligan)
_WAITS = {Coin: "flip", Choice: "choose_first", Promotion: "promote"}


def _chance(state: State) -> Chance | None:
    coin = engine.awaited_coin(state)
    return Chance(coin.player, _FLIPS) if coin else None


def _standing(state: State) -> Standing:
    return Standing(state.over, state.winner, state.turns_played, state.prizes_to_lose)


def _summary(state: State) -> dict[str, Any]:
    wait = queries.waiting(state)
    return {
        "turn": state.turn if setup.is_first_known(state) and not state.over else None,
        "waiting": wait and _WAITS[type(wait)],
        "to_move": queries.to_move(state),
        "over": state.over,
        "winner": state.winner,
        "sudden_death": bool(state.outcome and state.outcome.sudden_death),
        "turns": state.turns_played,
        "players": [_side_summary(side) for side in state.sides],
    }


def _side_summary(side: Side) -> dict[str, Any]:
    return {
        "prizes_left": side.prizes_left,
        "deck": side.deck,
        "knocked_out": len(side.discard),
        "slots": {
            slot: {
                "name": pokemon.card.name,
                "damage": pokemon.damage,
                "energy": len(pokemon.energy),
                "conditions": sorted(pokemon.conditions),
            }
            for slot, pokemon in side.in_play.items()
        },
    }


OFFICIAL: Ruleset[Settings, State] = Ruleset(
    name="official",
    settings_type=Settings,
    move_type=moves.AnyMove,
    start=setup.deal,
    play=engine.play,
    chance=_chance,
    standing=_standing,
    summary=_summary,
    rematch=winning.rematch,
    owner=lambda move: move.player if isinstance(move, _ABOUT_OWN_CARDS) else None,
    since_format={
        "once": 2,
        "worked_out": 2,
        "weakness_unknown": 2,
        "extra_hp": 3,
        "ignore_darkness": 3,
        "ignore_metal": 3,
        "keep_answers": 3,
        "rare_candy": 3,
        **{("edition", name): edition.since_format for name, edition in EDITIONS.items()},
    },
)
