"""Reminding a parent to keep a backup, since a browser may clear what it stores."""

import secrets
import time
from collections.abc import Sequence
from pathlib import Path

import msgspec
from flask import Blueprint, Response, abort, g, request, url_for
from flask_wtf.csrf import generate_csrf
from msgspec.structs import replace

from companion.backups.backup_files import is_upload
from companion.decks import box_store
from companion.decks import store as decks_store
from companion.decks.contents import Contents, fingerprint
from companion.games import store as games_store
from companion.web import repeats, replies
from companion.web.context import get_database

blueprint = Blueprint("safekeeping", __name__)

_RECEIPT_HEADER = "Backup-Receipt"  # browser/downloads.js posts it once the file is saved
_FILE_NAME = "safekeeping.json"  # outside the database, which a restore replaces
_DAY = 24 * 60 * 60
_MOST_GAMES = 10
_MOST_GAMES_UNPROMISED = 3  # Safari may clear a site after a week without a visit
_LONGEST_WAIT = 14 * _DAY
_QUIET_AFTER_LATER = 7 * _DAY


class Notes(msgspec.Struct, frozen=True):
    """What is known of this phone's backups. safekeeping.json stores it."""

    backed_up: float  # when the latest backup that is known to be saved was made
    put_off: float = 0
    safe_decks: frozenset[str] = frozenset()  # the fingerprints of those that a backup holds


def is_due(
    notes: Notes, finished: Sequence[float], decks: frozenset[str], now: float, *, is_kept: bool
) -> bool:
    """Say whether enough is at risk to remind a parent.

    `finished` holds the times at which the latest games ended, and `decks` fingerprints.
    """
    at_risk = [when for when in finished if when > notes.backed_up]
    are_many = len(at_risk) >= (_MOST_GAMES if is_kept else _MOST_GAMES_UNPROMISED)
    is_one_old = now - min(at_risk, default=now) >= _LONGEST_WAIT
    is_a_deck_at_risk = bool(decks - notes.safe_decks)
    is_put_off = now - notes.put_off < _QUIET_AFTER_LATER
    return (are_many or is_one_old or is_a_deck_at_risk) and not is_put_off


def begin(folder: Path, now: float) -> None:
    """Start the notes at the first visit. Older games came from a backup, and need no other."""
    if not (path := folder / _FILE_NAME).exists():
        path.write_bytes(msgspec.json.encode(Notes(backed_up=now)))


@blueprint.app_template_global()
def is_backup_due(is_storage_kept: bool | None) -> bool:
    """Say whether Home should show the reminder."""
    with get_database().reading() as db:
        latest = games_store.recent(db, over=True, most=_MOST_GAMES, skip=0)
    finished = [game.last_played for game in latest]
    is_kept = is_storage_kept is not False  # it is None until the browser has answered
    return is_due(_notes(), finished, _deck_fingerprints(), time.time(), is_kept=is_kept)


@blueprint.post("/household/later")
def put_off() -> Response:
    """Hide the reminder for a while."""
    repeats.count_this_one()
    _note(put_off=time.time())
    return replies.go_to("home.show")


@blueprint.post("/household/backup/saved")
def count_backup() -> Response:
    """Take the receipt of a backup that was saved.

    Whatever was played or typed since it was made stays at risk. A repeat notes the same again.
    """
    made = request.form.get("made", type=float)
    if made is None or not 0 < made <= time.time():
        abort(400)
    _note(backed_up=made, safe_decks=frozenset(request.form.getlist("deck")))
    return Response(status=204)


@blueprint.after_app_request
def _give_a_receipt(response: Response) -> Response:
    """Send a receipt with a backup, which does not count yet: its download may be cancelled."""
    if request.endpoint == "backups.backup" and response.status_code == 200:
        response.headers[_RECEIPT_HEADER] = url_for(
            "safekeeping.count_backup",
            made=time.time(),
            deck=sorted(_deck_fingerprints()),
            csrf_token=generate_csrf(),
            tap=secrets.token_hex(16),
        )
    return response


@blueprint.before_app_request
def _list_decks_before_a_backup_comes_in() -> None:
    is_restore = request.endpoint == "backups.restore" and request.method == "POST"
    if is_restore and is_upload((request.view_args or {})["name"]):
        g.decks_before = _deck_fingerprints()


@blueprint.after_app_request
def _note_decks_that_came_in(response: Response) -> Response:
    """Count the decks that a backup brought as safe, since that backup holds them."""
    if "decks_before" in g and response.status_code < 400:
        _note(safe_decks=_notes().safe_decks | (_deck_fingerprints() - g.decks_before))
    return response


def _deck_fingerprints() -> frozenset[str]:
    """Return a fingerprint of each box and each deck. An empty one is no loss."""
    with get_database().reading() as db:
        filled = [deck for deck in decks_store.every(db) if deck.contents != Contents()]
        boxes = box_store.fingerprints(db)
    return frozenset(f"{fingerprint(deck.contents)} {deck.name}" for deck in filled) | boxes


def _path() -> Path:
    return get_database().folder / _FILE_NAME


def _notes() -> Notes:
    return msgspec.json.decode(_path().read_bytes(), type=Notes)


def _note(**changes: object) -> None:
    _path().write_bytes(msgspec.json.encode(replace(_notes(), **changes)))
