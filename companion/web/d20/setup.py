"""Starting a D20 game: at once with the usual options, or after changing them."""

from typing import Any

from flask import Blueprint, Response, flash, render_template, request
from flask.typing import ResponseReturnValue

from companion.cards.errors import NoEstimate
from companion.household import fair_game
from companion.rules.d20.pace import expected_turns
from companion.rules.d20.settings import PRESETS
from companion.web import lineup_form, replies
from companion.web.d20 import guide
from companion.web.d20.options_form import LengthForm, OptionsForm
from companion.web.host import host, household, needed
from companion.web.words import about

blueprint = Blueprint("d20_setup", __name__)
blueprint.after_request(guide.note_who_began)


@blueprint.post("/start")
def start() -> ResponseReturnValue:
    return replies.go_to_table(household().d20.start_offer(request.form.get("offer", "")))


@blueprint.route("/options", methods=["GET", "POST"])
def options() -> ResponseReturnValue:
    setup, everyone = household().d20, household().people.every()
    usual = setup.options(lineup_form.asked_for(everyone, household().people.lineup()))
    decks = household().decks.playable()
    shields = setup.shields()
    form = OptionsForm.of(usual, everyone, decks, request.args, shields)
    fair: dict[str, Any] = {}
    if "weigh" in request.form:
        fair = _weighed(form)
        if replies.is_fetch():
            return replies.json(html=render_template("d20/fair.html", fair=fair))
    elif form.validate_on_submit():
        if "save" not in request.form:
            return replies.go_to_table(setup.save_and_start(form.options()))
        setup.save(form.options())
        flash("Saved.")
        return replies.go_to("home.show")
    context = {"presets": PRESETS, "decks": decks, "fair": fair, "plain_size": usual.plain_size}
    return replies.form_page("d20/options.html", form, usual=usual, shields=shields, **context)


@blueprint.get("/options/minutes")
def minutes() -> Response:
    """For the options as they stand on the page, and for each preset under its rules."""
    form, pace = LengthForm(request.args), household().d20.pace()
    if not form.validate():
        return replies.json(minutes={"chosen": ""})
    rules = form.rules()
    found = {name: pace.minutes_with(each.deck_size, rules) for name, each in PRESETS.items()}
    near, far = (side.deck_size.data + (side.shields.data or 0) for side in (form.near, form.far))
    found["chosen"] = pace.minutes(expected_turns(near, far, rules))
    return replies.json(minutes={name: about(length) for name, length in found.items()})


@blueprint.get("/rules")
def rules() -> str:
    return render_template("d20/rules.html", layout="page.html", usual=household().d20.options())


def _weighed(form: OptionsForm) -> dict[str, Any]:
    if not form.validate():
        return {"problem": "Something above needs mending first."}
    settings = form.options().settings
    try:
        estimate = fair_game.weigh(settings, needed(host().estimator))
    except NoEstimate as error:
        return {"problem": str(error)}
    return {"estimate": estimate, "settings": settings}
