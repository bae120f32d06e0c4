"""Friendly answers to everything that can go wrong."""

from flask import Blueprint, Response, current_app, request
from flask_wtf.csrf import CSRFError, generate_csrf
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from companion.games import DamagedGame, TooManyGames, UnknownGame
from companion.store.errors import StorageError
from companion.web.replies import notice

blueprint = Blueprint("errors", __name__)

_NOT_HERE = "Nothing here", "That link leads nowhere. Check it, or scan the QR code again."
_TOO_LARGE = "Too large", "That is too large to send. Nothing was changed."
_NOT_UNDERSTOOD = "That did not work", "That could not be understood. Nothing was changed."


@blueprint.app_errorhandler(HTTPException)
def _http(error: HTTPException) -> Response:
    status = error.code or 400
    title, message = {404: _NOT_HERE, 405: _NOT_HERE, 413: _TOO_LARGE}.get(status, _NOT_UNDERSTOOD)
    response = notice(message, status, title)
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response


@blueprint.app_errorhandler(CSRFError)
def _csrf(_error: CSRFError) -> Response:
    message = "This page was out of date, so nothing was changed. Go back, reload and try again."
    # Only our own pages can read the reply, so the script may retry with the new token.
    return notice(message, 400, "Please try again", csrf=generate_csrf())


@blueprint.app_errorhandler(UnknownGame)
def _unknown_game(_error: UnknownGame) -> Response:
    return notice("There is no such game. It may have been deleted.", 404, "Nothing here")


@blueprint.app_errorhandler(DamagedGame)
def _damaged_game(_error: DamagedGame) -> Response:
    message = "Its saved moves cannot be read. Every other game is fine, and a backup may hold it."
    return notice(message, 410, "This game is damaged")


@blueprint.app_errorhandler(TooManyGames)
def _too_many_games(_error: TooManyGames) -> Response:
    return notice("Too many games were started today. Try again tomorrow.", 429)


@blueprint.app_errorhandler(StorageError)
def _storage(error: StorageError) -> Response:
    return notice(str(error), 507, "Not saved")


@blueprint.app_errorhandler(Exception)
def _unexpected(error: Exception) -> Response:
    # Flask would log the address, and a game's address is its key.
    current_app.logger.error("Failure in %s", request.endpoint, exc_info=error)
    return notice("Something went wrong on the laptop. Your games are safe.", 500)
