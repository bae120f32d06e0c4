"""The host inside a browser: one phone, one thread, and no network."""

import secrets
import time
from concurrent.futures import Future
from pathlib import Path

from flask import Flask, Request, Response, flash
from flask.sessions import SecureCookieSession, SessionInterface, SessionMixin
from jinja2 import ModuleLoader

from companion.cards import fairness
from companion.cards.catalogue import Catalogue
from companion.games import Games
from companion.pocket import safekeeping
from companion.store import files
from companion.store.database import Database
from companion.store.errors import DamagedDatabase
from companion.store.keys import Keys
from companion.web import headers
from companion.web.host import Host

COMPILED_TEMPLATES = Path(__file__).with_name("compiled")  # only a built site has them

_ESTIMATE_SECONDS = 1.5
_DAMAGED = (
    "The games on this phone could not be read, so it has begun afresh. "
    "Bring a backup back under Grown-ups, “Your data”."
)


class Visit:
    """What lasts as long as a tab, however often the stored data is opened again."""

    def __init__(self, scratch: Path, form_secret: str | None = None) -> None:
        self.keys = Keys(scratch)
        # The tab gives each of its workers the same one, so a form outlasts a new worker.
        self.form_secret = form_secret or secrets.token_hex()
        # Whoever holds the phone is the household.
        self.session = SecureCookieSession(
            {"household": self.keys.sign_in_token, "csrf_token": self.form_secret}
        )
        self.is_storage_kept: bool | None = None  # until the browser has answered


class _OneSession(SessionInterface):
    def __init__(self, visit: Visit) -> None:
        self._visit = visit

    def open_session(self, app: Flask, request: Request) -> SessionMixin:
        return self._visit.session

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        """It never leaves memory."""


class _EstimatesAtOnce:
    def estimate(self, matchup: fairness.Matchup) -> Future[fairness.Estimate]:
        answer: Future[fairness.Estimate] = Future()
        answer.set_result(fairness.estimate(matchup, _ESTIMATE_SECONDS))
        return answer


class Pocket(Host):
    def __init__(self, folder: Path, visit: Visit) -> None:
        database, self._was_damaged = _open_database(folder)
        super().__init__(
            games=Games(database),
            keys=visit.keys,
            catalogue=Catalogue(folder),
            estimator=_EstimatesAtOnce(),
        )
        self._folder, self._visit = folder, visit
        self.drop_old_copies()  # an upgrade has made one
        self.household.recently_deleted.forget_expired()

    def equip(self, app: Flask) -> None:
        app.session_interface = _OneSession(self._visit)
        app.config["CONTENT_SECURITY_POLICY"] = headers.policy(framed_by="'self'")
        app.config["WTF_CSRF_SECRET_KEY"] = self._visit.form_secret
        app.jinja_env.globals["pocket"] = self._visit
        if COMPILED_TEMPLATES.is_dir():
            app.jinja_env.loader = ModuleLoader(COMPILED_TEMPLATES)
        safekeeping.begin(self._folder, time.time())
        app.register_blueprint(safekeeping.blueprint)
        if self._was_damaged:
            with app.test_request_context():
                flash(_DAMAGED)

    def drop_old_copies(self) -> None:
        """Each is as large as the database, and the browser loads them all at every start."""
        self.household.backups.drop_old_copies()

    def close(self) -> None:
        self.games.database.close()


def _open_database(folder: Path) -> tuple[Database, bool]:
    """Open the database, and say whether a damaged one had to be set aside.

    A phone has no command to restore with, so damage must not keep the app shut.
    """
    try:
        return Database(folder), False
    except DamagedDatabase:
        kept = files.safety_copy_path(folder, "damaged")
        for part in folder.glob(f"{files.FILE_NAME}*"):
            part.rename(f"{kept}{part.name.removeprefix(files.FILE_NAME)}")
        return Database(folder), True
