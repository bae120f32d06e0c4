"""An official game, as the shared screens need it."""

from companion.games import Game
from companion.rules.core import SEATS
from companion.rules.official import events, moves, queries
from companion.rules.official.outcome import Outcome
from companion.rules.official.pokemon import Fallen
from companion.rules.official.state import State
from companion.rules.official.waits import Coin, Promotion
from companion.web.official import wording
from companion.web.official.narration import narrate
from companion.web.presenter import Board, Ending, Grave, Highlight, Presenter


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
    blows = [
        event.working.total
        for step in steps
        for event in step.events
        if isinstance(event, events.Damaged) and event.cause == "attack"
    ]
    last_words = [event for event in steps[-1].events if not isinstance(event, events.GameEnded)]
    ending = Ending(
        detail=wording.how_it_ended(state, outcome),
        highlights=[
            Highlight.of(state.turns_played, "turn"),
            Highlight(str(max(blows, default=0)), "biggest hit"),
        ],
        extras="official/ending.html",
        feature=wording.told(state, last_words),
    )
    if outcome.sudden_death:
        return ending._replace(draw_heading="It’s a tie!", rematch_label="Sudden Death")
    return ending


def _graves(game: Game, player: int) -> list[Grave]:
    return [_grave(fallen) for fallen in game.state.sides[player].discard]


def _grave(fallen: Fallen) -> Grave:
    card, cause = fallen.pokemon.card, wording.CAUSES[fallen.cause]
    return Grave(card, next(iter(card.types), None), f"Turn {fallen.turn_number}, from {cause}")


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
    scripts=("js/official.js",),
)
