"""A D20 game, as the shared screens need it."""

from collections.abc import Callable, Iterator

from flask import get_template_attribute

from companion.d20 import guide, honours, lessons, log, prompts, rematch, sayings, wording
from companion.d20.narration import Narration, narrate
from companion.d20.prompts import Prompt
from companion.d20.wording import as_judged
from companion.games import looks
from companion.games.presenter import Board, Ending, Log, Presenter, by_turn
from companion.games.replay import Game
from companion.games.titles import versus
from companion.games.voice import vary
from companion.language import _, ngettext, phrase
from companion.rules.core import SEATS, other
from companion.rules.d20.state import Side, State
from companion.rules.history import History, Step


def _board(game: Game) -> Board:
    state: State = game.state
    narration = narrate(game)
    to_do = [each.sentence for each in narration.instructions if each]
    context = {
        "state": state,
        "narration": narration,
        "looks": [looks.in_play(game, seat, state.sides[seat]) for seat in SEATS],
        "stones": [tuple(map(honours.is_gold, side.graveyard)) for side in state.sides],
    }
    if state.settings.quick_score:
        left = (
            vary(game, sayings.CARDS_LEFT, game.version, who=player.name, count=cards)
            for player, cards in zip(game.players, state.cards_left, strict=True)
        )
        return Board("d20/score.html", context, _each_once(*to_do, *left), narration.cue)
    prompt = prompts.prompt(game)
    news = _each_once(*narration.said, *to_do, *_opening(game), *narration.noticed)
    unseen = state.sides[prompt.player].unseen
    context |= {
        "arena": get_template_attribute("d20/arena.html", "arena"),
        "prompt": prompt,
        "lines": _lines(narration, prompt),
        "news": news,
        "lessons": lessons.brought_up(state, narration, prompt),
        "revealed": _revealed(game),
        "picks": prompts.offered(state, prompt.player, unseen) if prompt.wanted == "pick" else [],
        "is_dragging": state.is_dragging,
    }
    say = f"{news} {prompt.spoken}"
    return Board("d20/board.html", context, say, narration.cue, narration.is_thrown, "die")


def _each_once(*sentences: str) -> str:
    """At the start both players are told the same, and a swap is both news and an instruction."""
    return " ".join(filter(None, dict.fromkeys(sentences)))


def _lines(narration: Narration, prompt: Prompt) -> tuple[str, str]:
    """The line for whoever is asked, and for a phone that only the other player holds."""
    own, theirs = (
        str(instruction.line) if (instruction := narration.instructions[seat]) else ""
        for seat in (prompt.player, other(prompt.player))
    )
    is_roll_open = bool(narration.roll and not narration.roll.is_settled)
    if is_roll_open:
        return prompt.line, narration.headline
    if narration.cue == "undo":
        return narration.headline, narration.headline
    if prompt.is_last_round:
        return _("Last round!"), _("Last round!")
    return prompt.line or own or narration.headline, theirs or narration.headline


def _opening(game: Game) -> Iterator[str]:
    """Who has shields, which is said only before the first move."""
    if game.history.steps:
        return
    for player in game.players:
        if player.shields:
            yield wording.has_shields(player.name, player.shields)


def _revealed(game: Game) -> tuple[Side, looks.CardLook] | None:
    """The defender that was named only now, for the show to strike in place of a stranger."""
    step = game.history.last_step
    if game.history.just_undone or not step or as_judged(step) is step.before:
        return None
    seat = other(step.before.turn)
    side = as_judged(step).sides[seat]
    return side, looks.in_play(game, seat, side)


def _ending(game: Game) -> Ending:
    state: State = game.state
    left = max(state.cards_left)
    if state.winner is None:
        detail = ngettext("{count} card left each", "{count} cards left each", left)
    else:
        detail = ngettext("{count} card left", "{count} cards left", left)
    if state.settings.quick_score:
        return Ending(detail, honours.awards(game), what_next="d20/next.html")
    narration = narrate(game)
    bedtime = _("Time is up!") if game.turns_left == 0 and all(state.cards_left) else ""
    last_roll = " ".join(narration.said) if narration.roll else ""
    turns = ngettext("{count} turn", "{count} turns", state.turns_played)
    return Ending(
        detail=f"{bedtime} {detail} · {turns}".strip(),
        awards=honours.awards(game),
        extras="d20/ending.html",
        first_words=f"{last_roll} {bedtime}".strip(),
        what_next="d20/next.html",
        beside_awards=("d20/save_cards.html",),
        context={"narration": narration},
        thrown=narration.is_thrown,
    )


def _log(history: History, tell: Callable[[Step], str]) -> Log:
    """Quick score knows of no turns, so each line stands beside the cards that it left."""
    if not history.settings.quick_score:
        return by_turn(history, tell)
    return [(versus(*step.after.cards_left), [tell(step)]) for step in history.steps]


def _scripts(game: Game) -> tuple[str, ...]:
    if game.state.settings.quick_score:
        return ("js/score.js",)
    return ("js/lessons.js",) if game.robot_seat is None else ("js/lessons.js", "js/robot.js")


D20_PRESENTER = Presenter(
    board=_board,
    ending=_ending,
    graves=honours.graves,
    tell=log.tell,
    rematch=rematch.again,
    plan_for=rematch.plan_for,
    score_name=phrase("cards left"),
    score_of=phrase("{name}’s cards left"),
    graveyards_title=phrase("The graveyards"),
    graveyard_of=phrase("{name}’s graveyard"),
    styles=("css/guide.css", "css/d20.css", "css/d20-controls.css", "css/d20-show.css"),
    scripts=_scripts,
    art=("d20/art.svg",),
    parents_seat=lambda game: other(game.history.settings.first),
    guide=guide.opening,
    has_menu_when_over=True,
    log=_log,
)
