"""An official game, as the shared screens need it."""

from collections.abc import Iterator

from companion.games.presenter import Award, Board, Ending, Grave, Presenter, pick_awards
from companion.games.replay import Game
from companion.games.voice import vary
from companion.language import phrase
from companion.official import setup, wording
from companion.official.narration import narrate
from companion.official.symbols import creature
from companion.rules.core import SEATS, other
from companion.rules.official import events, moves, queries
from companion.rules.official.events import Outcome
from companion.rules.official.feats import caught_up_from
from companion.rules.official.pokemon import Fallen
from companion.rules.official.state import State
from companion.rules.official.waits import Choice, Coin, Promotion
from companion.web.words import counted

_OF_THE_BLOW = (events.Flipped, events.Damaged)

_SEVERAL = 2
_DECIDE_IT = ("Tap {decider} to decide it.", "{decider} will decide it.")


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
        awards=pick_awards(game, _awards),
        extras="official/ending.html",
        context={"last_blow": last_blow},
        first_words=f"{last_blow} {detail}".strip(),
        what_next="official/next.html",
    )
    if not outcome.sudden_death:
        return ending
    decider = state.edition.decider
    return ending._replace(
        draw_heading="It’s a tie!",
        rematch_label=decider,
        what_next="games/rematch.html",
        last_words=vary(game, _DECIDE_IT, decider=decider),
    )


def _awards(game: Game, seat: int) -> Iterator[Award]:
    """Yield true and good things to say of a player, rarest first. The last is always earned."""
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
        yield Award("comeback", f"won from {behind} prizes behind")
    if best and best.card.name and best.knockouts >= _SEVERAL:
        yield Award("best_card", f"{best.knockouts} knockouts by {best.card.name}")
    if knockouts and state.winner == seat:
        yield Award("champion", counted(knockouts, "knockout"))
    if any(blows):
        yield Award("big_hitter", f"a hit of {max(blows)}")
    if knockouts:
        yield Award("fighter", counted(knockouts, "knockout"))
    if evolutions:
        yield Award("good_trainer", counted(evolutions, "evolution"))
    yield Award("good_sport", "took on the official rules")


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
    rematch=setup.rematch,
    plan_for=setup.plan_for,
    score_name=phrase("prizes to defend"),
    score_of=phrase("{name}’s prizes to defend"),
    graveyards_title=phrase("The discard piles"),
    graveyard_of=phrase("{name}’s discard pile"),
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
