"""The household's own data: backups, importing a game, and renewing the key."""

from typing import IO

from flask import Blueprint, Response, flash, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from flask_wtf.file import FileField, FileRequired

from companion import limits
from companion.household import backups
from companion.household.adding import news
from companion.household.adding.service import Answers, NothingToUndo, Unanswered
from companion.household.backups import TooLarge, UnknownBackup
from companion.rules import records
from companion.rules.core import IllegalMove
from companion.rules.records import BadRecord, NotARecord
from companion.store.restoring import BadBackup
from companion.web import access, replies
from companion.web.host import host, household, needed

blueprint = Blueprint("your_data", __name__, url_prefix="/household")

UPLOAD_ENDPOINT = "your_data.show"
_MEGABYTES = limits.BACKUP_BYTES // 1_000_000
_OVER_THE_LIMIT = f"That file is over {_MEGABYTES} MB, so nothing was changed."
TOO_LARGE = f"{_OVER_THE_LIMIT} A backup of that size needs the restore command, on the computer."
_NEITHER = (
    "That file is not a backup or a game’s record. "
    "A backup’s name ends in .db, and a record’s in .json."
)
_SAME = "same-"  # and a namesake's id


class ImportForm(FlaskForm):
    record = FileField("A backup, or a game’s record", [FileRequired("Choose a file first.")])


def too_large() -> str:
    return TOO_LARGE if host().is_laptop else _OVER_THE_LIMIT


@blueprint.url_value_preprocessor
def _make_room_for_a_backup(endpoint: str | None, _values: object) -> None:
    if endpoint == UPLOAD_ENDPOINT and access.in_household():
        request.max_content_length = limits.BACKUP_BYTES + limits.FORM_BYTES


@blueprint.errorhandler(UnknownBackup)
def _unknown_backup(_error: UnknownBackup) -> Response:
    message = "That backup is no longer waiting. Choose its file again under Your data."
    return replies.notice(message, 404, "Nothing here")


@blueprint.errorhandler(BadBackup)
def _bad_backup(error: BadBackup) -> Response:
    return replies.notice(str(error), 422)


@blueprint.errorhandler(NothingToUndo)
def _nothing_to_undo(_error: NothingToUndo) -> Response:
    return replies.notice("That adding can no longer be undone.", 404, "Nothing here")


@blueprint.errorhandler(TooLarge)
def _too_large_to_make(_error: TooLarge) -> Response:
    message = f"This backup would be over {_MEGABYTES} MB. That needs the backup command."
    return replies.notice(message, 507, "Too large")


@blueprint.route("", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    form = ImportForm()
    if form.validate_on_submit():
        try:
            return _take(form.record.data.stream)
        except NotARecord:
            form.record.errors = [_NEITHER]
        except BadRecord as error:
            place = "" if error.move is None else f"Move {error.move + 1}: "
            form.record.errors = [f"{place}{error}"]
        except (BadBackup, IllegalMove) as error:
            form.record.errors = [str(error)]
    return replies.form_page(
        "your-data.html",
        form,
        replaced=household().backups.replaced(),
        last_adding=household().adding.last(),
        most_bytes=limits.BACKUP_BYTES,
        too_large=too_large(),
    )


@blueprint.get("/backup")
def backup() -> Response:
    name, content = household().backups.make()
    return replies.download(content, "application/vnd.sqlite3", name)


@blueprint.route("/restore/<name>", methods=["GET", "POST"])
def restore(name: str) -> ResponseReturnValue:
    if request.method != "POST":
        return _question(name)
    try:
        if (record := household().backups.held_record(name)) is not None:
            response = _import(record, _answers())
        elif request.form.get("add"):
            response = _add(name)
        else:
            return _restore(name)
    except Unanswered:
        return _question(name, is_unanswered=True), 422
    household().backups.let_go(name)
    return response


@blueprint.route("/undo-adding", methods=["GET", "POST"])
def undo_adding() -> ResponseReturnValue:
    if request.method != "POST":
        when, told = household().adding.preview_undo()
        return render_template("undo-adding.html", when=when, news=told)
    household().adding.undo(request.form.get("when", type=float))
    flash("The adding is undone.")
    return replies.go_to(".show")


@blueprint.route("/renew", methods=["GET", "POST"])
def renew() -> ResponseReturnValue:
    needed(host().reach)
    if request.method != "POST":
        return render_template("renew.html")
    household().taps.count_this_one()
    host().keys.renew()
    access.admit()  # or nobody could see the new code
    flash("Every other device is signed out, guests too. Scan the new code to come back in.")
    return replies.go_to("connect.show")


def _take(file: IO[bytes]) -> Response:
    if not backups.is_backup(file):
        content = file.read(records.MAX_RECORD_BYTES + 1)
        if len(content) > records.MAX_RECORD_BYTES:
            raise BadRecord(f"That is not a backup. {records.TOO_LARGE}")
        try:
            return _import(content, {})
        except Unanswered:
            file.seek(0)
    return replies.go_to(".restore", name=household().backups.hold(file))


def _question(name: str, *, is_unanswered: bool = False) -> str:
    counts = None
    if (record := household().backups.held_record(name)) is not None:
        preview = household().adding.preview_record(record)
    else:
        with household().backups.opened(name) as held:
            counts, preview = household().backups.compare(held), household().adding.preview(held)
    return render_template(
        "restore.html",
        counts=counts,
        preview=preview,
        answers=_answers(),
        is_unanswered=is_unanswered,
        is_undo=not backups.is_upload(name),
    )


def _answers() -> Answers:
    posted = (pair for pair in request.form.items() if pair[0].startswith(_SAME))
    return {name.removeprefix(_SAME): answer == "yes" for name, answer in posted}


def _import(record: bytes, answers: Answers) -> Response:
    game_id, is_new, went_two_ways = household().adding.add_record(record, answers)
    if not game_id:
        flash("That game was deleted here. Put it back, if you want it.")
        return replies.go_to("recently_deleted.show")
    if went_two_ways:
        flash("This game went another way here. The record’s way is in Recently deleted.")
    elif not is_new:
        flash("You have this game already, so it was not counted again.")
    return replies.go_to("table.show", game_id=game_id)


def _add(name: str) -> Response:
    with household().backups.opened(name) as held:
        added = household().adding.add(held, _answers())
    if added.is_a_change:
        flash("The backup is added. You can undo that under Your data.")
    else:
        flash("Nothing was added." if news.LEFT_OUT in added.news else "Nothing was missing.")
    for line in added.news.get(news.LEFT_OUT, ()):
        flash(line)
    return replies.go_to("home.show")


def _restore(name: str) -> Response:
    if household().backups.restore(name):
        flash("The backup is restored. What it replaced is kept, under Your data.")
    else:
        flash("The backup is restored. It holds just what was here.")
    household().taps.count_this_one()
    return replies.go_to("home.show")
