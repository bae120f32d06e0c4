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
from companion.photos import uploads
from companion.photos.own_card import OwnCardForm
from companion.photos.tray import Photo
from companion.photos.uploads import photos
from companion.rules.d20 import D20, naming
from companion.rules.d20.cards import Card
from companion.web import replies
from companion.web.context import get_database

blueprint = Blueprint("table_photos", __name__, url_prefix="/g/<game_id>/photos")
uploads.make_room(blueprint)

_GONE = "That photo has been discarded. Take it again."


class Shown(NamedTuple):
    photo: Photo
    own: OwnCardForm | None


@blueprint.route("/upload", methods=["GET", "POST"])
def upload(game_id: str) -> ResponseReturnValue:
    get_games().get(game_id)
    if request.method != "POST":
        return uploads.expect_one()
    try:
        photo = photos().add_at_table(game_id, uploads.content())
    except CardError as error:
        return replies.notice(str(error), 422)
    return replies.json(
        photo=photo.key, follow=url_for(".progress", game_id=game_id, key=photo.key)
    )


@blueprint.get("/<key>/progress")
def progress(game_id: str, key: str) -> Response:
    get_games().get(game_id)
    return uploads.progress_of(photos().at_table(game_id, key))


@blueprint.get("/<key>/picture")
def picture(game_id: str, key: str) -> Response:
    photo = photos().at_table(game_id, key)
    return uploads.picture(photo.subject.cutting if photo and photo.subject else None)


@blueprint.app_template_global()
def photo_at_table() -> Shown | None:
    """The photo that the request names, with chips in case it is a card of the family's own."""
    game_id = (request.view_args or {})["game_id"]
    if not (photo := photos().at_table(game_id, request.values.get("photo", ""))):
        return None
    form = OwnCardForm.of(photo.subject, _told(game_id)) if photo.subject else None
    if form and form.is_posted():
        form.validate()
    return Shown(photo, form)


def _told(game_id: str) -> Card | None:
    """What a D20 table knows of the card, leaving out the print of a catalogue card."""
    game = get_games().get(game_id)
    if game.history.ruleset is not D20:
        return None
    fighter = game.state.sides[(request.view_args or {})["player"]].active
    if fighter.card and fighter.card.id and not is_own(fighter.card.id):
        fighter = replace(fighter, card=None, kind=fighter.told_kind)
    return naming.known_card(fighter)


class PickForm(finder.PickForm):
    """For a sheet with the camera, where the chips of an own card can stand in for typing too."""

    def validate(self, extra_validators: Any = None) -> bool:
        if not OwnCardForm.is_posted():
            return super().validate(extra_validators)
        try:
            self.picked = _keep_own_card()
        except BadPhoto as error:
            self.form_errors.append(str(error))
        return self.version.validate(self) and not self.form_errors


def _keep_own_card() -> Printing:
    shown = photo_at_table()
    if not (shown and shown.own and (find := shown.photo.subject)):
        raise BadPhoto(_GONE)
    if shown.own.errors:
        raise BadPhoto("The card still needs its numbers.")
    with get_database().writing() as db:
        deck_pictures.keep_own(db, [find.cutting])
    return shown.own.card(find)
