"""Starting a D20 game: at once with the usual options, or after changing them."""

from typing import Any

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from companion.cards.errors import NoEstimate
from companion.household import fair_game
from companion.rules.d20.settings import PRESETS
from companion.web import lineup_form, replies
from companion.web.d20 import guide
from companion.web.d20.options_form import OptionsForm
from companion.web.host import host, household, needed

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
    form = OptionsForm.of(usual, everyone, decks, request.args)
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
    return replies.form_page("d20/options.html", form, **context)


@blueprint.get("/rules")
def rules() -> str:
    return render_template("d20/rules.html", layout="page.html")


def _weighed(form: OptionsForm) -> dict[str, Any]:
    if not form.validate():
        return {"problem": "Something above needs mending first."}
    settings = form.options().settings
    try:
        estimate = fair_game.weigh(settings, needed(host().estimator))
    except NoEstimate as error:
        return {"problem": str(error)}
    return {"estimate": estimate, "settings": settings}
