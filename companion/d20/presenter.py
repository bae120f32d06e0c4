"""A D20 game, as the shared screens need it."""

from collections.abc import Callable, Iterator

from companion.d20 import guide, honours, prompts, rematch, wording
from companion.d20.narration import Narration, narrate
from companion.d20.wording import as_judged
from companion.games import looks
from companion.games.presenter import Board, Ending, Log, Presenter, by_turn
from companion.games.replay import Game
from companion.rules.core import SEATS, other
from companion.rules.d20 import moves
from companion.rules.d20.state import Side, State
from companion.rules.history import History, Step
from companion.web.context import get_database
from companion.web.words import counted


def _board(game: Game) -> Board:
    state: State = game.state
    narration = narrate(game.history)
    steps = narration.instructions.steps if narration.instructions else ()
    to_do = [step.sentence for step in steps]
    context = {
        "state": state,
        "narration": narration,
        "looks": [looks.in_play(game, seat, state.sides[seat]) for seat in SEATS],
        "stones": [tuple(map(honours.is_gold, side.graveyard)) for side in state.sides],
    }
    if state.settings.quick_score:
        left = (f"{wording.name(state, p)} has {state.cards_left[p]} left." for p in SEATS)
        return Board("d20/score.html", context, " ".join((*to_do, *left)), narration.cue)
    prompt = prompts.prompt(game)
    unseen, last_round = state.sides[prompt.player].unseen, _last_round(game)
    context |= {
        "prompt": prompt,
        "lessons": guide.lessons(state, narration, prompt),
        "old_look": _old_look(game, narration),
        "revealed": _revealed(game),
        "picks": prompts.offered(state, prompt.player, unseen) if prompt.wanted == "pick" else [],
        "last_round": last_round,
        "is_dragging": state.is_dragging,
    }
    said = (*_result(game, narration), *to_do, *_opening(game), last_round, prompt.spoken)
    say = " ".join(filter(None, said))
    return Board("d20/board.html", context, say, narration.cue, _is_thrown(game), "die")


def _opening(game: Game) -> Iterator[str]:
    """Who has shields, which is said only before the first move."""
    if game.history.steps:
        return
    for player in game.players:
        if player.shields:
            yield f"{player.name} has {counted(player.shields, 'shield')}."


def _last_round(game: Game) -> str:
    state: State = game.state
    match game.turns_left:
        case 2:
            return "Last round! One more turn each."
        case 1:
            return f"Last round! One more turn for {wording.name(state, state.turn)}."
    return ""


def _old_look(game: Game, narration: Narration) -> looks.CardLook | None:
    """The card that an instruction takes out of play."""
    history, instructions = game.history, narration.instructions
    if not (instructions and instructions.steps[0].is_old_card):
        return None
    earlier = history.just_undone.after if history.just_undone else as_judged(history.steps[-1])
    return looks.in_play(game, instructions.player, earlier.sides[instructions.player])


def _revealed(game: Game) -> tuple[Side, looks.CardLook] | None:
    """The defender that was named only now, for the show to strike in place of a stranger."""
    step = game.history.last_step
    if game.history.just_undone or not step or as_judged(step) is step.before:
        return None
    seat = other(step.before.turn)
    side = as_judged(step).sides[seat]
    return side, looks.in_play(game, seat, side)


def _fresh_roll(game: Game) -> moves.Roll | None:
    step = game.history.last_step
    last = step.move if step and not game.history.just_undone else None
    return last if isinstance(last, moves.Roll) else None


def _is_thrown(game: Game) -> bool:
    roll = _fresh_roll(game)
    return bool(roll and not roll.real)


def _result(game: Game, narration: Narration) -> Iterator[str]:
    """The last move aloud. Where an instruction says as much, the reason is left out."""
    roll, fresh = narration.roll, _fresh_roll(game)
    working = roll.working if roll else ""
    if roll and roll.hit and fresh:
        yield f"{fresh.value}."
    if roll and narration.cue == "killshot":
        yield roll.shout
    yield narration.headline if narration.headline.endswith("!") else f"{narration.headline}."
    if working:
        yield f"{working}."
    is_bare_knockout = narration.cue == "knocked_out" and not working
    is_hp_lost = narration.cue == "tapped" and game.state.settings.damage_adds_up
    if is_bare_knockout or is_hp_lost or narration.cue == "shielded":
        yield narration.reason


def _ending(game: Game) -> Ending:
    state: State = game.state
    left = counted(max(state.cards_left), "card")
    detail = f"{left} left each" if state.winner is None else f"{left} left"
    with get_database().reading() as db:
        offers = rematch.offers(db, game)
    if state.settings.quick_score:
        return Ending(
            detail,
            honours.awards(game),
            has_stars=False,
            what_next="d20/next.html",
            context={"offers": offers},
        )
    narration = narrate(game.history)
    bedtime = "Time is up! " if game.turns_left == 0 and all(state.cards_left) else ""
    last_roll = " ".join(_result(game, narration)) if narration.roll else ""
    is_help_spoken = offers.kind and not bedtime
    return Ending(
        detail=f"{bedtime}{detail} · {counted(state.turns_played, 'turn')}",
        awards=honours.awards(game),
        extras="d20/ending.html",
        first_words=f"{last_roll} {bedtime}".strip(),
        what_next="d20/next.html",
        context={"offers": offers, "narration": narration},
        last_words=f"Tap the shield to play again, {offers.kind}." if is_help_spoken else "",
        thrown=_is_thrown(game),
    )


def _log(history: History, tell: Callable[[Step], str]) -> Log:
    """Quick score knows of no turns, so each line stands beside the cards that it left."""
    if not history.settings.quick_score:
        return by_turn(history, tell)
    return [("{} v {}".format(*step.after.cards_left), [tell(step)]) for step in history.steps]


def _scripts(game: Game) -> tuple[str, ...]:
    if game.state.settings.quick_score:
        return ("js/score.js",)
    return ("js/lessons.js",) if game.robot_seat is None else ("js/lessons.js", "js/robot.js")


D20_PRESENTER = Presenter(
    board=_board,
    ending=_ending,
    graves=honours.graves,
    tell=wording.tell,
    undo_hint=wording.undo_hint,
    rematch=rematch.again,
    plan_for=rematch.plan_for,
    score_name="cards left",
    grave_name="graveyard",
    styles=("css/guide.css", "css/d20.css", "css/d20-controls.css", "css/d20-show.css"),
    scripts=_scripts,
    art=("d20/art.svg",),
    parents_seat=lambda game: other(game.history.settings.first),
    guide=guide.opening,
    has_menu_when_over=True,
    log=_log,
)
