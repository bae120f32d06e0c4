"""Something true and good to say of each player of an official game, whoever won."""

from collections.abc import Iterator

from companion.games.presenter import Award
from companion.games.replay import Game
from companion.rules.core import other
from companion.rules.official import events
from companion.rules.official.feats import caught_up_from
from companion.rules.official.state import State
from companion.web.words import counted

_SEVERAL = 2


def earned(game: Game, seat: int) -> Iterator[Award]:
    """The rarest first. The last is always earned."""
    state: State = game.state
    knockouts = len(state.sides[other(seat)].discard)
    own = [
        event for step in game.history.steps if step.before.turn == seat for event in step.events
    ]
    blows = [
        event.working.total
        for event in own
        if isinstance(event, events.Damaged) and event.cause == "attack"
        if event.spot.player != seat
    ]
    evolutions = sum(isinstance(e, events.CardChanged) and e.how == "evolved" for e in own)
    best = max(state.sides[seat].everyone, key=lambda each: each.knockouts, default=None)

    if state.winner == seat and (behind := caught_up_from(game.history, seat)) >= _SEVERAL:
        yield Award("Comeback", f"won from {behind} prizes behind", "trophy")
    if best and best.card.name and best.knockouts >= _SEVERAL:
        yield Award("Best card", f"{best.knockouts} knockouts by {best.card.name}", "crown")
    if knockouts and state.winner == seat:
        yield Award("Champion", counted(knockouts, "knockout"), "crown")
    if any(blows):
        yield Award("Big hitter", f"a hit of {max(blows)}", "star")
    if knockouts:
        yield Award("Fighter", counted(knockouts, "knockout"), "star")
    if evolutions:
        yield Award("Good trainer", counted(evolutions, "evolution"), "star")
    yield Award("Good sport", "took on the official rules", "star")
