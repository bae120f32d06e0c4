"""The host inside a browser: one phone, one thread, and no network."""

import secrets
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from flask import Flask, Request, Response, flash
from flask.sessions import SecureCookieSession, SessionInterface, SessionMixin
from jinja2 import ModuleLoader

from companion.app import create_app
from companion.backups import backup_files, recently_deleted
from companion.d20 import fairness
from companion.db import files
from companion.db.database import Database
from companion.db.errors import DamagedDatabase
from companion.db.keys import Keys
from companion.games.play import Games
from companion.language import ENGLISH, _
from companion.photos import store as drafts_store
from companion.pocket import phone_languages, safekeeping, sharing
from companion.pocket.extras import Extras, PhoneCatalogue, PhoneReader
from companion.web import security

COMPILED_TEMPLATES = Path(__file__).with_name("compiled")  # only a built site has them

_ESTIMATE_SECONDS = 1.5


class TabState:
    """What lasts as long as a tab, however often the stored data is opened again."""

    def __init__(
        self,
        scratch: Path,
        form_secret: str | None = None,
        extra_megabytes: int = 0,
        language: str = ENGLISH.code,
    ) -> None:
        self.keys = Keys(scratch)
        # The tab gives each of its workers the same one, so a form outlasts a new worker.
        self.form_secret = form_secret or secrets.token_hex()
        # Whoever holds the phone is the household.
        self.session = SecureCookieSession(
            {"household": self.keys.sign_in_token, "csrf_token": self.form_secret}
        )
        self.is_storage_kept: bool | None = None  # until the browser has answered
        self.has_damage_to_tell = False
        self.extras = Extras()
        self.languages = phone_languages.PhoneLanguages(self.extras, language)
        self.catalogue = PhoneCatalogue(self.extras, extra_megabytes)
        self.reader = PhoneReader(self.catalogue)


class _OneSession(SessionInterface):
    """Gives every request the tab's one session."""

    def __init__(self, tab: TabState) -> None:
        self._tab = tab

    def open_session(self, app: Flask, request: Request) -> SessionMixin:
        return self._tab.session

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        """Do nothing, since the session never leaves memory."""


@contextmanager
def open_app(folder: Path, tab: TabState) -> Iterator[Flask]:
    """Open the data folder, and make the app for it."""
    database, was_damaged = _open_database(folder)
    with closing(database):
        backup_files.drop_old_copies(database)  # an upgrade has made one
        recently_deleted.forget_expired(database)
        drafts_store.forget_spent(database)
        app = create_app(
            Games(database),
            tab.keys,
            tab.catalogue,
            pages=(phone_languages.blueprint, safekeeping.blueprint, sharing.blueprint),
            estimator=_estimate_at_once,
            photo_reader=tab.reader,
        )
        app.session_interface = _OneSession(tab)
        app.extensions["phone_languages"] = tab.languages
        app.extensions["language"].find = tab.languages.find
        app.config["CONTENT_SECURITY_POLICY"] = security.policy(framed_by="'self'")
        app.config["WTF_CSRF_SECRET_KEY"] = tab.form_secret
        app.jinja_env.globals["pocket"] = tab
        if COMPILED_TEMPLATES.is_dir():
            app.jinja_env.loader = ModuleLoader(COMPILED_TEMPLATES)
        safekeeping.begin(folder, time.time())
        tab.has_damage_to_tell |= was_damaged
        app.before_request(partial(_tell_of_damage, tab))
        yield app


def _tell_of_damage(tab: TabState) -> None:
    """It waits for a request, since only that has a language."""
    if tab.has_damage_to_tell:
        tab.has_damage_to_tell = False
        flash(
            _(
                "The games on this phone could not be read, so it has begun afresh. "
                "Bring a backup back under Grown-ups, “Your data”."
            )
        )


def _estimate_at_once(matchup: fairness.Matchup) -> Future[fairness.Estimate]:
    answer: Future[fairness.Estimate] = Future()
    answer.set_result(fairness.estimate(matchup, _ESTIMATE_SECONDS))
    return answer


def _open_database(folder: Path) -> tuple[Database, bool]:
    """Open the database, and say whether a damaged one had to be set aside.

    A phone has no command to restore with, so damage must not keep the app shut.
    """
    try:
        return Database(folder, is_in_a_browser=True), False
    except DamagedDatabase:
        files.move_aside(folder, "damaged")
        return Database(folder, is_in_a_browser=True), True
