"""How a card of a game is drawn, in play and in the graveyard."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.catalogue.conversion import as_portrait
from companion.games.replay import Game
from companion.rules.d20 import D20
from companion.rules.d20.bands import Kind
from companion.rules.d20.cards import Card
from companion.rules.d20.state import Fighter, Side
from companion.web import art


class Look(NamedTuple):
    """The arguments of `drawn_card` in templates/games/cards.html."""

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


def best_fighters(game: Game, seat: int) -> list[Fighter]:
    """The two cards that stand beside a winner: those with the most knockouts."""
    return sorted(fighters(game, seat), key=lambda fighter: -fighter.knockouts)[:2]


def _creature_in(game_id: str, seat: int, fighter: Fighter) -> int:
    if fighter.card and fighter.card.name:
        return art.number_of(fighter.card.name)
    return art.number_in_game(game_id, seat, fighter.place)


def fighters(game: Game, seat: int) -> Sequence[Fighter]:
    """A player's cards in either game, as the podium and the shelf draw them."""
    side = game.state.sides[seat]
    if game.history.ruleset is D20:
        return tuple(side.fighters)
    return [
        Fighter(card=as_portrait(each.card), knockouts=each.knockouts, place=place)
        for place, each in enumerate(side.everyone)
    ]
