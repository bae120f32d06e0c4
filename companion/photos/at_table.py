"""A photo that names the card in play. The sheet that asks for the card shows what was found."""

from typing import Any, NamedTuple

from flask import Blueprint, Response, abort, request, url_for
from flask.typing import ResponseReturnValue
from msgspec.structs import replace

from companion.catalogue.errors import BadPhoto, CardError
from companion.catalogue.own import is_own
from companion.catalogue.printing import Printing
from companion.decks import finder
from companion.games.play import get_games
from companion.language import _
from companion.photos import keeping, reading, store, views
from companion.photos.drafts import Draft, Photo, Place, new_key
from companion.photos.own_card import OwnCardForm
from companion.rules.d20 import D20, naming
from companion.rules.d20.cards import Card
from companion.web import access, replies
from companion.web.context import get_database

blueprint = Blueprint("table_photos", __name__, url_prefix="/g/<game_id>/photos")


class TablePhoto(NamedTuple):
    """A photo taken at the table, with the chips for making an own card of it."""

    draft: Draft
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
    key, place = new_key(), Place(game_id=game_id)
    try:
        reading.add(get_database(), views.get_reader(), key, place, views.uploaded_photo())
    except CardError as error:
        return replies.notice(str(error), 422)
    return replies.json(photo=key, follow=url_for(".progress", game_id=game_id, key=key))


@blueprint.get("/<key>/progress")
def progress(game_id: str, key: str) -> Response:
    get_games().get(game_id)
    draft = _taken_at(game_id, key)
    return views.progress_reply(draft.photos if draft else [])


@blueprint.get("/<key>/picture")
def picture(game_id: str, key: str) -> Response:
    draft = _taken_at(game_id, key)
    subject = draft and draft.photos[0].subject
    return views.picture_reply(key, subject.key) if subject else abort(404)


@blueprint.app_template_global()
def photo_at_table() -> TablePhoto | None:
    """Return the photo that the request names, if it is still there."""
    game_id = (request.view_args or {})["game_id"]
    if not (draft := _taken_at(game_id, request.values.get("photo", ""))):
        return None
    photo = draft.photos[0]
    form = OwnCardForm.of(photo.subject, _told(game_id)) if photo.subject else None
    if form and form.is_posted():
        form.validate()
    return TablePhoto(draft, photo, form)


def _taken_at(game_id: str, key: str) -> Draft | None:
    with get_database().reading() as db:
        draft = store.find(db, key)
    return draft if draft and draft.photos and draft.place.game_id == game_id else None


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
        """Check the form, which may hold the chips. A photographed card gets its crop."""
        try:
            if not OwnCardForm.is_posted():
                is_valid = super().validate(extra_validators)
                if is_valid and self.picked and self.picked.id:
                    _keep_crop_of(self.picked.id)
                return is_valid
            self.picked = _keep_own_card()
        except BadPhoto as error:
            self.form_errors.append(str(error))
        return self.version.validate(self) and not self.form_errors


def _keep_own_card() -> Printing:
    shown = photo_at_table()
    if not (shown and shown.own and (item := shown.photo.subject)):
        raise BadPhoto(_("That photo has been discarded. Take it again."))
    if shown.own.errors:
        raise BadPhoto(_("The card still needs its numbers."))
    with get_database().writing() as db:
        keeping.keep_crops(db, shown.draft, [(item.own_id, item)])
    return shown.own.card(item)


def _keep_crop_of(card_id: str) -> None:
    """Keep it if the photo was taken for that card. A guest changes no picture of the family's."""
    if "photo" in request.form and access.in_household() and (shown := photo_at_table()):
        items = (x for x in shown.photo.items if any(offer.id == card_id for offer in x.offers))
        with get_database().writing() as db:
            crops = [(card_id, item) for item in items if keeping.may_replace(db, card_id, item)]
            keeping.keep_crops(db, shown.draft, crops)
