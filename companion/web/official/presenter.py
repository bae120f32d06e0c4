"""An official game, as the shared screens need it."""

from companion.games import Game
from companion.rules.core import SEATS, other
from companion.rules.official import events, moves, queries
from companion.rules.official.outcome import Outcome
from companion.rules.official.pokemon import Fallen
from companion.rules.official.state import State
from companion.rules.official.waits import Coin, Promotion
from companion.web import art
from companion.web.official import wording
from companion.web.official.narration import narrate
from companion.web.presenter import Award, Board, Ending, Grave, Presenter
from companion.web.words import counted


def _board(game: Game) -> Board:
    state: State = game.state
    narration, wait = narrate(game.history), queries.waiting(state)
    context = {
        "state": state,
        "narration": narration,
        "actor": queries.to_move(state),
        "allowed": queries.allowed(state),
        "coin": wait if isinstance(wait, Coin) else None,
        "promotion": wait if isinstance(wait, Promotion) else None,
        "second_active": [queries.second_active(state, player) for player in SEATS],
        "can_start": queries.refusal(state, moves.Start()) is None,
    }
    thrown = bool(narration.flip and not narration.flip.real)
    return Board("official/board.html", context, narration.spoken, narration.cue, thrown, "coin")


def _ending(game: Game) -> Ending:
    state: State = game.state
    outcome, steps = state.outcome or Outcome(None), game.history.steps
    last_words = [event for event in steps[-1].events if not isinstance(event, events.GameEnded)]
    ending = Ending(
        detail=wording.how_it_ended(state, outcome),
        awards=tuple(_award(game, seat) for seat in SEATS),
        extras="official/ending.html",
        feature=wording.told(state, last_words),
    )
    if outcome.sudden_death:
        return ending._replace(draw_heading="It’s a tie!", rematch_label="Sudden Death")
    return ending


def _award(game: Game, seat: int) -> Award:
    knockouts = len(game.state.sides[other(seat)].discard)
    blows = [
        event.working.total
        for step in game.history.steps
        for event in step.events
        if isinstance(event, events.Damaged)
        and event.cause == "attack"
        and step.before.turn == seat != event.spot.player
    ]
    if knockouts and game.history.standing.winner == seat:
        return Award("Champion", counted(knockouts, "knockout"), "crown")
    if any(blows):
        return Award("Big hitter", f"a hit of {max(blows)}", "star")
    if knockouts:
        return Award("Fighter", counted(knockouts, "knockout"), "star")
    return Award("Good sport", "took on the official rules", "star")


def _graves(game: Game, player: int) -> list[Grave]:
    return [_grave(fallen) for fallen in game.state.sides[player].discard]


def _grave(fallen: Fallen) -> Grave:
    card, cause = fallen.pokemon.card, wording.CAUSES[fallen.cause]
    story = f"{card.name or 'This Pokémon'} fell in turn {fallen.turn_number}, from {cause}."
    return Grave(card, art.number_of(card.name), story)


OFFICIAL_PRESENTER = Presenter(
    board=_board,
    ending=_ending,
    graves=_graves,
    tell=wording.tell,
    undo_hint=wording.undo_hint,
    score_name="prizes to defend",
    grave_name="discard pile",
    styles=(
        "css/coin.css",
        "css/official.css",
        "css/official-table.css",
        "css/official-sheets.css",
    ),
    art=("coin.svg", "official/art.svg"),
    scripts=lambda _game: ("js/official.js",),
)
