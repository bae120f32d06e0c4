"""The household's own data: backups, importing a game, and renewing the key."""

from flask import Blueprint, Response, flash, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from flask_wtf.file import FileField, FileRequired

from companion.rules.core import IllegalMove
from companion.rules.records import BadRecord
from companion.web import access, replies
from companion.web.host import host, household, needed

blueprint = Blueprint("your_data", __name__, url_prefix="/household")


class ImportForm(FlaskForm):
    record = FileField("A game’s record", [FileRequired("Choose a record file first.")])


@blueprint.route("", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    form = ImportForm()
    if form.validate_on_submit():
        try:
            game, is_new = household().archive.import_record(form.record.data.read())
            if not is_new:
                flash("You have this game already, so it was not counted again.")
            return replies.go_to_table(game)
        except BadRecord as error:
            place = "" if error.move is None else f"Move {error.move + 1}: "
            form.record.errors = [f"{place}{error}"]
        except IllegalMove as error:
            form.record.errors = [str(error)]
    return replies.form_page("your-data.html", form)


@blueprint.get("/backup")
def backup() -> Response:
    name, content = household().archive.backup()
    return replies.download(content, "application/vnd.sqlite3", name)


@blueprint.route("/renew", methods=["GET", "POST"])
def renew() -> ResponseReturnValue:
    needed(host().reach)
    if request.method != "POST":
        return render_template("renew.html")
    host().keys.renew()
    access.admit()  # or nobody could see the new code
    flash("Every other device is signed out. Scan the new code to come back in.")
    return replies.go_to("connect.show")
