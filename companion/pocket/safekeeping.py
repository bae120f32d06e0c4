"""Reminding a parent to keep a backup, since a browser may clear what it stores."""

import time
from collections.abc import Sequence
from pathlib import Path

import msgspec
from flask import Blueprint, Response, request
from msgspec.structs import replace

from companion.web import replies
from companion.web.host import host, household

blueprint = Blueprint("safekeeping", __name__)

_FILE_NAME = "safekeeping.json"  # outside the database, which a restore replaces
_DAY = 24 * 60 * 60
_MOST_GAMES = 10
_MOST_GAMES_UNPROMISED = 3  # Safari may clear a site after a week without a visit
_LONGEST_WAIT = 14 * _DAY
_QUIET_AFTER_LATER = 7 * _DAY


class Dates(msgspec.Struct, frozen=True):
    backed_up: float
    put_off: float = 0


def is_due(dates: Dates, finished: Sequence[float], now: float, *, is_kept: bool) -> bool:
    """`finished` holds the times at which the latest games ended."""
    at_risk = [when for when in finished if when > dates.backed_up]
    most_games = _MOST_GAMES if is_kept else _MOST_GAMES_UNPROMISED
    is_worth_it = len(at_risk) >= most_games or now - min(at_risk, default=now) >= _LONGEST_WAIT
    return is_worth_it and now - dates.put_off >= _QUIET_AFTER_LATER


def begin(folder: Path, now: float) -> None:
    """Games from before the first visit came from a backup, and need no other."""
    if not (path := folder / _FILE_NAME).exists():
        path.write_bytes(msgspec.json.encode(Dates(backed_up=now)))


@blueprint.app_template_global()
def is_backup_due(is_storage_kept: bool | None) -> bool:
    latest = household().scoreboard.recent_games(_MOST_GAMES, over=True).rows
    finished = [game.last_played for game in latest]
    return is_due(_dates(), finished, time.time(), is_kept=is_storage_kept is not False)


@blueprint.post("/household/later")
def put_off() -> Response:
    _note(put_off=time.time())
    return replies.go_to("home.show")


@blueprint.after_app_request
def _note_a_backup(response: Response) -> Response:
    if request.endpoint == "your_data.backup" and response.status_code == 200:
        _note(backed_up=time.time())
    return response


def _path() -> Path:
    return host().games.database.folder / _FILE_NAME


def _dates() -> Dates:
    return msgspec.json.decode(_path().read_bytes(), type=Dates)


def _note(**changes: float) -> None:
    _path().write_bytes(msgspec.json.encode(replace(_dates(), **changes)))
