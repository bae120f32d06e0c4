"""The page Your data: making a backup, and restoring or adding from one or from a game's record."""

from typing import IO

from flask import Blueprint, Response, flash, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from flask_wtf.file import FileField, FileRequired

from companion import limits
from companion.backups import adding, changes, copies, news, restoring
from companion.backups.adding import Answers, NothingToUndo, Unanswered
from companion.backups.copies import TooLarge, UnknownBackup
from companion.backups.restoring import BadBackup
from companion.games.play import get_games
from companion.rules import records
from companion.rules.core import IllegalMove
from companion.rules.records import BadRecord, NotARecord
from companion.web import access, errors, repeats, replies
from companion.web.context import get_database, is_laptop

blueprint = Blueprint("backups", __name__, url_prefix="/household")

UPLOAD_ENDPOINT = "backups.show"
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
    return TOO_LARGE if is_laptop() else _OVER_THE_LIMIT


@blueprint.url_value_preprocessor
def _make_room_for_a_backup(endpoint: str | None, _values: object) -> None:
    if endpoint == UPLOAD_ENDPOINT and access.in_household():
        errors.allow_upload(limits.BACKUP_BYTES, too_large())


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
    with get_database().reading() as db:
        last_adding = changes.time_of_last_adding(db)
    return replies.form_page(
        "backups/your-data.html",
        form,
        replaced=copies.replaced(get_database()),
        last_adding=last_adding,
        most_bytes=limits.BACKUP_BYTES,
        too_large=too_large(),
    )


@blueprint.get("/backup")
def backup() -> Response:
    name, content = copies.make(get_database())
    return replies.download(content, "application/vnd.sqlite3", name)


@blueprint.route("/restore/<name>", methods=["GET", "POST"])
def restore(name: str) -> ResponseReturnValue:
    if request.method != "POST":
        return _question(name)
    try:
        if (record := copies.held_record(get_database(), name)) is not None:
            response = _import(record, _answers())
        elif request.form.get("add"):
            response = _add(name)
        else:
            return _restore(name)
    except Unanswered:
        return _question(name, is_unanswered=True), 422
    copies.let_go(get_database(), name)
    return response


@blueprint.route("/undo-adding", methods=["GET", "POST"])
def undo_adding() -> ResponseReturnValue:
    if request.method != "POST":
        when, told = adding.preview_undo(get_database())
        return render_template("backups/undo-adding.html", when=when, news=told)
    adding.undo_last(get_database(), request.form.get("when", type=float))
    flash("The adding is undone.")
    return replies.go_to(".show")


def _take(file: IO[bytes]) -> Response:
    if not copies.is_backup(file):
        content = file.read(records.MAX_RECORD_BYTES + 1)
        if len(content) > records.MAX_RECORD_BYTES:
            raise BadRecord(f"That is not a backup. {records.TOO_LARGE}")
        try:
            return _import(content, {})
        except Unanswered:
            file.seek(0)
    return replies.go_to(".restore", name=copies.hold(get_database(), file))


def _question(name: str, *, is_unanswered: bool = False) -> str:
    counts = None
    if (record := copies.held_record(get_database(), name)) is not None:
        preview = adding.preview_record(get_database(), record)
    else:
        with copies.opened(get_database(), name) as held:
            with get_database().reading() as db:
                counts = restoring.counts(db), restoring.counts(held)
            preview = adding.preview(get_database(), held)
    return render_template(
        "backups/restore.html",
        counts=counts,
        preview=preview,
        answers=_answers(),
        is_unanswered=is_unanswered,
        is_undo=not copies.is_upload(name),
    )


def _answers() -> Answers:
    posted = (pair for pair in request.form.items() if pair[0].startswith(_SAME))
    return {name.removeprefix(_SAME): answer == "yes" for name, answer in posted}


def _import(record: bytes, answers: Answers) -> Response:
    game_id, is_new, went_two_ways = adding.add_record(get_games(), record, answers)
    if not game_id:
        flash("That game was deleted here. Put it back, if you want it.")
        return replies.go_to("recently_deleted.show")
    if went_two_ways:
        flash("This game went another way here. The record’s way is in Recently deleted.")
    elif not is_new:
        flash("You have this game already, so it was not counted again.")
    return replies.go_to("table.show", game_id=game_id)


def _add(name: str) -> Response:
    with copies.opened(get_database(), name) as held:
        added = adding.add(get_database(), held, _answers())
    if added.is_a_change:
        flash("The backup is added. You can undo that under Your data.")
    else:
        flash("Nothing was added." if news.LEFT_OUT in added.news else "Nothing was missing.")
    for line in added.news.get(news.LEFT_OUT, ()):
        flash(line)
    return replies.go_to("home.show")


def _restore(name: str) -> Response:
    if copies.restore(get_database(), name):
        flash("The backup is restored. What it replaced is kept, under Your data.")
    else:
        flash("The backup is restored. It holds just what was here.")
    repeats.count_this_one()
    return replies.go_to("home.show")
