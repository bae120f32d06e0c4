"""Setting up an official game."""

from collections.abc import Iterable
from sqlite3 import Connection

from msgspec import Struct
from msgspec.structs import replace

from companion.folded import Game, told_apart
from companion.games import Games, Plan
from companion.household import lineup, official_decks
from companion.rules.official import OFFICIAL
from companion.rules.official.editions import MAX_PRIZES, TODAY, EditionName
from companion.rules.official.settings import Player, Prizes, Settings
from companion.store import decks, preferences
from companion.store.people import Pair, Person

_PREFERENCE = "official"


class Choices(Struct, frozen=True):
    edition: EditionName = TODAY.name
    prizes: Prizes = MAX_PRIZES
    track_energy: bool = True


class _Remembered(Choices, frozen=True):
    # By person, where it is not their usual deck: 60 cards must not replace a D20 deck of 20.
    decks: dict[int, int | None] = {}


class OfficialSetup:
    """The people here have the deck that they bring to an official game."""

    def __init__(self, games: Games) -> None:
        self._games, self._database = games, games.database

    def choices(self) -> Choices:
        with self._database.reading() as db:
            return _recall(db)

    def lineup(self) -> Pair:
        with self._database.reading() as db:
            near, far = _with_their_decks(db, lineup.current(db))
        return near, far

    def save_and_start(self, wanted: Pair, choices: Choices) -> Game:
        """`wanted` are the two of the line-up, with the decks that they bring."""
        with self._database.reading():
            with self._database.writing() as db:
                usual = {each.name: each for each in lineup.current(db)}
                pair = lineup.keep(db, (usual[wanted[0].name], usual[wanted[1].name]))
                _remember(db, choices, pair, wanted)
                near, far = (_player(db, person) for person in told_apart(wanted))
            settings = Settings(
                edition=choices.edition,
                players=(near, far),
                first=None,
                prizes=choices.prizes,
                track_energy=choices.track_energy,
            )
            return self._games.begin(Plan(OFFICIAL, settings, [each.id for each in pair]))

    def plan_like(self, game: Game, pair: Pair) -> Plan:
        """The same rules for two other people, who become the line-up."""
        settings: Settings = game.history.settings
        with self._database.writing() as db:
            lineup.keep(db, pair)
            near, far = _with_their_decks(db, told_apart(pair))
            players = _player(db, near), _player(db, far)
        prizes = settings.prizes_to_go_back_to
        fresh = replace(settings, players=players, first=None, prizes=prizes, usual_prizes=None)
        return Plan(OFFICIAL, fresh, [near.id, far.id])


def hand_over(db: Connection, double_id: int, person_id: int) -> None:
    """Before a merge. The double's deck becomes the person's, unless they have chosen one."""
    remembered = _recall(db)
    if double_id in remembered.decks:
        remembered.decks.setdefault(person_id, remembered.decks.pop(double_id))
        preferences.remember(db, _PREFERENCE, remembered)


def _recall(db: Connection) -> _Remembered:
    return preferences.recall(db, _PREFERENCE, _Remembered())


def _with_their_decks(db: Connection, persons: Iterable[Person]) -> list[Person]:
    """A deck that was deleted gives way to the usual one."""
    chosen = _recall(db).decks.items()
    other_decks = {who: deck for who, deck in chosen if deck is None or decks.find(db, deck)}
    return [replace(each, deck_id=other_decks.get(each.id, each.deck_id)) for each in persons]


def _remember(db: Connection, choices: Choices, pair: Pair, wanted: Pair) -> None:
    other_decks = _recall(db).decks
    for person, brought in zip(pair, wanted, strict=True):
        other_decks[person.id] = brought.deck_id
        if brought.deck_id == person.deck_id:
            del other_decks[person.id]
    remembered = _Remembered(choices.edition, choices.prizes, choices.track_energy, other_decks)
    preferences.remember(db, _PREFERENCE, remembered)


def _player(db: Connection, person: Person) -> Player:
    deck = decks.find(db, person.deck_id) if person.deck_id else None
    player = Player(name=person.name, colour=person.colour, emblem=person.emblem)
    return official_decks.with_deck(player, deck.contents) if deck else player
