"""The guide that opens a first game: how much help the child gets, and how to get ready."""

from sqlite3 import Connection
from typing import Any

from flask import Blueprint, Response, abort, render_template, request, url_for
from msgspec.structs import replace

from companion.d20 import setup, store
from companion.d20.wording import switched_on
from companion.db.things import Help
from companion.games import device, table
from companion.games.play import get_games
from companion.games.replay import Game
from companion.games.table import game_in
from companion.language import Phrase, phrase
from companion.people import ages, editing
from companion.people import store as people_store
from companion.rules.core import SEATS, other
from companion.rules.d20 import D20
from companion.rules.d20.house_rules import HouseRules
from companion.web import access, replies
from companion.web.context import get_database
from companion.web.fields import read_number

blueprint = Blueprint("d20_guide", __name__)

# The game that this device began, and the step that it is at. The pocket app's session does not
# outlast a restart, and its cookies do.
_COOKIE = "companion-guide"
_FOR_HOUSEHOLD = phrase("Only the family’s own phones can do that.")
_CHOSEN_ALREADY = phrase("{name}’s help was chosen already. You can change it on their page.")


def note_who_began(response: Response) -> Response:
    """Note that this device tapped Start. Only it gets the guide, and not one that joins later."""
    tables = url_for("table.show", game_id="")
    if response.location and response.location.startswith(tables):
        _remember_step(response, response.location.removeprefix(tables), 1)
    return response


@blueprint.app_template_global()
def set_aside(rules: HouseRules) -> list[Phrase]:
    """Name the household's switches that Just roll keeps out of a game with these rules."""
    if not rules.just_roll:
        return []
    with get_database().reading() as db:
        chosen = setup.choices(db)
    kept = switched_on(chosen.just_rolling)
    return [switch.label for name, switch in switched_on(chosen).items() if name not in kept]


def opening(game: Game) -> str:
    """Draw the guide where this device left it, if it is due, and else return ""."""
    step = _step_reached(game)
    if step is None:
        return ""
    with get_database().reading() as db:
        if not _newcomers(db, game) or store.is_guide_over(db, game.id):
            return ""
    template, context = _page(game, min(step, _count_steps(game)))
    return render_template(template, layout="games/sheet.html", game=game, **context)


@blueprint.get("/g/<game_id>/guide/<int(min=1, max=3):step>")
def show(game_id: str, step: int) -> Response:
    """Show a step. It brings the board along, which an answer may just have changed."""
    game = game_in(D20, game_id)
    if step > _count_steps(game):
        abort(404)
    template, context = _page(game, step)
    response = table.sheet(template, game, **context)
    if replies.is_fetch():
        response = table.board_behind(response, game, request.path)
    if _step_reached(game) is not None:
        _remember_step(response, game.id, step)
    return response


@blueprint.post("/g/<game_id>/guide/help/<int(max=1):seat>")
def choose_help(game_id: str, seat: int) -> Response:
    """Save the answer on the child's page, and have the game on the table follow it."""
    games, game = get_games(), game_in(D20, game_id)
    if not access.in_household():
        return table.board(game, _FOR_HOUSEHOLD, 403)
    posted = read_number(request.form.get("help", ""))
    level = next((each for each in editing.HELP_LEVELS if each == posted), None)
    if level is None or seat == game.robot_seat:
        abort(400)
    with editing.saving(games.database) as db:
        child = people_store.get(db, game.person_ids[seat])
        if child.help not in (Help.NOT_ASKED, level):
            return table.board(game, _CHOSEN_ALREADY.format(name=child.name), 409)
        people_store.save(db, replace(child, help=level))
    setup.follow_help(games, games.get(game_id), game.history.settings.rules)
    # A repeat is sent the same way, so the guide goes on after a lost reply too.
    return replies.go_to(".show", game_id=game_id, step=1)


@blueprint.post("/g/<game_id>/guide/end")
def end(game_id: str) -> Response:
    """Finish or skip the guide. A question that is skipped gives the published game, for good."""
    game = game_in(D20, game_id)
    if access.in_household():
        with editing.saving(get_database()) as db:
            for seat in _to_ask(db, game):
                child = people_store.get(db, game.person_ids[seat])
                people_store.save(db, replace(child, help=Help.COMPARE))
            store.note_guide_over(db, game_id)
    return table.board(get_games().get(game_id))


def _page(game: Game, step: int) -> tuple[str, dict[str, Any]]:
    """Choose a step's template and context. The question of help comes before the first."""
    with get_database().reading() as db:
        children = _to_ask(db, game) if step == 1 and access.in_household() else []
    if children:
        return "d20/guide-help.html", {"seat": children[0]}
    counters = [game.players[seat] for seat in SEATS if seat != game.robot_seat]
    return "d20/guide.html", {"step": step, "steps": _count_steps(game), "counters": counters}


def _count_steps(game: Game) -> int:
    """A third shows the house rules that a child must know. Just roll alone needs none."""
    settings = game.history.settings
    has_switches = switched_on(settings).keys() - {"just_roll"} or set_aside(settings)
    has_own_limit = settings.retreat_limit is not None and settings.variant.kind != "quick"
    has_shields = any(player.shields for player in settings.players)
    return 3 if has_switches or has_shields or has_own_limit else 2


def _newcomers(db: Connection, game: Game) -> list[int]:
    """List the seats of those whose first D20 game this is, for as long as it has yet to begin."""
    history = game.history
    if history.ruleset is not D20 or history.settings.quick_score or game.version:
        return []
    humans = (seat for seat in SEATS if seat != game.robot_seat)
    return [seat for seat in humans if not store.has_played_d20(db, game.person_ids[seat])]


def _to_ask(db: Connection, game: Game) -> list[int]:
    """List the seats of the new children who have not been asked yet, whoever starts first.

    A child is younger than someone. Where nobody has compared the two, it is the one who is new, or
    of two new ones the one who starts.
    """
    newcomers, first = _newcomers(db, game), game.history.settings.first

    def is_a_child(seat: int) -> bool:
        is_younger = ages.beside_others(db, game.person_ids[seat])
        is_likely = seat == first or len(newcomers) == 1
        is_uncompared = game.person_ids[other(seat)] not in is_younger
        return any(is_younger.values()) or (is_likely and is_uncompared)

    def is_unasked(seat: int) -> bool:
        person = people_store.find(db, game.person_ids[seat])
        return person is not None and person.help == Help.NOT_ASKED

    seats = (seat for seat in (first, other(first)) if seat in newcomers)
    return [seat for seat in seats if is_unasked(seat) and is_a_child(seat)]


def _step_reached(game: Game) -> int | None:
    """Return this device's step of a game's guide, or None if it did not begin that game."""
    game_id, _, step = request.cookies.get(_COOKIE, "").partition(":")
    return (read_number(step) or 1) if game_id == game.id else None


def _remember_step(response: Response, game_id: str, step: int) -> None:
    device.set_cookie(response, _COOKIE, f"{game_id}:{step}")
