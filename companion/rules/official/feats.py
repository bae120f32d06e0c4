"""What a player has done in one official game that is worth remembering, whoever wins."""

from collections.abc import Iterator

from companion.rules.core import COMEBACK_CARDS, HERO_KNOCKOUTS, other
from companion.rules.history import History
from companion.rules.official import events
from companion.rules.official.state import State

_CLOSE_GAME_PRIZES = 3  # with fewer, every game comes down to the last prizes


def feats(history: History, seat: int) -> Iterator[str]:
    state: State = history.state
    side, beaten = state.sides[seat], state.sides[other(seat)].discard
    is_close = max(state.prizes_to_lose) == 1 and state.settings.prizes >= _CLOSE_GAME_PRIZES
    done = {
        "knockout": bool(beaten),
        "escape": _has_saved_one(history, seat),
        "hero": any(each.knockouts >= HERO_KNOCKOUTS for each in side.everyone),
        "giant": any(each.pokemon.card.is_mighty(state.edition) for each in beaten),
        "comeback": caught_up_from(history, seat) >= COMEBACK_CARDS,
        "close": state.over and is_close,
    }
    return (feat for feat, is_done in done.items() if is_done)


def caught_up_from(history: History, seat: int) -> int:
    """The most prizes that a player was behind, before drawing level again."""
    worst = made_up = 0
    for step in history.steps:
        behind = step.after.sides[seat].prizes_left - step.after.sides[other(seat)].prizes_left
        worst = max(worst, behind)
        made_up = worst if behind <= 0 else made_up
    return made_up


def _has_saved_one(history: History, seat: int) -> bool:
    return any(
        step.after.pokemon(seat, event.benched.slot).damage
        for step in history.steps
        for event in step.events
        if isinstance(event, events.Switched) and event.retreat and event.benched.player == seat
    )
