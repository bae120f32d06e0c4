"""The household's own data: backups, importing a game, and renewing the key."""

import tempfile
import time
from pathlib import Path

from flask import Blueprint, Response, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from flask_wtf.file import FileField, FileRequired

from companion.rules import records
from companion.rules.core import IllegalMove
from companion.rules.text import tidy
from companion.store import backups
from companion.store.errors import explained
from companion.web import access
from companion.web.screens import game_url
from companion.web.services import services

blueprint = Blueprint("household", __name__, url_prefix="/household")


class ImportForm(FlaskForm):
    record = FileField("A game’s record", [FileRequired("Choose a record file first.")])


@blueprint.route("", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    form = ImportForm()
    if form.validate_on_submit():
        try:
            record, _ = records.read(form.record.data.read())
            _check_names(record)
            return redirect(game_url(services().games.create(*record)), 303)
        except records.BadRecord as error:
            place = "" if error.move is None else f"Move {error.move + 1}: "
            form.record.errors = [f"{place}{error}"]
        except IllegalMove as error:
            form.record.errors = [str(error)]
    return render_template("household.html", form=form), 422 if form.errors else 200


def _check_names(record: records.Record) -> None:
    """The rules do not mind, but the scoreboard goes by name."""
    first, second = (tidy(player.name).casefold() for player in record.settings.players)
    if not (first and second) or first == second:
        raise records.BadRecord("In `players`: the two players need different names.")


@blueprint.get("/backup")
def backup() -> Response:
    with explained(), tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "backup.db")
        backups.back_up(services().database.folder, file)
        response = Response(file.read_bytes(), mimetype="application/vnd.sqlite3")
    name = time.strftime(backups.FILE_NAME)
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


@blueprint.route("/renew", methods=["GET", "POST"])
def renew() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("renew.html")
    services().keys.renew()
    access.admit()  # or nobody could see the new code
    flash("Every other device is signed out. Scan the new code to come back in.")
    return redirect("/connect", 303)
