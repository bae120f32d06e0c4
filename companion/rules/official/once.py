"""The GX attack and the VSTAR Power, which each player may use once in a game."""

from companion.rules.official import events, moves
from companion.rules.official.names import name_key
from companion.rules.official.state import State

NAMES: dict[moves.OnceAGame, str] = {"gx": "GX attack", "vstar": "VSTAR Power"}


def used_by(state: State, move: moves.Attack | moves.Power) -> moves.OnceAGame | None:
    if not state.edition.has_rule_boxes:
        return None
    if move.once or isinstance(move, moves.Power):
        return move.once
    key = name_key(move.name)
    if key.endswith(" gx"):
        return "gx"
    card = state.pokemon(state.turn, state.active(state.turn, move.attacker)).card
    texts = (attack.effect for attack in card.attacks if key == name_key(attack.name))
    return "vstar" if any(NAMES["vstar"] in text for text in texts) else None


def spend(state: State, move: moves.Attack | moves.Power) -> State:
    if (once := used_by(state, move)) is None:
        return state
    spent = state.sides[state.turn].spent | {once}
    return state.with_side(state.turn, spent=spent).tell(events.Spent(state.turn, once))
