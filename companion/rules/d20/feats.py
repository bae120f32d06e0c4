"""What a player has done in one game that is worth remembering, whoever wins."""

from collections.abc import Iterator

from companion.rules.core import COMEBACK_CARDS, HERO_KNOCKOUTS, other
from companion.rules.d20.state import Fighter, State
from companion.rules.history import History

_CLOSE_GAME_CARDS = 3  # with fewer, every game comes down to the last cards


def feats(history: History, seat: int) -> Iterator[str]:
    state: State = history.state
    side, rival = state.sides[seat], state.sides[other(seat)]
    done = {
        "knockout": bool(rival.graveyard),
        "killshot": side.killshots > 0,
        "escape": side.retreats > 0,
        "hero": any(fighter.knockouts >= HERO_KNOCKOUTS for fighter in side.fighters),
        "giant": any(_was_mighty(fallen.fighter) for fallen in rival.graveyard),
        "comeback": _has_caught_up(history, seat),
        "close": state.over
        and max(state.cards_left) == 1
        and min(len(side.fighters), len(rival.fighters)) >= _CLOSE_GAME_CARDS,
    }
    return (feat for feat, is_done in done.items() if is_done)


def _was_mighty(fighter: Fighter) -> bool:
    return fighter.kind == "mighty" or bool(fighter.card and fighter.card.mighty)


def _has_caught_up(history: History, seat: int) -> bool:
    """Counted in cards lost, so that a head start is not being behind."""
    was_behind = False
    for step in history.steps:
        own, rival = step.after.sides[seat], step.after.sides[other(seat)]
        behind = len(own.graveyard) - len(rival.graveyard)
        if was_behind and behind <= 0:
            return True
        was_behind = was_behind or behind >= COMEBACK_CARDS
    return False
