"""The pages Your data and Recently deleted."""

from typing import IO

from flask import Blueprint, Response, flash, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from flask_wtf.file import FileField, FileRequired

from companion import limits
from companion.backups import adding, backup_files, news, recently_deleted, store
from companion.backups.adding import Answers, NothingToUndo, Unanswered
from companion.backups.backup_files import BadBackup, TooLarge, UnknownBackup
from companion.backups.recently_deleted import NoLongerThere, OnePlayer
from companion.backups.snapshot import contents_of
from companion.games.play import get_games
from companion.language import _, phrase, speaking, spoken
from companion.rules import records
from companion.rules.core import IllegalMove
from companion.rules.records import BadRecord, NotARecord
from companion.web import access, errors, household_language, repeats, replies
from companion.web.context import get_abilities, get_database

blueprint = Blueprint("backups", __name__)

_MEGABYTES = limits.BACKUP_BYTES // 1_000_000
_OVER_THE_LIMIT = phrase("That file is over {size} MB, so nothing was changed.", size=_MEGABYTES)
_NEITHER = phrase(
    "That file is not a backup or a game’s record. "
    "A backup’s name ends in .db, and a record’s in .json."
)
_BACK = {
    "game": phrase("The game is back."),
    "deck": phrase("The deck is back."),
    "cup": phrase("The cup goes on."),
    "person": phrase("{name} is back."),
}
_SWAPPED = phrase("This way of the game counts now, and the other one is here.")
_SAME = "same-"  # and a namesake's id


class ImportForm(FlaskForm):
    record = FileField(
        phrase("A backup, or a game’s record"), [FileRequired(phrase("Choose a file first."))]
    )


@blueprint.url_value_preprocessor
def _make_room_for_a_backup(endpoint: str | None, _values: object) -> None:
    if endpoint == "backups.show" and access.in_household():
        errors.allow_upload(limits.BACKUP_BYTES, _too_large())


@blueprint.errorhandler(UnknownBackup)
def _unknown_backup(_error: UnknownBackup) -> Response:
    message = _("That backup is no longer waiting. Choose its file again under Your data.")
    return replies.notice(message, 404, _("Nothing here"))


@blueprint.errorhandler(BadBackup)
def _bad_backup(error: BadBackup) -> Response:
    return replies.notice(str(error), 422)


@blueprint.errorhandler(NothingToUndo)
def _nothing_to_undo(_error: NothingToUndo) -> Response:
    return replies.notice(_("That adding can no longer be undone."), 404, _("Nothing here"))


@blueprint.errorhandler(TooLarge)
def _too_large_to_make(_error: TooLarge) -> Response:
    message = _(
        "This backup would be over {size} MB. That needs the backup command.", size=_MEGABYTES
    )
    return replies.notice(message, 507, _("Too large"))


