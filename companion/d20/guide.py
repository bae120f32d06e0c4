"""Teaching the game: the pictures that open a first game, and the lessons along the way."""

from flask import Blueprint, Response, abort, render_template, session, url_for

from companion.d20 import store
from companion.d20.narration import Narration
from companion.d20.prompts import Prompt
from companion.d20.wording import SWITCHES, switched_on
from companion.games import table
from companion.games.replay import Game
from companion.games.table import game_in
from companion.rules.d20 import D20
from companion.rules.d20.state import State
from companion.web.context import get_database

blueprint = Blueprint("d20_guide", __name__)

_BEGUN = "begun"

_LANDED = ("small", "big", "lands")
LESSONS = {  # the most pressing first, since a small screen shows only one
    "kind": "Count your card’s attacks. An Ability is not an attack. "
    "The star is for Stage 2, Legendary and EX cards.",
    "pick": "Look at your real card, and tap the same picture here.",
    "enough": "An attack as big as the HP knocks a card out. "
    "Tap the tick for yes, the cross for no.",
    "number": "An attack as big as the HP knocks a card out.",
    "weak": "Your card’s sign is at its top. The other card’s Weakness is at its bottom.",
    **{name: switch.sentence for name, switch in SWITCHES.items()},
    "shielded": "A shield saves a card once. Only a 20 gets past a shield.",
    "mighty": "A mighty card only hits on 15 or more.",
    "miss": "After a miss, both cards stay as they are.",
    "tapped": "A hurt card still fights. One more hit knocks a hurt card out.",
    "killshot": "A 20 is a killshot, and earns a gold stone.",
    "knocked_out": "Knock out all of the other player’s cards, and you win.",
    "two_attacks": "Rolls of 6 to 15 use your smallest attack, and 16 to 19 your biggest.",
    "retreat": "Retreat hides your hurt card under your pile.",
    "swap": "After the other player retreats, Swap brings out your own next card for free.",
    "last_card": "Your last card cannot retreat.",
}


def note_who_began(response: Response) -> Response:
    """Note that this device tapped Start. Only it gets the guide, and not one that joins later."""
    if response.location and response.location.startswith(url_for("table.show", game_id="")):
        session[_BEGUN] = response.location
    return response


@blueprint.app_template_global()
def guide_steps(game: Game) -> int:
    """Count the guide's steps. A fourth shows the house rules that a child must know, if any."""
    settings = game.history.settings
    has_own_limit = settings.retreat_limit is not None and settings.title != "Quick"
    has_shields = any(player.shields for player in settings.players)
    return 4 if switched_on(settings) or has_shields or has_own_limit else 3


def opening(game: Game) -> str:
    """Draw the guide's first sheet if it is due, and else return ""."""
    if _BEGUN not in session or session.pop(_BEGUN) != url_for("table.show", game_id=game.id):
        return ""
    if not _is_first_for_someone(game):
        return ""
    return render_template("d20/guide.html", layout="games/sheet.html", game=game, step=1)


@blueprint.get("/g/<game_id>/guide/<int(min=1, max=4):step>")
def show(game_id: str, step: int) -> Response:
    game = game_in(D20, game_id)
    if step > guide_steps(game):
        abort(404)
    return table.sheet("d20/guide.html", game, step=step)


def lessons(state: State, narration: Narration, prompt: Prompt) -> tuple[str, ...]:
    """Name the lessons that this board brings up. A device explains each only the first time."""
    roll, side = narration.roll, state.attacker
    applies = {
        narration.cue: True,
        prompt.wanted: True,
        prompt.change: True,
        "knocked_out": narration.cue in ("knocked_out", "killshot"),
        "two_attacks": bool(roll and roll.hit in ("small", "big")),
        "mighty": bool(roll and roll.kind == "mighty"),
        "last_card": side.tapped and not side.pile and not state.question,
    }
    applies |= dict.fromkeys(switched_on(state.settings), bool(roll and roll.hit in _LANDED))
    if state.settings.damage_adds_up:
        applies |= {"number": False, "tapped": False}  # they tell of the rules that it replaces
    return tuple(lesson for lesson in LESSONS if applies.get(lesson))


def _is_first_for_someone(game: Game) -> bool:
    """True of a D20 game that has yet to begin, and seats someone who has never played one."""
    history = game.history
    if history.ruleset is not D20 or history.settings.quick_score or game.version:
        return False
    with get_database().reading() as db:
        return not all(each.is_robot or store.has_played_d20(db, each.id) for each in game.people)
