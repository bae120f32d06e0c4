"""How a game is drawn: its cards, in play and in the graveyard, and the chart of its scores."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from companion.catalogue.conversion import as_portrait
from companion.games.replay import Game
from companion.rules.core import SEATS
from companion.rules.d20 import D20
from companion.rules.d20.bands import Kind
from companion.rules.d20.cards import Card
from companion.rules.d20.state import Fighter, Side
from companion.rules.history import History
from companion.web import art

_CHART_WIDTH, _CHART_HEIGHT = 300, 60


class CardLook(NamedTuple):
    """The arguments of `drawn_card` in templates/games/cards.html."""

    card: Card | None
    creature: int
    mood: str
    kind: Kind | None
    hp: int | None
    attacks: tuple[int | None, ...]


def in_play(game: Game, seat: int, side: Side) -> CardLook:
    """Return the look of a player's card in play."""
    look = of_fighter(game.id, seat, side.active, "hurt" if side.tapped else "awake")
    if game.state.settings.just_roll:  # nothing about the card is asked, or counts
        return look._replace(kind="two", hp=None, attacks=())
    return look


def of_fighter(game_id: str, seat: int, fighter: Fighter, mood: str = "awake") -> CardLook:
    """Return the look of one of a player's cards."""
    small, big = fighter.attack_for("small"), fighter.attack_for("big")
    shown = (small, big) if fighter.kind == "two" else (big,)
    attacks = tuple(attack.points if attack else None for attack in shown)
    number = creature(game_id, seat, fighter)
    return CardLook(fighter.card, number, mood, fighter.kind, fighter.hit_points, attacks)


def creature(game_id: str, seat: int, fighter: Fighter) -> int:
    """Number the creature that is drawn on a card: by its name, or else by its place."""
    if fighter.card and fighter.card.name:
        return art.number_of(fighter.card.name)
    return art.number_in_game(game_id, seat, fighter.place)


def stars(game: Game) -> tuple[CardLook, ...]:
    """Return the looks of the winner's two named cards with the most knockouts. A draw has none."""
    if (seat := game.state.winner) is None:
        return ()
    named = (fighter for fighter in fighters(game, seat) if fighter.card and fighter.card.name)
    best = sorted(named, key=lambda fighter: -fighter.knockouts)[:2]
    return tuple(of_fighter(game.id, seat, fighter) for fighter in best)


def fighters(game: Game, seat: int) -> Sequence[Fighter]:
    """List a player's cards in either game, as the podium and the shelf draw them."""
    side = game.state.sides[seat]
    if game.history.ruleset is D20:
        return tuple(side.fighters)
    return [
        Fighter(card=as_portrait(each.card), knockouts=each.knockouts, place=place)
        for place, each in enumerate(side.everyone)
    ]


def chart_paths(history: History) -> list[str]:
    """Return an SVG path for each player, which steps down as their score does."""
    states = [*(step.before for step in history.steps), history.state]
    scores = [history.ruleset.standing(state).scores for state in states]
    top = max(1, *map(max, scores))
    return [_chart_path([pair[seat] for pair in scores], top) for seat in SEATS]


def _chart_path(scores: list[int], top: int) -> str:
    path, reached = "", 0
    for score, run in groupby(scores):
        reached += len(list(run))
        y = round(_CHART_HEIGHT * (1 - score / top))
        path += f"{'V' if path else 'M0 '}{y}H{round(_CHART_WIDTH * reached / len(scores))}"
    return path
