"""The languages that a phone has. Each is an extra, which is fetched when it is first wanted."""

from typing import cast

from flask import Blueprint, Response, current_app, flash, request

from companion.language import ENGLISH, LANGUAGES, Language, _, speaking
from companion.pocket.extras import Extras
from companion.web import household_language, replies

blueprint = Blueprint("phone_languages", __name__)


class PhoneLanguages:
    """Finds a language, or carries on in the one before if it cannot be fetched."""

    def __init__(self, extras: Extras, first_page: str) -> None:
        self._extras = extras
        self.latest = first_page  # the code of the language that this tab has been showing
        self._given_up: set[str] = set()  # so that a weak signal does not hold up every tap

    def has(self, code: str) -> bool:
        """Say whether a language is here. Raises ExtraWanted until the tab has tried to get it."""
        try:
            household_language.load(code)
        except FileNotFoundError:
            self._extras.want(code)
            return False
        self._given_up.discard(code)
        return True

    def find(self, code: str) -> Language:
        """Return the language in which to answer a household that has chosen this one."""
        if code not in self._given_up and self.has(code):
            self.latest = code
            return household_language.load(code)
        if not self.has(self.latest):  # the browser has dropped it
            self.latest = ENGLISH.code
        stand_in = household_language.load(self.latest)
        if code not in self._given_up:
            self._given_up.add(code)
            with speaking(stand_in):
                flash(
                    _(
                        "“{language}” is not on this phone yet. Find a signal, and open the app "
                        "again.",
                        language=LANGUAGES[code],
                    )
                )
        return stand_in


def page_name(page: str, code: str) -> str:
    """Return the file name of one of the site's own pages, such as "index.fr.html"."""
    return f"{page}.html" if code == ENGLISH.code else f"{page}.{code}.html"


@blueprint.before_app_request
def _fetch_a_language_before_it_is_chosen() -> Response | None:
    if request.endpoint != "household_language.choose":
        return None
    phone = cast(PhoneLanguages, current_app.extensions["phone_languages"])
    code = request.form.get("language", "")
    if code not in LANGUAGES or phone.has(code):
        return None
    flash(
        _(
            "The language has not changed: “{language}” is not on this phone yet. Find a signal, "
            "and try again.",
            language=LANGUAGES[code],
        )
    )
    return replies.go_to("home.grown_ups")
