"""Card pictures.

No request waits for one: a browser has six connections, and a move must always find one free.
"""

from contextlib import suppress

from flask import Blueprint, Response

from companion.cards import own
from companion.cards.picture_cache import MEDIA_TYPES
from companion.web.host import host, household, needed

blueprint = Blueprint("pictures", __name__)

_KEPT = {"Cache-Control": "private, max-age=604800"}


@blueprint.app_template_global()
def is_picture_kept(card_id: str | None) -> bool:
    """Whether it can be shown with no catalogue."""
    return card_id is not None and household().kept_pictures.has(card_id)


@blueprint.get("/pictures/<path:card_id>")
def for_household(card_id: str) -> Response:
    if kept := household().kept_pictures.get(card_id):
        return Response(kept.content, mimetype=kept.media_type, headers=_KEPT)
    if own.is_own(card_id):
        return Response(status=204)
    fetch = needed(host().pictures).fetch(card_id)
    if not fetch.done():
        return Response(status=202, headers={"Retry-After": "1"})
    if path := fetch.result():
        with suppress(FileNotFoundError):  # the cache has just made room
            return Response(path.read_bytes(), mimetype=MEDIA_TYPES[path.suffix], headers=_KEPT)
    return Response(status=204)


@blueprint.get("/g/<game_id>/pictures/<path:card_id>")
def for_game(game_id: str, card_id: str) -> Response:
    host().games.get(game_id)
    return for_household(card_id)
