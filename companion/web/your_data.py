"""The household's own data: backups, importing a game, and renewing the key."""

from flask import Blueprint, Response, flash, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from flask_wtf.file import FileField, FileRequired
from wtforms import BooleanField

from companion import limits
from companion.household import restores
from companion.household.restores import BadBackup, UnknownBackup
from companion.rules import records
from companion.rules.core import IllegalMove
from companion.rules.records import BadRecord
from companion.web import access, replies
from companion.web.host import host, household, needed

blueprint = Blueprint("your_data", __name__, url_prefix="/household")

UPLOAD_ENDPOINT = "your_data.show"
_OVER_THE_LIMIT = (
    f"That file is over {limits.BACKUP_BYTES // 1_000_000} MB, so nothing was changed."
)
TOO_LARGE = f"{_OVER_THE_LIMIT} A backup of that size needs the restore command, on the computer."


class ImportForm(FlaskForm):
    record = FileField("A backup, or a game’s record", [FileRequired("Choose a file first.")])


class RenewForm(FlaskForm):
    close_links = BooleanField("Also close the links to all games so far")


def too_large() -> str:
    return TOO_LARGE if host().is_laptop else _OVER_THE_LIMIT


@blueprint.url_value_preprocessor
def _make_room_for_a_backup(endpoint: str | None, _values: object) -> None:
    if endpoint == UPLOAD_ENDPOINT:
        request.max_content_length = limits.UPLOAD_BYTES


@blueprint.errorhandler(UnknownBackup)
def _unknown_backup(_error: UnknownBackup) -> Response:
    message = "That backup is no longer waiting. Choose its file again under Your data."
    return replies.notice(message, 404, "Nothing here")


@blueprint.errorhandler(BadBackup)
def _bad_backup(error: BadBackup) -> Response:
    return replies.notice(str(error), 422)


@blueprint.route("", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    form = ImportForm()
    if form.validate_on_submit():
        try:
            return _take(form.record.data.read())
        except BadRecord as error:
            place = "" if error.move is None else f"Move {error.move + 1}: "
            form.record.errors = [f"{place}{error}"]
        except (BadBackup, IllegalMove) as error:
            form.record.errors = [str(error)]
    return replies.form_page(
        "your-data.html",
        form,
        replaced=household().restores.replaced(),
        before_adding=household().restores.before_adding(),
        most_bytes=limits.BACKUP_BYTES,
        too_large=too_large(),
    )


@blueprint.get("/backup")
def backup() -> Response:
    name, content = household().archive.backup()
    return replies.download(content, "application/vnd.sqlite3", name)


@blueprint.route("/restore/<name>", methods=["GET", "POST"])
def restore(name: str) -> ResponseReturnValue:
    if request.method != "POST":
        holdings = household().restores.compare(name)
        return render_template(
            "restore.html", holdings=holdings, is_undo=not restores.is_upload(name)
        )
    if request.form.get("add"):
        flash(household().restores.add(name).told())
        return replies.go_to("home.show")
    household().restores.restore(name)
    household().taps.count_this_one()
    flash("The backup is restored. What it replaced is kept, under Your data.")
    return replies.go_to("home.show")


@blueprint.route("/renew", methods=["GET", "POST"])
def renew() -> ResponseReturnValue:
    needed(host().reach)
    form = RenewForm()
    if not form.validate_on_submit():
        return replies.form_page("renew.html", form)
    household().taps.count_this_one()
    if form.close_links.data:
        host().games.close_links()
        flash("The old links to games are closed.")
    host().keys.renew()
    access.admit()  # or nobody could see the new code
    flash("Every other device is signed out. Scan the new code to come back in.")
    return replies.go_to("connect.show")


def _take(content: bytes) -> Response:
    if restores.is_backup(content):
        return replies.go_to(".restore", name=household().restores.hold(content))
    if len(content) > records.MAX_RECORD_BYTES:
        raise BadRecord(f"That is not a backup. {records.TOO_LARGE}")
    game, is_new = household().archive.import_record(content)
    if not is_new:
        flash("You have this game already, so it was not counted again.")
    return replies.go_to_table(game)
