"""Starting a D20 game: at once with the usual options, or after changing them."""

from typing import Any

from flask import Blueprint, Response, flash, render_template, request
from flask.typing import ResponseReturnValue

from companion.cards.errors import NoEstimate
from companion.household import fair_game
from companion.household.d20_options import Choices, Options
from companion.rules.d20.handicap import Handicap
from companion.rules.d20.settings import PRESETS
from companion.store.people import Pair
from companion.web import replies
from companion.web.d20 import guide
from companion.web.d20.options_form import OptionsForm
from companion.web.host import host, household, needed
from companion.web.lineup_form import PLAYERS_CHANGED, SIDES
from companion.web.words import about

blueprint = Blueprint("d20_setup", __name__)
blueprint.after_request(guide.note_who_began)


@blueprint.app_template_global()
def d20_choices() -> Choices:
    return household().d20.choices()


@blueprint.post("/start")
def start() -> ResponseReturnValue:
    return replies.go_to_table(household().d20.start_offer(request.form.get("offer", "")))


@blueprint.route("/options", methods=["GET", "POST"])
def options() -> ResponseReturnValue:
    setup = household().d20
    shown = setup.without_gift()
    form = OptionsForm.of(setup.choices(), shown)
    fair: dict[str, Any] = {}
    if not (pair := form.pair_among(shown.people)):
        if replies.is_fetch():
            return replies.notice(PLAYERS_CHANGED, 409)
        flash(PLAYERS_CHANGED)
        # The rules were meant for everyone, but the handicap was for the other two.
        typed = form.choices() if form.validate() else setup.choices()
        shown = setup.without_gift(choices=typed)
        form = OptionsForm.of(typed, shown, formdata=None)
    elif form.is_submitted():
        handicap = _handicap(form, pair)
        if "weigh" in request.form:
            asked = setup.without_gift(pair, form.choices(), handicap) if handicap else None
            fair = _weighed(asked)
            if replies.is_fetch():
                return replies.json(html=render_template("d20/fair.html", fair=fair))
        elif handicap:
            return _save(form, pair, handicap)
        shown = setup.without_gift(pair)
    context = {"presets": PRESETS, "fair": fair, "has_decks": bool(household().decks.playable())}
    return replies.form_page(
        "d20/options.html", form, plain=shown, usual=setup.with_gift(shown), **context
    )


@blueprint.get("/options/minutes")
def minutes() -> Response:
    """For the options as they stand on the page, and for each preset under its rules."""
    setup = household().d20
    form, pace = OptionsForm(request.args, meta={"csrf": False}), setup.pace()
    pair = form.pair_among(household().people.lineup())
    if not (pair and (handicap := _handicap(form, pair))):
        return replies.json(minutes={"chosen": ""})
    rules = form.rules()
    found = {name: about(pace.minutes_with(it.deck_size, rules)) for name, it in PRESETS.items()}
    plain = setup.without_gift(pair, form.choices(), handicap)
    chosen = plain if form.ends_gift.data else setup.with_gift(plain)
    near, far = (side.size for side in chosen.sides)
    found["chosen"] = f"{near} v {far} · {about(pace.minutes(chosen.turns))}"
    # A head start that was left alone keeps its share of the new length.
    left_out = {side: plain.left_out(seat) for seat, side in enumerate(SIDES)}
    return replies.json(minutes=found, left_out={} if form.has_new_head_start else left_out)


@blueprint.get("/rules")
def rules() -> str:
    return render_template("d20/rules.html", layout="page.html", usual=household().d20.options())


def _handicap(form: OptionsForm, pair: Pair) -> Handicap | None:
    """None where anything on the form needs mending."""
    if not form.validate():
        return None
    setup = household().d20
    cards = setup.without_gift(pair, form.choices(), Handicap()).cards
    return form.handicap(setup.handicap(pair), cards)


def _save(form: OptionsForm, pair: Pair, handicap: Handicap) -> Response:
    """A fair game is played as it was weighed, so it ends the help of a kind rematch."""
    setup, ends_gift = household().d20, bool(form.ends_gift.data or form.even.data)
    pair = setup.save(pair, form.choices(), handicap, ends_gift=ends_gift)
    if "save" not in request.form:
        return replies.go_to_table(setup.start(pair))
    flash("Saved.")
    return replies.go_to("home.show")


def _weighed(plain: Options | None) -> dict[str, Any]:
    if not plain:
        return {"problem": "Something above needs mending first."}
    settings, has_gift = plain.settings, bool(household().d20.with_gift(plain).gift)
    try:
        estimate = fair_game.weigh(settings, needed(host().estimator))
    except NoEstimate as error:
        return {"problem": str(error)}
    return {"estimate": estimate, "settings": settings, "has_gift": has_gift}
