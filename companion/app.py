"""The app factory: the one place that knows every feature."""

from collections.abc import Sequence
from datetime import timedelta

from flask import Blueprint, Flask
from flask_wtf import CSRFProtect

from companion import home, limits
from companion.album import views as album
from companion.backups import views as backups
from companion.catalogue.catalogue import Catalogue
from companion.cup import views as cup
from companion.d20 import dice, fair_decks, guide, save_deck, sheets
from companion.d20 import views as d20
from companion.d20.fairness import Estimator
from companion.d20.presenter import D20_PRESENTER
from companion.db.keys import Keys
from companion.decks import box_views, builder_views, list_views, owners
from companion.decks import views as decks
from companion.decks.pictures import FetchPicture
from companion.games import guests, table
from companion.games import views as games_views
from companion.games.play import Games
from companion.games.table import Screens
from companion.language import grouped
from companion.official import attack_sheets, card_sheets, turn_sheets
from companion.official import views as official
from companion.official.presenter import OFFICIAL_PRESENTER
from companion.people import views as people
from companion.photos import at_table
from companion.photos import views as photos_views
from companion.photos.reading import Reader
from companion.trophies import views as trophies
from companion.web import access, art, assets, errors, household_language, repeats, security, words
from companion.web.context import Abilities

# Access comes before the CSRF check, so that a stranger is told to scan the code.
_BEFORE_CSRF = (household_language, assets, security, errors, guests, access)
_FEATURES = (
    *(home, people, games_views, cup, album, trophies, backups),
    *(decks, builder_views, box_views, list_views),
    *(photos_views, at_table),
    *(d20, dice, guide, sheets, save_deck, fair_decks),
    *(official, attack_sheets, card_sheets, turn_sheets),
)


def create_app(
    games: Games,
    keys: Keys,
    catalogue: Catalogue,
    *,
    is_laptop: bool = False,
    pages: Sequence[Blueprint] = (),
    fetch_picture: FetchPicture | None = None,
    estimator: Estimator | None = None,
    photo_reader: Reader | None = None,
) -> Flask:
    """Make the app. The keywords are what only some hosts have, such as `pages` of their own.

    What a host lacks is left off the pages: templates ask `can`.
    """
    abilities = Abilities(
        share=is_laptop,
        run_commands=is_laptop,
        download=is_laptop,
        look_up=is_laptop or catalogue.exists(),
        show_pictures=fetch_picture is not None,
        estimate=estimator is not None,
        read_photos=photo_reader is not None,
    )
    app = Flask(__name__, template_folder=assets.folder("templates"), static_folder=None)
    app.config.update(
        SECRET_KEY=keys.cookie_secret,
        MAX_CONTENT_LENGTH=limits.REQUEST_BYTES,
        MAX_FORM_MEMORY_SIZE=limits.REQUEST_BYTES,  # a pasted box is one field
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),  # the most that browsers allow
        SESSION_COOKIE_NAME=security.cookie_name(keys.cookie_secret, games.database.folder),
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        WTF_CSRF_TIME_LIMIT=None,  # games are left overnight
        WTF_CSRF_SSL_STRICT=False,  # it wants a Referer, and ours could hold a guest's pass
        WTF_I18N_ENABLED=False,
    )
    app.session_interface = security.Sessions()
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters["day"] = words.day
    app.jinja_env.globals.update(
        KEPT_DAYS=limits.KEPT_DAYS,
        art=art,
        about=words.about,
        bold=words.bold,
        named=words.named,
        listed=words.listed,
        grouped=grouped,
        type_name=words.type_name,
        official=official.FOR_TEMPLATES,
        can=abilities,
    )
    app.extensions.update(
        abilities=abilities,
        database=games.database,
        keys=keys,
        catalogue=catalogue,
        games=games,
        presenters={"d20": D20_PRESENTER, "official": OFFICIAL_PRESENTER},
        screens=Screens(
            app, additions=(album.add_to_ending, trophies.add_to_ending, cup.add_to_ending)
        ),
        photo_reader=photo_reader,
        fetch_picture=fetch_picture,
        estimator=estimator,
        box_usual_deck=owners.box_usual_deck,
    )
    for module in _BEFORE_CSRF:
        app.register_blueprint(module.blueprint)
    CSRFProtect(app)
    for blueprint in (*(module.blueprint for module in _FEATURES), *pages):
        app.register_blueprint(blueprint)
    repeats.count_posts_once(app, table.board_again)
    return app
