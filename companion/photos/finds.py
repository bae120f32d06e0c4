"""Saying what one card on a tray is, and adding one that the photo missed."""

from flask import Blueprint, Response, flash, render_template, request
from flask.typing import ResponseReturnValue

from companion.catalogue.printing import Printing
from companion.decks import finder
from companion.photos.own_card import OwnCardForm
from companion.photos.tray import Find
from companion.photos.uploads import photos
from companion.photos.views import CHANGED
from companion.web import repeats, replies
from companion.web.context import get_catalogue

blueprint = Blueprint("finds", __name__, url_prefix="/photos/<string(maxlength=32):key>/cards")


class _NotAsShown(Exception):
    """Its message says why the tap changed nothing."""


@blueprint.errorhandler(_NotAsShown)
def _not_as_shown(error: _NotAsShown) -> Response:
    flash(str(error))
    return replies.go_to("photos.show", key=(request.view_args or {})["key"])


@blueprint.route("", methods=["GET", "POST"])
def add(key: str) -> ResponseReturnValue:
    tray = photos().tray(key)
    if request.method != "POST":
        return render_template("photos/find.html", key=key, find=None, found=finder.results())
    tray.searched.append(find := Find(chosen=_picked()))
    repeats.count_this_one()
    return _back_to(key, find)


@blueprint.route("/<find_key>", methods=["GET", "POST"])
def choose(key: str, find_key: str) -> ResponseReturnValue:
    find = _find(key, find_key)
    if request.method != "POST":
        return render_template("photos/find.html", key=key, find=find, found=finder.results())
    if "left_out" in request.form:
        find.is_left_out = request.form["left_out"] == "yes"
    else:
        find.choose(_picked())
    return _back_to(key, find)


@blueprint.route("/<find_key>/own", methods=["GET", "POST"])
def own(key: str, find_key: str) -> ResponseReturnValue:
    find = _find(key, find_key)
    if not find.cutting:
        raise _NotAsShown("Take a photo of that card first.")
    form = OwnCardForm.of(find)
    if request.method == "POST" and form.validate():
        find.choose(form.card(find))
        return _back_to(key, find)
    return replies.form_page("photos/own.html", form, key=key, find=find)


def _find(key: str, find_key: str) -> Find:
    if find := photos().tray(key).find(find_key):
        return find
    raise _NotAsShown(CHANGED)


def _picked() -> Printing:
    if card := get_catalogue().get(request.form.get("card_id", "")):
        return card
    raise _NotAsShown(finder.NOT_FOUND)


def _back_to(key: str, find: Find) -> Response:
    return replies.go_to("photos.show", key=key, _anchor=f"find-{find.key}")
