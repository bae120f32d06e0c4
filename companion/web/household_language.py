"""The household's language, in which every request is answered."""

import gettext
from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from sqlite3 import Connection
from typing import Any, cast

from flask import Blueprint, Response, abort, current_app, g, request
from flask.blueprints import BlueprintSetupState

from companion.db import preferences
from companion.db.database import Database
from companion.db.errors import StorageError
from companion.language import ENGLISH, LANGUAGES, Language, _, ngettext, pgettext, speaking, spoken
from companion.web import access, replies

blueprint = Blueprint("household_language", __name__)

FOLDER = Path(__file__).parent.parent / "translations"


class Household:
    """Keeps the household's choice at hand, since every tap asks for it."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._known = -1, ""
        self.find: Callable[[str], Language] = load  # a phone may have to fetch it first
        # Each rewords what it has stored, in the transaction that changes the language.
        self.followers: list[Callable[[Connection], None]] = []

    @property
    def code(self) -> str:
        """The language's code, which is empty until a browser has opened the app."""
        changes = self._database.changes_so_far()
        if self._known[0] != changes:
            with self._database.reading() as db:
                self._known = changes, code_in(db)
        return self._known[1]

    def language(self) -> Language:
        return self.find(self.code or ENGLISH.code)

    def choose(self, code: str) -> None:
        """Change the language, on every open table too."""
        with speaking(self.find(code)), self._database.changing() as db:
            if code != code_in(db):
                for follow in self.followers:
                    follow(db)
            preferences.remember(db, preferences.LANGUAGE, code)


def code_in(db: Connection) -> str:
    """Return the code of a database's language, or "" if it has none yet."""
    stored = preferences.recall(db, preferences.LANGUAGE, "")
    return stored if stored in LANGUAGES else ""


def stored_in(db: Connection) -> Language:
    """Return a database's language, or the spoken one if it has none or this phone lacks it."""
    with suppress(FileNotFoundError):
        if code := code_in(db):
            return load(code)
    return spoken.get()


def get_household() -> Household:
    return cast(Household, current_app.extensions["language"])


@cache
def load(code: str) -> Language:
    """Read a language's compiled catalogue."""
    if code == ENGLISH.code:
        return ENGLISH
    with (FOLDER / f"{code}.mo").open("rb") as file:
        return Language(code, gettext.GNUTranslations(file))


@blueprint.record_once
def _set_up(state: BlueprintSetupState) -> None:
    state.app.extensions["language"] = Household(state.app.extensions["database"])
    jinja: Any = state.app.jinja_env  # the extension adds methods that its type lacks
    jinja.add_extension("jinja2.ext.i18n")
    jinja.install_gettext_callables(_, ngettext, pgettext=pgettext)
    jinja.globals.update(
        _=_,  # the extension's own looks `gettext` up at every call
        LANGUAGES=LANGUAGES,
        language=lambda: spoken.get().code,
        remembered=_remembered,
    )


@blueprint.before_app_request
def _speak_the_households_language() -> None:
    household = get_household()
    code = household.code
    if not code and request.accept_languages:
        code = _first_known([tag for tag, quality in request.accept_languages if quality])
        if access.in_household():
            with suppress(StorageError):  # a full disk must not keep the page shut
                household.choose(code)
    g.spoken_before = spoken.set(household.find(code or ENGLISH.code))


@blueprint.teardown_app_request
def _stop_speaking(_error: BaseException | None) -> None:
    if token := g.pop("spoken_before", None):
        spoken.reset(token)


@blueprint.post("/language")
def choose() -> Response:
    """Change the household's language."""
    code = request.form.get("language", "")
    if code not in LANGUAGES:
        abort(400)
    get_household().choose(code)
    return replies.go_to("home.grown_ups")


def _first_known(tags: list[str]) -> str:
    """Werkzeug's best match would take the "en" of "fr-CA, en" for the better one."""
    codes = (tag.replace("_", "-").partition("-")[0].lower() for tag in tags)
    return next((code for code in codes if code in LANGUAGES), ENGLISH.code)


def _remembered(macro: Callable[..., str]) -> Callable[..., str]:
    """Cache what a macro draws. That must depend on nothing but its arguments and the language."""
    cached = lru_cache(maxsize=4096)(lambda _language, /, *given, **named: macro(*given, **named))
    return lambda *given, **named: cached(spoken.get(), *given, **named)
