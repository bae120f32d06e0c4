"""Starting a D20 game: at once with the last options, or after changing them."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from companion.cards.errors import NoEstimate
from companion.rules.core import SEATS
from companion.rules.d20 import D20, pace
from companion.rules.d20.settings import PRESETS, QUICK, Player, Settings
from companion.store import players, preferences
from companion.store.scores import Score
from companion.web import replies
from companion.web.d20 import fair_game, saved_decks
from companion.web.d20.options_form import OptionsForm
from companion.web.d20.saved_decks import Seated
from companion.web.players import renamed
from companion.web.screens import game_url
from companion.web.services import services
from companion.web.words import about

blueprint = Blueprint("d20_setup", __name__)

_PREFERENCE = "d20"
_FIRST_TIME = Settings(
    players=(
        Player(name="Red", colour="red", emblem="fire"),
        Player(name="Blue", colour="blue", emblem="water"),
    )
)


class Offer(NamedTuple):
    settings: Settings
    length: str
    deck_names: list[str | None]


class Handicap(NamedTuple):
    """For a player on a losing run: a smaller deck for the one who keeps winning."""

    seat: int
    name: str
    deck_size: int


def remembered() -> Settings:
    with services().database.reading() as db:
        return preferences.recall(db, _PREFERENCE, _FIRST_TIME)


def offers() -> dict[str, Offer]:
    """What each of the home page's buttons would start."""
    usual = remembered()
    seated = saved_decks.seat(usual.players)
    quick = tuple(replace(each.with_cards, deck_size=_quick_size(each)) for each in seated)
    variants = {
        "usual": replace(usual, players=tuple(each.with_cards for each in seated)),
        "quick": replace(usual, players=quick, retreat_limit=QUICK.retreat_limit),
        "score": replace(usual, players=tuple(each.player for each in seated), quick_score=True),
    }
    names = [each.deck.name if each.deck else None for each in seated]
    return {
        name: Offer(each, about(pace.expected_turns(*(p.deck_size for p in each.players))), names)
        for name, each in variants.items()
    }


def handicaps(scores: Iterable[Score]) -> dict[int, Handicap]:
    """By the id of the player who keeps losing."""
    seated, found = [each.player for each in saved_decks.seat(remembered().players)], {}
    for score in scores:
        run = score.streak
        if run and run.outcome == "loss" and run.length >= pace.LOSSES_BEFORE_HANDICAP:
            seat = next((s for s in SEATS if seated[s].name == run.opponent), None)
            if seat is None:
                seat = next(s for s in reversed(SEATS) if seated[s].name != score.name)
            found[score.id] = Handicap(seat, run.opponent, pace.handicap(seated[seat].deck_size))
    return found


def follow_rename(old_name: str, name: str) -> None:
    usual = remembered()
    _remember(replace(usual, players=renamed(usual.players, old_name, name)))


@blueprint.post("/start")
def start() -> ResponseReturnValue:
    on_offer = offers()
    return _begin(on_offer.get(request.form.get("offer", ""), on_offer["usual"]).settings)


@blueprint.route("/options", methods=["GET", "POST"])
def options() -> ResponseReturnValue:
    usual, decks = remembered(), saved_decks.playable()
    form = OptionsForm.of(usual, saved_decks.seat(usual.players), decks, request.args)
    fair: dict[str, Any] = {}
    if "weigh" in request.form:
        fair = _weighed(form)
        if replies.is_fetch():
            return replies.json(html=render_template("d20/fair.html", fair=fair))
    elif form.validate_on_submit():
        _remember(replace(form.settings(), players=tuple(each.player for each in form.seated())))
        saved_decks.remember(form.seated())
        return _begin(form.settings())
    with services().database.reading() as db:
        names = players.recent_names(db, most=12)
    page = render_template(
        "d20/options.html", form=form, presets=PRESETS, names=names, decks=decks, fair=fair
    )
    return page, 422 if form.errors else 200


@blueprint.get("/rules")
def rules() -> str:
    return render_template("d20/rules.html", layout="page.html")


def _quick_size(seated: Seated) -> int:
    return min(QUICK.deck_size, seated.player.deck_size) if seated.is_whole else QUICK.deck_size


def _weighed(form: OptionsForm) -> dict[str, Any]:
    if not form.validate():
        return {"problem": "Something above needs mending first."}
    settings = form.settings()
    try:
        estimate = fair_game.weigh(settings)
    except NoEstimate as error:
        return {"problem": str(error)}
    return {"estimate": estimate, "settings": settings, "about": about}


def _remember(settings: Settings) -> None:
    with services().database.writing() as db:
        preferences.remember(db, _PREFERENCE, settings)


def _begin(settings: Settings) -> ResponseReturnValue:
    return redirect(game_url(services().games.create(D20, settings)), 303)