@blueprint.route("/household", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    """Show Your data, and take an uploaded backup or record."""
    form = ImportForm()
    if form.validate_on_submit():
        try:
            return _take(form.record.data.stream)
        except NotARecord:
            form.record.errors = [str(_NEITHER)]
        except BadRecord as error:
            form.record.errors = [_with_its_move(error)]
        except (BadBackup, IllegalMove) as error:
            form.record.errors = [str(error)]
    with get_database().reading() as db:
        last_adding = store.time_of_last_adding(db)
    return replies.form_page(
        "backups/your-data.html",
        form,
        replaced=backup_files.replaced(get_database()),
        last_adding=last_adding,
        most_bytes=limits.BACKUP_BYTES,
        too_large=_too_large(),
    )


@blueprint.get("/household/backup")
def backup() -> Response:
    name, content = backup_files.make(get_database())
    return replies.download(content, "application/vnd.sqlite3", name)


@blueprint.route("/household/restore/<name>", methods=["GET", "POST"])
def restore(name: str) -> ResponseReturnValue:
    """Ask what to do with a held file, and then restore it or add from it."""
    if request.method != "POST":
        return _question(name)
    try:
        if (record := backup_files.held_record(get_database(), name)) is not None:
            response = _import(record, _answers())
        elif request.form.get("add"):
            response = _add(name)
        else:
            return _restore(name)
    except Unanswered:
        return _question(name, is_unanswered=True), 422
    backup_files.discard_upload(get_database(), name)
    return response


@blueprint.route("/household/undo-adding", methods=["GET", "POST"])
def undo_adding() -> ResponseReturnValue:
    if request.method != "POST":
        when, told = adding.preview_undo(get_database())
        return render_template("backups/undo-adding.html", when=when, news=told)
    adding.undo_last(get_database(), request.form.get("when", type=float))
    flash(_("The adding is undone."))
    return replies.go_to(".show")


@blueprint.get("/recently-deleted")
def show_deleted() -> str:
    entries = recently_deleted.entries(get_database())
    return render_template(
        "backups/recently-deleted.html", entries=entries, contents_of=contents_of
    )


@blueprint.post("/recently-deleted")
def bring_back() -> Response:
    try:
        entry = recently_deleted.put_back(get_database(), request.form.get("entry", ""))
    except NoLongerThere:
        flash(_("That is no longer here. It may have been put back already."))
    except OnePlayer:
        flash(_("That game cannot come back, because its two players have been merged."))
    else:
        is_swapped = entry.kind == "game" and entry.is_another_version
        name = getattr(entry.thing, "name", "")
        flash((_SWAPPED if is_swapped else _BACK[entry.kind]).format(name=name))
    return replies.go_to(".show_deleted")


def _too_large() -> str:
    if not get_abilities().run_commands:
        return str(_OVER_THE_LIMIT)
    advice = _("A backup of that size needs the restore command, on the computer.")
    return f"{_OVER_THE_LIMIT} {advice}"


def _with_its_move(error: BadRecord) -> str:
    if error.move is None:
        return str(error)
    return _("Move {number}: {problem}", number=error.move + 1, problem=error)


def _take(file: IO[bytes]) -> Response:
    """Add a record at once if there is nothing to ask. Hold any other file for its question."""
    if not backup_files.is_backup(file):
        content = file.read(records.MAX_RECORD_BYTES + 1)
        if len(content) > records.MAX_RECORD_BYTES:
            raise BadRecord(_("That is not a backup.") + f" {records.TOO_LARGE}")
        try:
            return _import(content, {})
        except Unanswered:
            file.seek(0)
    return replies.go_to(".restore", name=backup_files.hold(get_database(), file))


def _question(name: str, *, is_unanswered: bool = False) -> str:
    counts = None
    if (record := backup_files.held_record(get_database(), name)) is not None:
        preview = adding.preview_record(get_database(), record)
    else:
        with backup_files.opened(backup_files.held_path(get_database(), name)) as held:
            with get_database().reading() as db:
                counts = store.counts(db), store.counts(held)
            preview = adding.preview(get_database(), held)
    return render_template(
        "backups/restore.html",
        counts=counts,
        preview=preview,
        answers=_answers(),
        is_unanswered=is_unanswered,
        is_undo=not backup_files.is_upload(name),
    )


def _answers() -> Answers:
    posted = (pair for pair in request.form.items() if pair[0].startswith(_SAME))
    return {name.removeprefix(_SAME): answer == "yes" for name, answer in posted}


def _import(record: bytes, answers: Answers) -> Response:
    game_id, is_new, went_two_ways = adding.add_record(get_games(), record, answers)
    if not game_id:
        flash(_("That game was deleted here. Put it back, if you want it."))
        return replies.go_to("backups.show_deleted")
    if went_two_ways:
        flash(_("This game went another way here. The record’s way is in Recently deleted."))
    elif not is_new:
        flash(_("You have this game already, so it was not counted again."))
    return replies.go_to("table.show", game_id=game_id)


def _add(name: str) -> Response:
    with backup_files.opened(backup_files.held_path(get_database(), name)) as held:
        added = adding.add(get_database(), held, _answers())
    if added.is_a_change:
        flash(_("The backup is added. You can undo that under Your data."))
    else:
        flash(_("Nothing was added.") if news.LEFT_OUT in added.news else _("Nothing was missing."))
    for line in added.news.get(news.LEFT_OUT, ()):
        flash(line)
    return replies.go_to("home.show")


def _restore(name: str) -> Response:
    # A phone may have to fetch the backup's language, and can do that only before the change.
    with backup_files.opened(backup_files.held_path(get_database(), name)) as held:
        code = household_language.code_in(held) or spoken.get().code
    language = household_language.get_household().find(code)
    is_a_change = backup_files.restore(get_database(), name)
    with speaking(language):
        if is_a_change:
            flash(_("The backup is restored. What it replaced is kept, under Your data."))
        else:
            flash(_("The backup is restored. It holds just what was here."))
    repeats.count_this_one()
    return replies.go_to("home.show")
