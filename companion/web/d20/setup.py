"""Starting a D20 game: at once with the last options, or after changing them."""

from collections.abc import Iterable
from typing import NamedTuple

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue
from msgspec.structs import replace
from wtforms import FormField

from companion.rules.core import SEATS
from companion.rules.d20 import D20, pace
from companion.rules.d20.settings import (
    MAX_DECK_SIZE,
    MAX_RETREAT_LIMIT,
    PRESETS,
    QUICK,
    Player,
    Settings,
)
from companion.store import players, preferences
from companion.store.scores import Score
from companion.web.fields import ChoiceField, NumberField
from companion.web.players import PairForm, PlayerForm, as_form_data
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


class SideForm(PlayerForm):
    deck_size = NumberField("Cards in the deck", low=1, high=MAX_DECK_SIZE)


class OptionsForm(PairForm):
    near = FormField(SideForm)
    far = FormField(SideForm)
    first = ChoiceField("Who is youngest? They start.", coerce=int)
    retreat_limit = NumberField("Retreats each", low=0, high=MAX_RETREAT_LIMIT, optional=True)

    def settings(self) -> Settings:
        return Settings(
            players=(Player(**self.near.data), Player(**self.far.data)),
            first=self.first.data,
            retreat_limit=self.retreat_limit.data,
        )


class Offer(NamedTuple):
    settings: Settings
    length: str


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
    quick = tuple(replace(player, deck_size=QUICK.deck_size) for player in usual.players)
    variants = {
        "usual": usual,
        "quick": replace(usual, players=quick, retreat_limit=QUICK.retreat_limit),
        "score": replace(usual, quick_score=True),
    }
    return {
        name: Offer(each, about(pace.expected_turns(*(p.deck_size for p in each.players))))
        for name, each in variants.items()
    }


def handicaps(scores: Iterable[Score]) -> dict[int, Handicap]:
    """By the id of the player who keeps losing."""
    seated, found = remembered().players, {}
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
    renamed = tuple(
        replace(player, name=name) if player.name.casefold() == old_name.casefold() else player
        for player in usual.players
    )
    _remember(replace(usual, players=renamed))


@blueprint.post("/start")
def start() -> ResponseReturnValue:
    on_offer = offers()
    return _begin(on_offer.get(request.form.get("offer", ""), on_offer["usual"]).settings)


@blueprint.route("/options", methods=["GET", "POST"])
def options() -> ResponseReturnValue:
    usual = remembered()
    near, far = (
        as_form_data(player, seat) | {"deck_size": player.deck_size}
        for seat, player in enumerate(usual.players)
    )
    # The scoreboard's handicap arrives in the address.
    for prefix, side in (("near", near), ("far", far)):
        side |= {key: request.args.get(f"{prefix}-{key}", value) for key, value in side.items()}
    form = OptionsForm(near=near, far=far, first=usual.first, retreat_limit=usual.retreat_limit)
    form.first.choices = [(0, form.near["name"].data), (1, form.far["name"].data)]
    if form.validate_on_submit():
        _remember(form.settings())
        return _begin(form.settings())
    with services().database.reading() as db:
        names = players.recent_names(db, most=12)
    page = render_template("d20/options.html", form=form, presets=PRESETS, names=names)
    return page, 422 if form.errors else 200


@blueprint.get("/rules")
def rules() -> str:
    return render_template("d20/rules.html", layout="page.html")


def _remember(settings: Settings) -> None:
    with services().database.writing() as db:
        preferences.remember(db, _PREFERENCE, settings)


def _begin(settings: Settings) -> ResponseReturnValue:
    return redirect(game_url(services().games.create(D20, settings)), 303)
