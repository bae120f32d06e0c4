"""From shuffling to the first turn."""

from msgspec.structs import replace

from companion.language import phrase
from companion.rules.core import IllegalMove, other
from companion.rules.official import events, moves, turns
from companion.rules.official.editions import DECK_SIZE, HAND_SIZE
from companion.rules.official.settings import Settings
from companion.rules.official.state import Side, State


def deal(settings: Settings) -> State:
    side = Side(deck=DECK_SIZE - HAND_SIZE - settings.prizes, prizes_left=settings.prizes)
    state = State(settings, (side, side), turn=settings.first or 0)
    opens_with_coin = settings.first is None and state.edition.coin_comes_first
    return replace(state, phase="toss") if opens_with_coin else state


def after_toss(state: State, winner: int) -> State:
    if state.edition.coin_comes_first:
        return replace(state, phase="choice", turn=winner)
    return turns.begin(state, winner)


def choose_first(state: State, move: moves.ChooseFirst) -> State:
    if state.phase != "choice":
        raise IllegalMove(phrase("Only the winner of the opening coin chooses who starts."))
    chosen = events.FirstChosen(state.turn, move.first)
    return replace(state, phase="setup", turn=move.first).tell(chosen)


def is_first_known(state: State) -> bool:
    if state.edition.coin_comes_first:
        return state.phase not in ("toss", "choice")
    return state.settings.first is not None or state.turn_number > 0


def most_draws(state: State, player: int) -> int:
    """What the opponent may draw for this player's next mulligan."""
    is_behind = state.sides[player].mulligans < state.sides[other(player)].mulligans
    cancels_one = state.edition.mulligans_cancel_out and is_behind
    return 0 if cancels_one else state.edition.draws_per_mulligan


def mulligan(state: State, move: moves.Mulligan) -> State:
    player, opponent = move.player, other(move.player)
    side, rival = state.sides[player], state.sides[opponent]
    if side.in_play:
        raise IllegalMove(
            phrase("A mulligan is for a hand with no Basic Pokémon, and you have put one down.")
        )
    draws = min(most_draws(state, player) if move.draws is None else move.draws, rival.deck)
    kept = side.extra_draws
    if state.edition.mulligans_cancel_out:
        kept = min(kept, max(rival.mulligans - side.mulligans - 1, 0))
    cancelled = side.extra_draws - kept
    state = state.with_side(
        player, mulligans=side.mulligans + 1, extra_draws=kept, deck=side.deck + cancelled
    )
    state = state.with_side(
        opponent, extra_draws=rival.extra_draws + draws, deck=rival.deck - draws
    )
    return state.tell(events.Mulliganed(player, draws, cancelled))


def start(state: State) -> State:
    if not all(side.actives for side in state.sides):
        raise IllegalMove(phrase("Both players need an Active Pokémon before the game starts."))
    return turns.begin(state, state.turn) if is_first_known(state) else replace(state, phase="toss")
