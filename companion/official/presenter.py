"""An official game, as the shared screens need it."""

from companion.games.presenter import Board, Ending, Grave, Presenter, shared_out
from companion.games.replay import Game
from companion.official import awards, setup, wording
from companion.official.narration import narrate
from companion.official.symbols import creature
from companion.rules.core import SEATS
from companion.rules.official import events, moves, queries
from companion.rules.official.events import Outcome
from companion.rules.official.pokemon import Fallen
from companion.rules.official.state import State
from companion.rules.official.waits import Choice, Coin, Promotion
from companion.web.words import counted

_OF_THE_BLOW = (events.Flipped, events.Damaged)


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
        "choice": wait if isinstance(wait, Choice) else None,
        "second_active": [queries.second_active(state, player) for player in SEATS],
        "can_start": queries.refusal(state, moves.Start()) is None,
    }
    thrown = bool(narration.flip and not narration.flip.real)
    return Board("official/board.html", context, narration.spoken, narration.cue, thrown, "coin")


def _ending(game: Game) -> Ending:
    state: State = game.state
    outcome, last = state.outcome or Outcome(None), game.history.steps[-1].events
    last_blow = wording.told(state, (each for each in last if isinstance(each, _OF_THE_BLOW)))
    detail = wording.how_it_ended(state, outcome)
    ending = Ending(
        detail=detail,
        awards=shared_out(game, awards.earned),
        extras="official/ending.html",
        context={"last_blow": last_blow},
        last_blow=f"{last_blow} {detail}".strip(),
        what_next="official/next.html",
    )
    if not outcome.sudden_death:
        return ending
    decider = state.edition.decider
    return ending._replace(
        draw_heading="It’s a tie!",
        rematch_label=decider,
        what_next="games/rematch.html",
        last_words=f"Tap {decider} to decide it.",
    )


def _graves(game: Game, player: int) -> list[Grave]:
    return [_grave(fallen) for fallen in game.state.sides[player].discard]


def _grave(fallen: Fallen) -> Grave:
    card, cause = fallen.pokemon.card, wording.CAUSES[fallen.cause]
    story = f"{card.name or 'This Pokémon'} fell in turn {fallen.turn_number}, from {cause}."
    if knockouts := fallen.pokemon.knockouts:
        story += f" It had knocked out {counted(knockouts, 'card')}."
    return Grave(card, creature(card), story, knockouts=knockouts)


OFFICIAL_PRESENTER = Presenter(
    board=_board,
    ending=_ending,
    graves=_graves,
    tell=wording.tell,
    undo_hint=wording.undo_hint,
    rematch=setup.rematch,
    plan_for=setup.plan_for,
    score_name="prizes to defend",
    grave_name="discard pile",
    styles=(
        "css/coin.css",
        "css/official.css",
        "css/official-table.css",
        "css/official-sheets.css",
        "css/official-show.css",
    ),
    art=("web/coin.svg", "official/art.svg"),
    log=wording.log,
    scripts=lambda _game: ("js/official.js",),
)
