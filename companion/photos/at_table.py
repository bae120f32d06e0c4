"""A photo that names the card in play. The sheet that asks for the card shows what was found."""

from typing import Any, NamedTuple

from flask import Blueprint, Response, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from companion.catalogue.errors import BadPhoto, CardError
from companion.catalogue.own import is_own
from companion.catalogue.printing import Printing
from companion.decks import finder
from companion.decks import pictures as deck_pictures
from companion.games.play import get_games
from companion.photos import views
from companion.photos.batches import Photo
from companion.photos.own_card import OwnCardForm
from companion.photos.views import photos
from companion.rules.d20 import D20, naming
from companion.rules.d20.cards import Card
from companion.web import replies
from companion.web.context import get_database

blueprint = Blueprint("table_photos", __name__, url_prefix="/g/<game_id>/photos")

_GONE = "That photo has been discarded. Take it again."


class TablePhoto(NamedTuple):
    """A photo taken at the table, with the chips for making an own card of it."""

    photo: Photo
    own: OwnCardForm | None


@blueprint.url_value_preprocessor
def _make_room_for_a_photo(endpoint: str | None, _values: object) -> None:
    if endpoint == "table_photos.upload":
        views.allow_a_photo()


@blueprint.route("/upload", methods=["GET", "POST"])
def upload(game_id: str) -> ResponseReturnValue:
    get_games().get(game_id)
    if request.method != "POST":
        return views.expect_one()
    try:
        photo = photos().add_at_table(game_id, views.uploaded_photo())
    except CardError as error:
        return replies.notice(str(error), 422)
    return replies.json(
        photo=photo.key, follow=url_for(".progress", game_id=game_id, key=photo.key)
    )


@blueprint.get("/<key>/progress")
def progress(game_id: str, key: str) -> Response:
    get_games().get(game_id)
    return views.progress_reply(photos().at_table(game_id, key))


@blueprint.get("/<key>/picture")
def picture(game_id: str, key: str) -> Response:
    photo = photos().at_table(game_id, key)
    return views.picture_reply(photo.subject.crop if photo and photo.subject else None)


@blueprint.app_template_global()
def photo_at_table() -> TablePhoto | None:
    """Return the photo that the request names, if it is still there."""
    game_id = (request.view_args or {})["game_id"]
    if not (photo := photos().at_table(game_id, request.values.get("photo", ""))):
        return None
    form = OwnCardForm.of(photo.subject, _told(game_id)) if photo.subject else None
    if form and form.is_posted():
        form.validate()
    return TablePhoto(photo, form)


def _told(game_id: str) -> Card | None:
    """What a D20 table knows of the card, leaving out the print of a catalogue card."""
    game = get_games().get(game_id)
    if game.history.ruleset is not D20:
        return None
    fighter = game.state.sides[(request.view_args or {})["player"]].active
    if fighter.card and fighter.card.id and not is_own(fighter.card.id):
        fighter = replace(fighter, card=None, kind=fighter.told_kind)
    return naming.known_card(fighter)


class CameraPickForm(finder.PickForm):
    """The form of a sheet with the camera, where an own card's chips can stand in for typing."""

    def validate(self, extra_validators: Any = None) -> bool:
        """Check the form. If the chips were posted, store their card's photo and pick that card."""
        if not OwnCardForm.is_posted():
            return super().validate(extra_validators)
        try:
            self.picked = _keep_own_card()
        except BadPhoto as error:
            self.form_errors.append(str(error))
        return self.version.validate(self) and not self.form_errors


def _keep_own_card() -> Printing:
    shown = photo_at_table()
    if not (shown and shown.own and (item := shown.photo.subject)):
        raise BadPhoto(_GONE)
    if shown.own.errors:
        raise BadPhoto("The card still needs its numbers.")
    with get_database().writing() as db:
        deck_pictures.keep_own(db, [item.crop])
    return shown.own.card(item)
