"""What a game leaves behind: an award for each player, and a stone for each fallen card."""

from collections.abc import Iterator

from companion.d20.wording import name
from companion.games.looks import creature
from companion.games.presenter import Award, Grave, pick_awards
from companion.games.replay import Game
from companion.rules.core import other
from companion.rules.d20.bands import KILLSHOT
from companion.rules.d20.state import Fallen, State
from companion.web.words import counted


def awards(game: Game) -> tuple[Award, Award]:
    """Find something true and good to say of each player, whoever won."""
    return pick_awards(game, _earned)


def is_gold(fallen: Fallen) -> bool:
    """Say whether a card's stone is gold, as it is after a killshot."""
    return fallen.roll == KILLSHOT.low


def graves(game: Game, seat: int) -> list[Grave]:
    """List the stones in a player's graveyard, each with its story."""
    return [
        Grave(
            card=fallen.fighter.card,
            creature=creature(game.id, seat, fallen.fighter),
            story=_story(game.state, seat, fallen),
            roll=fallen.roll,
            killshot=is_gold(fallen),
            knockouts=fallen.fighter.knockouts,
        )
        for fallen in game.state.sides[seat].graveyard
    ]


def _earned(game: Game, seat: int) -> Iterator[Award]:
    """The rarest first. The last is always earned."""
    state: State = game.state
    side, rival, steps = state.sides[seat], state.sides[other(seat)], game.history.steps
    rolls = [struck for step in steps for struck in step.events if struck.player == seat]
    lost = ([len(each.graveyard) for each in step.after.sides] for step in steps)
    behind = max((pair[seat] - pair[other(seat)] for pair in lost), default=0)
    champion = max(side.fighters, key=lambda fighter: fighter.knockouts)
    big_hits = sum(struck.hit == "big" for struck in rolls)
    hits = sum(struck.hit != "miss" for struck in rolls)

    if state.winner == seat and behind >= 3:
        yield Award("comeback", f"won from {behind} cards behind")
    if champion.knockouts >= 2:
        by = f" by {champion.card.name}" if champion.card and champion.card.name else ""
        yield Award("best_card", f"{champion.knockouts} knockouts{by}")
    if side.killshots:
        yield Award("lucky_die", counted(side.killshots, "killshot"))
    if big_hits >= 2:
        yield Award("big_hitter", counted(big_hits, "big hit"))
    if rival.graveyard:
        yield Award("fighter", counted(len(rival.graveyard), "knockout"))
    if hits:
        yield Award("good_aim", counted(hits, "hit"))
    if side.retreats:
        yield Award("great_escape", counted(side.retreats, "retreat"))
    if side.cards_left:
        yield Award("still_standing", f"{counted(side.cards_left, 'card')} safe")
    else:
        yield Award("brave_heart", "played to the last card")


def _story(state: State, seat: int, fallen: Fallen) -> str:
    fighter, rival, turn = fallen.fighter, name(state, other(seat)), fallen.turn_number
    card = fighter.card.name if fighter.card and fighter.card.name else "This card"
    if state.settings.quick_score:
        return f"{card} fought for {name(state, seat)}, and is resting now."
    life = f"{card} fought bravely."
    if fighter.knockouts:
        life = f"{card} knocked out {counted(fighter.knockouts, 'card')}."
    if fallen.roll is None:
        return f"{life} {card} came here in turn {turn}."
    if is_gold(fallen):
        return f"{life} In turn {turn}, {rival} rolled a killshot."
    if fallen.was_tapped and state.settings.damage_adds_up:
        return f"{life} In turn {turn}, {rival} rolled {fallen.roll}, and took the last HP."
    if fallen.was_tapped:
        return f"{life} In turn {turn}, {rival} rolled {fallen.roll} for a second hit."
    return f"{life} In turn {turn}, {rival} rolled {fallen.roll}, and one hit was enough."
