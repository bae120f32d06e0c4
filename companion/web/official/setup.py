"""Starting an official game, with the choices of last time."""

from typing import cast

from flask import Blueprint, redirect, render_template
from flask.typing import ResponseReturnValue
from msgspec import Struct
from msgspec.structs import replace
from wtforms import BooleanField, FormField, SelectChoice, SelectField

from companion.rules import core
from companion.rules.official import OFFICIAL
from companion.rules.official.editions import DECK_SIZE, EDITION_LABELS, MAX_PRIZES, EditionName
from companion.rules.official.settings import Player, Prizes, Settings
from companion.store import decks, players, preferences
from companion.web.cards import shelf
from companion.web.fields import ChoiceField
from companion.web.official.printings import to_card
from companion.web.players import PairForm, PlayerForm, as_form_data, renamed
from companion.web.screens import game_url
from companion.web.services import services

blueprint = Blueprint("setup", __name__)

_PREFERENCE = "official"
_FIRST_NAMES = ("Red", "Blue")


class Seated(core.Player, frozen=True, kw_only=True):
    deck: str = ""  # a saved deck's id


class Choices(Struct, frozen=True):
    players: tuple[Seated, Seated]
    edition: EditionName = "1999"
    prizes: Prizes = MAX_PRIZES
    track_energy: bool = True


class SideForm(PlayerForm):
    deck = SelectField("Saved deck", default="")


class ChoicesForm(PairForm):
    near = FormField(SideForm)
    far = FormField(SideForm)
    edition = ChoiceField("Which rules?", EDITION_LABELS.items())
    prizes = ChoiceField(
        "Prizes: fewer make a short game", [(n, str(n)) for n in range(1, MAX_PRIZES + 1)], int
    )
    track_energy = BooleanField("Keep track of Energy")

    def offer(self, saved: dict[str, decks.Deck]) -> None:
        options = [SelectChoice("", "None"), *(SelectChoice(key, saved[key].name) for key in saved)]
        for side in (self.near, self.far):
            cast(SideForm, side.form).deck.choices = options

    def choices(self) -> Choices:
        seated = Seated(**self.near.data), Seated(**self.far.data)
        return Choices(seated, self.edition.data, self.prizes.data, self.track_energy.data)


def remembered() -> Choices:
    """The first time, the players are those who played last at anything."""
    with services().database.reading() as db:
        names = players.recent_names(db, most=len(_FIRST_NAMES))
        near, far = names if len(names) == len(_FIRST_NAMES) else _FIRST_NAMES
        return preferences.recall(db, _PREFERENCE, Choices((Seated(name=near), Seated(name=far))))


def follow_rename(old_name: str, name: str) -> None:
    usual = remembered()
    _remember(replace(usual, players=renamed(usual.players, old_name, name)))


@blueprint.route("/official", methods=["GET", "POST"])
def start() -> ResponseReturnValue:
    usual = remembered()
    saved = shelf.by_form_value()
    with services().database.reading() as db:
        names = players.recent_names(db, most=12)
    near, far = (
        as_form_data(player, seat) | {"deck": player.deck if player.deck in saved else ""}
        for seat, player in enumerate(usual.players)
    )
    form = ChoicesForm(
        near=near,
        far=far,
        edition=usual.edition,
        prizes=usual.prizes,
        track_energy=usual.track_energy,
    )
    form.offer(saved)
    if form.validate_on_submit():
        _remember(choices := form.choices())
        game = services().games.create(OFFICIAL, _settings(choices, saved))
        return redirect(game_url(game), 303)
    page = render_template("official/start.html", form=form, names=names, has_decks=bool(saved))
    return page, 422 if form.errors else 200


def _settings(choices: Choices, saved: dict[str, decks.Deck]) -> Settings:
    near, far = (_player(seated, saved.get(seated.deck)) for seated in choices.players)
    return Settings(
        edition=choices.edition,
        players=(near, far),
        first=None,
        prizes=choices.prizes,
        track_energy=choices.track_energy,
    )


def _player(seated: Seated, deck: decks.Deck | None) -> Player:
    entries = deck.contents.cards[:DECK_SIZE] if deck else ()
    cards = tuple(to_card(entry.printing) for entry in entries)
    return Player(name=seated.name, colour=seated.colour, emblem=seated.emblem, deck=cards)


def _remember(choices: Choices) -> None:
    with services().database.writing() as db:
        preferences.remember(db, _PREFERENCE, choices)
