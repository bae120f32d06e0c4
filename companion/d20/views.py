"""Starting a D20 game: at once with the usual options, or after changing them."""

from typing import Any

from flask import Blueprint, Response, abort, current_app, flash, render_template, request
from flask.typing import ResponseReturnValue

from companion.catalogue.errors import NoEstimate
from companion.d20 import fairness, guide, setup
from companion.d20.forms import OptionsForm
from companion.d20.setup import Choices, Pace
from companion.decks import store as decks_store
from companion.games import table
from companion.games.play import get_games
from companion.games.titles import TITLES, versus
from companion.language import _
from companion.people import robots, seats
from companion.people.forms import PLAYERS_CHANGED, SIDES
from companion.people.store import Pair
from companion.rules.d20.handicap import Handicap
from companion.rules.d20.settings import PRESETS
from companion.rules.d20.timer import USUAL_MINUTES
from companion.web import replies
from companion.web.context import get_database, needed
from companion.web.words import about

blueprint = Blueprint("d20_setup", __name__)
blueprint.after_request(guide.note_who_began)


@blueprint.app_template_global()
def d20_choices() -> Choices:
    """Return what the household chose in Options."""
    with get_database().reading() as db:
        return setup.choices(db)


@blueprint.app_template_global()
def family_pace() -> Pace:
    """Return how fast the household plays."""
    with get_database().reading() as db:
        return setup.pace_of_family(db)


@blueprint.post("/start")
def start() -> ResponseReturnValue:
    """Start one of the games that Home offers."""
    games = get_games()
    with games.database.lock:
        plans = {name: offer.plan for name, offer in setup.offers(games).items()}
        plans["bedtime"] = plans["usual"]._replace(timer_minutes=USUAL_MINUTES)
        plan = plans.get(request.form.get("offer", "")) or abort(400)
        return table.go_to_table(games.begin(plan))


@blueprint.route("/options", methods=["GET", "POST"])
def options() -> ResponseReturnValue:
    """Show Options. A post saves them, starts a game with them, or weighs the decks."""
    with get_database().reading() as db:
        chosen, shown = setup.choices(db), setup.plain_options(db)
        has_decks = any(deck.contents.cards for deck in decks_store.every(db))
    form = OptionsForm.of(chosen, shown)
    fair: dict[str, Any] = {}
    if not (pair := form.pair_among(shown.people)):
        if replies.is_fetch():
            return replies.notice(PLAYERS_CHANGED, 409)
        flash(str(PLAYERS_CHANGED))
        # The rules were meant for everyone, but the handicap was for the other two.
        typed = form.choices() if form.validate() else chosen
        with get_database().reading() as db:
            shown = setup.plain_options(db, chosen=typed)
        form = OptionsForm.of(typed, shown, formdata=None)
    elif form.is_submitted():
        handicap = _handicap(form, pair)
        if "weigh" in request.form:
            fair = _weighed(pair, form, handicap)
            if replies.is_fetch():
                return replies.json(html=render_template("d20/fair.html", fair=fair))
        elif handicap:
            return _save(form, pair, handicap)
        with get_database().reading() as db:
            shown = setup.plain_options(db, pair)
    return replies.form_page(
        "d20/options.html",
        form,
        plain=shown,
        usual=setup.with_extra_help(get_games(), shown),
        presets=PRESETS,
        titles=TITLES,
        fair=fair,
        has_decks=has_decks,
    )


@blueprint.get("/options/minutes")
def minutes() -> Response:
    """Say how long a game takes with the options as on the page, and with each preset."""
    form = OptionsForm(request.args, meta={"csrf": False})
    with get_database().reading() as db:
        pair, speed = form.pair_among(seats.with_robot(db)), setup.pace_of_family(db)
    if not (pair and (handicap := _handicap(form, pair))):
        return replies.json(minutes={"chosen": ""})
    rules = setup.rules_for(pair, form.rules())
    found: dict[str, str] = {
        name: about(speed.minutes_with(it.deck_size, rules)) for name, it in PRESETS.items()
    }
    with get_database().reading() as db:
        plain = setup.plain_options(db, pair, form.choices(), handicap)
    chosen = plain if form.ends_extra_help.data else setup.with_extra_help(get_games(), plain)
    near, far = (side.size for side in chosen.sides)
    found["chosen"] = f"{versus(near, far)} · {about(speed.minutes(chosen.turns))}"
    # A head start that was left alone keeps its share of the new length.
    left_out = {side: plain.left_out(seat) for seat, side in enumerate(SIDES)}
    is_left_alone = not form.has_new_head_start and robots.seat_in(pair) is None
    return replies.json(minutes=found, left_out=left_out if is_left_alone else {})


@blueprint.get("/rules")
def rules() -> str:
    return render_template(
        "d20/rules.html", layout="web/page.html", usual=setup.options(get_games())
    )


def _handicap(form: OptionsForm, pair: Pair) -> Handicap | None:
    """None where anything on the form needs mending."""
    if not form.validate():
        return None
    with get_database().reading() as db:
        cards = setup.plain_options(db, pair, form.choices(), Handicap()).cards
        return form.handicap(setup.handicap(db, pair), cards)


def _save(form: OptionsForm, pair: Pair, handicap: Handicap) -> Response:
    """A fair game is played as it was weighed, so it ends the help of a kind rematch."""
    games, ends_extra_help = get_games(), bool(form.ends_extra_help.data or form.even.data)
    pair = setup.save(games, pair, form.choices(), handicap, ends_extra_help=ends_extra_help)
    if "save" not in request.form:
        return table.go_to_table(games.begin(setup.options(games, pair).plan))
    flash(_("Saved."))
    return replies.go_to("home.show")


def _weighed(pair: Pair, form: OptionsForm, handicap: Handicap | None) -> dict[str, Any]:
    if not handicap:
        return {"problem": _("Something above needs mending first.")}
    with get_database().reading() as db:
        plain = setup.plain_options(db, pair, form.choices(), handicap)
    settings = plain.settings
    has_extra_help = bool(setup.with_extra_help(get_games(), plain).extra_help)
    try:
        estimate = fairness.weigh(settings, needed(current_app.extensions["estimator"]))
    except NoEstimate as error:
        return {"problem": str(error)}
    return {"estimate": estimate, "settings": settings, "has_extra_help": has_extra_help}
