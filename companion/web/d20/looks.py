"""How a card of a game is drawn, in play and in the graveyard."""

from typing import NamedTuple

from companion.folded import Game
from companion.household.trophies import best_fighters
from companion.rules.core import other
from companion.rules.d20.bands import KILLSHOT, Kind
from companion.rules.d20.cards import Card
from companion.rules.d20.state import Fallen, Fighter, Side, State
from companion.web import art
from companion.web.d20.wording import name
from companion.web.presenter import Grave
from companion.web.words import counted


class Look(NamedTuple):
    """The arguments of `drawn_card` in templates/d20/cards.html."""

    card: Card | None
    creature: int
    mood: str
    kind: Kind | None
    hp: int | None
    attacks: tuple[int | None, ...]


def in_play(game: Game, seat: int, side: Side) -> Look:
    return of_fighter(game, seat, side.active, "hurt" if side.tapped else "awake")


def of_fighter(game: Game, seat: int, fighter: Fighter, mood: str = "awake") -> Look:
    return of_fighter_in(game.id, seat, fighter, mood)


def of_fighter_in(game_id: str, seat: int, fighter: Fighter, mood: str = "awake") -> Look:
    attacks = (fighter.small, fighter.big) if fighter.kind == "two" else (fighter.big,)
    number = _creature_in(game_id, seat, fighter)
    return Look(fighter.card, number, mood, fighter.kind, fighter.hit_points, attacks)


def stars(game: Game) -> tuple[Look, ...]:
    if (seat := game.state.winner) is None:
        return ()
    return tuple(of_fighter(game, seat, fighter) for fighter in best_fighters(game, seat))


def creature(game: Game, seat: int, fighter: Fighter) -> int:
    return _creature_in(game.id, seat, fighter)


def _creature_in(game_id: str, seat: int, fighter: Fighter) -> int:
    if fighter.card and fighter.card.name:
        return art.number_of(fighter.card.name)
    return art.number_in_game(game_id, seat, fighter.place)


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
