"""Friendly answers to everything that can go wrong."""

import errno

from flask import Blueprint, Response, abort, current_app, g, request
from flask_wtf.csrf import CSRFError, generate_csrf
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from companion import limits
from companion.db.errors import DamagedDatabase, FolderReplaced, StorageError, Unwritable
from companion.language import Words, _, phrase
from companion.web.context import get_abilities
from companion.web.replies import notice

blueprint = Blueprint("errors", __name__)

_NOT_HERE = phrase("Nothing here"), phrase("That link leads nowhere.")
_SCAN_AGAIN = phrase("Check it, or scan the QR code again.")
_TOO_LARGE = phrase("Too large"), phrase("That is too large to send. Nothing was changed.")
_TOO_SLOW = phrase("Too slow"), phrase("That took too long to send. Nothing was changed.")
_BY_STATUS = {404: _NOT_HERE, 405: _NOT_HERE, 408: _TOO_SLOW, 413: _TOO_LARGE}
_NOT_UNDERSTOOD = None, phrase("That could not be understood. Nothing was changed.")
_CANNOT_SAVE = phrase(
    "Nothing was saved. This device may be full: free some space, and open the app again."
)
_NO_ROOM = phrase("The computer has no room for that file, so nothing was changed.")
_RESTORE_IT = phrase("Open the app again, and restore a backup under Your data.")


def allow_upload(most_bytes: int, too_large: Words) -> None:
    """Let this request bring a file of that size, and refuse a larger one in these words."""
    request.max_content_length = most_bytes + limits.FORM_BYTES
    g.too_large = too_large


@blueprint.before_app_request
def _refuse_what_is_too_large() -> None:
    """Flask itself would refuse it only once something reads the body."""
    if (request.content_length or 0) > (request.max_content_length or 0):
        abort(413)


@blueprint.app_errorhandler(HTTPException)
def _http(error: HTTPException) -> Response:
    status = error.code or 400
    message: Words
    title, message = _BY_STATUS.get(status, _NOT_UNDERSTOOD)
    if status == 413:
        message = g.get("too_large", message)
    elif status in (404, 405) and get_abilities().share:
        message = f"{message} {_SCAN_AGAIN}"
    response = notice(message, status, title)
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response


@blueprint.app_errorhandler(CSRFError)
def _csrf(_error: CSRFError) -> Response:
    message = _("This page was out of date, so nothing was changed. Go back, reload and try again.")
    # Only our own pages can read the reply, so the script may retry with the new token.
    return notice(message, 400, _("Please try again"), csrf=generate_csrf())


@blueprint.app_errorhandler(DamagedDatabase)
def _damaged_database(error: DamagedDatabase) -> Response:
    advice = _(
        "Stop the companion and start it again: it will say how to put a backup in its place."
    )
    if not get_abilities().run_commands:
        advice = str(_RESTORE_IT)
    return notice(f"{error} {advice}", 507, _("Not saved"))


@blueprint.app_errorhandler(StorageError)
def _storage(error: StorageError) -> Response:
    has_laptop_advice = isinstance(error, Unwritable | FolderReplaced)
    message = _CANNOT_SAVE if has_laptop_advice and not get_abilities().run_commands else error
    return notice(str(message), 507, _("Not saved"))


@blueprint.app_errorhandler(Exception)
def _unexpected(error: Exception) -> Response:
    if isinstance(error, OSError) and error.errno == errno.ENOSPC and request.method == "POST":
        return _storage(Unwritable(_NO_ROOM))  # Werkzeug puts a large upload in a temporary file
    # Flask would log the address, which may hold a key or a pass.
    current_app.logger.error("Failure in %s", request.endpoint, exc_info=error)
    return notice(_("Something went wrong. Your games are safe."), 500)
