"""The graveyard of a D20 game: each card's stone and story."""

from companion.d20.wording import name
from companion.games.looks import creature
from companion.games.presenter import Grave
from companion.games.replay import Game
from companion.rules.core import other
from companion.rules.d20.bands import KILLSHOT
from companion.rules.d20.state import Fallen, State
from companion.web.words import counted


def is_gold(fallen: Fallen) -> bool:
    return fallen.roll == KILLSHOT.low


def graves(game: Game, seat: int) -> list[Grave]:
    return [
        Grave(
            card=fallen.fighter.card,
            creature=creature(game, seat, fallen.fighter),
            story=_story(game.state, seat, fallen),
            roll=fallen.roll,
            killshot=is_gold(fallen),
            knockouts=fallen.fighter.knockouts,
        )
        for fallen in game.state.sides[seat].graveyard
    ]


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
