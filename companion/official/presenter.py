"""An official game, as the shared screens need it."""

from collections.abc import Iterator

from companion.catalogue.conversion import as_portrait
from companion.games.presenter import Award, Board, Ending, Grave, Presenter, pick_awards
from companion.games.replay import Game
from companion.games.voice import vary
from companion.language import Phrase, _, ngettext, phrase
from companion.official import setup, wording
from companion.official.narration import narrate
from companion.official.symbols import creature
from companion.rules.core import SEATS, other
from companion.rules.official import events, moves, queries
from companion.rules.official.events import Outcome
from companion.rules.official.feats import caught_up_from
from companion.rules.official.pokemon import Cause, Fallen
from companion.rules.official.state import State
from companion.rules.official.waits import Choice, Coin, Promotion

_OF_THE_BLOW = (events.Flipped, events.Damaged)

_SEVERAL = 2
_DECIDE_IT = (phrase("Tap {decider} to decide it."), phrase("{decider} will decide it."))
_FELL: dict[Cause, Phrase] = {
    "attack": phrase("{card} fell in turn {turn}, from an attack."),
    "recoil": phrase("{card} fell in turn {turn}, from its own attack."),
    "confusion": phrase("{card} fell in turn {turn}, from Confusion."),
    "poison": phrase("{card} fell in turn {turn}, from Poison."),
    "burn": phrase("{card} fell in turn {turn}, from its Burn."),
    "by_hand": phrase("{card} fell in turn {turn}, from a change by hand."),
}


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
        first_words=wording.aloud(f"{last_blow} {detail}".strip()),
        what_next="official/next.html",
    )
    if not outcome.sudden_death:
        return ending
    decider = state.edition.decider
    return ending._replace(
        draw_heading=_("It’s a tie!"),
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
        yield Award("comeback", _("won from {behind} prizes behind", behind=behind))
    if best and best.card.name and best.knockouts >= _SEVERAL:
        reason = _("{count} knockouts by {card}", count=best.knockouts, card=best.card.shown_name)
        yield Award("best_card", reason)
    if knockouts and state.winner == seat:
        yield Award("champion", ngettext("{count} knockout", "{count} knockouts", knockouts))
    if any(blows):
        yield Award("big_hitter", _("a hit of {damage}", damage=max(blows)))
    if knockouts:
        yield Award("fighter", ngettext("{count} knockout", "{count} knockouts", knockouts))
    if evolutions:
        reason = ngettext("{count} evolution", "{count} evolutions", evolutions)
        yield Award("good_trainer", reason)
    yield Award("good_sport", _("took on the official rules"))


def _graves(game: Game, player: int) -> list[Grave]:
    return [_grave(fallen) for fallen in game.state.sides[player].discard]


def _grave(fallen: Fallen) -> Grave:
    card = fallen.pokemon.card
    story = _FELL[fallen.cause].format(
        card=card.shown_name or _("This Pokémon"), turn=fallen.turn_number
    )
    if knockouts := fallen.pokemon.knockouts:
        story += " " + ngettext(
            "It had knocked out {count} card.", "It had knocked out {count} cards.", knockouts
        )
    return Grave(as_portrait(card), creature(card), story, knockouts=knockouts)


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
