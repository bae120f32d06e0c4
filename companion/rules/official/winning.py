"""The ways in which a game ends, and the game that comes next."""

from msgspec.structs import replace

from companion.rules.core import leader, other, with_one
from companion.rules.official import events
from companion.rules.official.editions import MAX_PRIZES
from companion.rules.official.events import Outcome, Way
from companion.rules.official.settings import Settings
from companion.rules.official.state import State

SUDDEN_DEATH_PRIZES = 1


def judge(state: State) -> State:
    ways = _ways(state, 0), _ways(state, 1)
    if not any(ways):
        return state
    return _end(state, Outcome(leader((len(ways[0]), len(ways[1]))), ways))


def cannot_draw(state: State, player: int) -> State:
    neither: tuple[tuple[Way, ...], tuple[Way, ...]] = ((), ())
    return _end(state, Outcome(other(player), with_one(neither, other(player), ("no_draw",))))


def finish_early(state: State) -> State:
    return _end(state, Outcome(leader(state.prizes_to_lose)))


def rematch(state: State) -> Settings:
    usual = state.settings.prizes_to_go_back_to
    if state.outcome and state.outcome.sudden_death:
        prizes = MAX_PRIZES if state.edition.tie_needs_a_lead else SUDDEN_DEATH_PRIZES
        return replace(state.settings, prizes=prizes, usual_prizes=usual)
    return replace(state.settings, prizes=usual, usual_prizes=None)


def _ways(state: State, player: int) -> tuple[Way, ...]:
    ways: list[Way] = []
    left, needs_a_lead = state.sides[player].prizes_left, state.edition.tie_needs_a_lead
    if not left:
        ways.append("last_prize")
    elif needs_a_lead and state.settings.is_sudden_death and left < state.prizes_to_lose[player]:
        ways.append("prize_lead")
    if not state.sides[other(player)].in_play:
        ways.append("no_pokemon")
    return tuple(ways)


def _end(state: State, outcome: Outcome) -> State:
    return replace(state, outcome=outcome, held=None, checks=()).tell(events.GameEnded(outcome))
