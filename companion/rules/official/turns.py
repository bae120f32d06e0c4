"""Beginning and ending a turn, and all that follows a move by itself."""

from msgspec.structs import replace

from companion.rules.core import SEATS, other
from companion.rules.official import between, events, knockouts, promotion, winning
from companion.rules.official.state import State, Used


def begin(state: State, player: int) -> State:
    must_draw = state.turn_number > 0 or state.edition.first_player_draws
    deck, number = state.sides[player].deck, state.turn_number + 1
    state = replace(state, phase="turn", turn=player, turn_number=number, used=Used())
    state = state.tell(events.TurnBegan(player, number, drew=must_draw and deck > 0))
    if not must_draw:
        return state
    return state.with_side(player, deck=deck - 1) if deck else winning.cannot_draw(state, player)


def end(state: State, *, passed: bool) -> State:
    """An attack's knockouts come first, because one that wins leaves no walk between turns."""
    state = winning.judge(knockouts.resolve(replace(state, phase="between")))
    if state.over:
        return state
    return replace(state, checks=between.checks(state)).tell(events.TurnEnded(state.turn, passed))


def settle(state: State) -> State:
    """Carry on until the game needs a player again."""
    if state.over or state.held or state.phase in ("setup", "toss", "choice"):
        return state
    state = between.walk(state)
    if state.checks:
        return state
    state = winning.judge(knockouts.resolve(state))
    if state.over or promotion.owed(state):
        return state
    for player in SEATS:
        state = state.with_side(player, vacated=())
    return begin(state, other(state.turn)) if state.phase == "between" else state
