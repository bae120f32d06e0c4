"""Something true and good to say of each player, whoever won."""

from collections.abc import Iterator

from companion.games.presenter import Award, shared_out
from companion.games.replay import Game
from companion.rules.core import other
from companion.rules.d20.state import State
from companion.web.words import counted


def awards(game: Game) -> tuple[Award, Award]:
    return shared_out(game, _earned)


def _earned(game: Game, seat: int) -> Iterator[Award]:
    """The rarest first. The last is always earned."""
    state: State = game.state
    side, rival, steps = state.sides[seat], state.sides[other(seat)], game.history.steps
    blows = [struck for step in steps for struck in step.events if struck.player == seat]
    lost = ([len(each.graveyard) for each in step.after.sides] for step in steps)
    behind = max((pair[seat] - pair[other(seat)] for pair in lost), default=0)
    champion = max(side.fighters, key=lambda fighter: fighter.knockouts)
    big_hits = sum(struck.hit == "big" for struck in blows)
    hits = sum(struck.hit != "miss" for struck in blows)

    if state.winner == seat and behind >= 3:
        yield Award("Comeback", f"won from {behind} cards behind", "trophy")
    if champion.knockouts >= 2:
        by = f" by {champion.card.name}" if champion.card and champion.card.name else ""
        yield Award("Best card", f"{champion.knockouts} knockouts{by}", "crown")
    if side.killshots:
        yield Award("Lucky die", counted(side.killshots, "killshot"), "die")
    if big_hits >= 2:
        yield Award("Big hitter", counted(big_hits, "big hit"), "star")
    if rival.graveyard:
        yield Award("Fighter", counted(len(rival.graveyard), "knockout"), "star")
    if hits:
        yield Award("Good aim", counted(hits, "hit"), "star")
    if side.retreats:
        yield Award("Great escape", counted(side.retreats, "retreat"), "star")
    if side.cards_left:
        yield Award("Still standing", f"{counted(side.cards_left, 'card')} safe", "star")
    else:
        yield Award("Brave heart", "played to the last card", "star")
