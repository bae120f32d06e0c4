"""The app factory."""

from collections.abc import MutableMapping
from datetime import timedelta
from typing import Any

from flask import Flask
from flask.templating import Environment
from flask_wtf import CSRFProtect

from companion import limits
from companion.web import (
    access,
    art,
    assets,
    connect,
    dice,
    errors,
    headers,
    home,
    people,
    recently_deleted,
    repeats,
    scoreboard,
    seats,
    sessions,
    table,
    words,
    your_data,
)
from companion.web.cards import (
    builder,
    catalogue,
    collection,
    decks,
    lists,
    open_lines,
    photo_finds,
    photos,
    pictures,
    table_photos,
)
from companion.web.d20 import bedtime as d20_bedtime
from companion.web.d20 import cup
from companion.web.d20 import guide as d20_guide
from companion.web.d20 import next_game as d20_next_game
from companion.web.d20 import save_deck as d20_save_deck
from companion.web.d20 import setup as d20_setup
from companion.web.d20 import sheets as d20_sheets
from companion.web.d20 import sums as d20_sums
from companion.web.host import Host
from companion.web.official import check, rulebook
from companion.web.official import routes as official_sheets
from companion.web.official import setup as official_setup
from companion.web.screens import Screens, remembered

# Access comes before the CSRF check, so that a stranger is told to scan the code.
_BEFORE_CSRF = (assets, headers, errors, access)
_AREAS = (
    *(home, connect, table, dice, people, seats, scoreboard, your_data, recently_deleted),
    *(catalogue, pictures, decks, builder, lists, open_lines, collection),
    *(photos, photo_finds, table_photos),
    *(d20_setup, d20_guide, d20_sheets, d20_sums, d20_save_deck),
    *(d20_bedtime, d20_next_game, cup),
    *(official_setup, official_sheets, check, rulebook),
)


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Share one dict. Searching Jinja's ChainMap at each import is half of drawing a board."""
        return super().make_globals(d) if d else self.globals


def create_app(services: Host) -> Flask:
    app = Flask(__name__, template_folder=assets.folder("templates"), static_folder=None)
    app.config.update(
        SECRET_KEY=services.keys.cookie_secret,
        MAX_CONTENT_LENGTH=limits.REQUEST_BYTES,
        MAX_FORM_MEMORY_SIZE=limits.REQUEST_BYTES,  # a pasted collection is one field
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),  # the most that browsers allow
        SESSION_COOKIE_NAME=sessions.cookie_name(
            services.keys.cookie_secret, services.games.database.folder
        ),
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        WTF_CSRF_TIME_LIMIT=None,  # games are left overnight
        WTF_CSRF_SSL_STRICT=False,  # it wants a Referer, and ours could hold a guest's pass
        WTF_I18N_ENABLED=False,
    )
    app.session_interface = sessions.Sessions()
    app.jinja_environment = _Templates
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.globals.update(
        KEPT_DAYS=limits.KEPT_DAYS,
        art=art,
        counted=words.counted,
        remembered=remembered,
        about=words.about,
        can={
            "share": services.reach is not None,
            "download": services.downloader is not None,
            "look_up": services.downloader is not None or services.catalogue.exists(),
            "show_pictures": services.pictures is not None,
            "estimate": services.estimator is not None,
            "read_photos": services.photo_reader is not None,
        },
    )
    app.extensions.update(services=services, screens=Screens(app, services.household.scoreboard))
    services.games.is_guest_asking = access.is_guest
    for module in _BEFORE_CSRF:
        app.register_blueprint(module.blueprint)
    CSRFProtect(app)
    for module in _AREAS:
        app.register_blueprint(module.blueprint)
    repeats.count_posts_once(app)
    services.equip(app)
    return app
