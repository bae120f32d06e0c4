"""Setting up an official game."""

from collections.abc import Iterable
from sqlite3 import Connection

from msgspec import UNSET, Struct
from msgspec.structs import replace

from companion.catalogue import fossils
from companion.catalogue.conversion import to_official, with_lineage
from companion.catalogue.printing import Printing
from companion.catalogue.typed import with_english_names
from companion.db import preferences
from companion.decks import decklist
from companion.decks import store as decks_store
from companion.decks.contents import Contents
from companion.decks.decklist.counts import card_line
from companion.games.play import Games, Plan
from companion.games.replay import Game
from companion.people import seats
from companion.people.seats import told_apart
from companion.people.store import Pair, Person
from companion.rules.core import MAX_CARD_NAME
from companion.rules.official import OFFICIAL
from companion.rules.official.editions import DECK_SIZE, MAX_PRIZES, TODAY, EditionName
from companion.rules.official.settings import Player, Prizes, Settings
from companion.web.context import get_catalogue

_PREFERENCE = "official"


class Choices(Struct, frozen=True):
    """What the start page asks, besides who plays."""

    edition: EditionName = TODAY.name
    prizes: Prizes = MAX_PRIZES
    track_energy: bool = True


class Remembered(Choices, frozen=True):
    """The choices of last time, and the decks that were brought."""

    # By person, where it is not their usual deck: 60 cards must not replace a D20 deck of 20.
    decks: dict[int, int | None] = {}


def choices(db: Connection) -> Remembered:
    """Return the choices of last time."""
    return preferences.recall(db, _PREFERENCE, Remembered())


def seated(db: Connection) -> Pair:
    """Return the seated two, each with the deck that they bring to an official game."""
    near, far = _with_their_decks(db, seats.current(db))
    return near, far


def start(games: Games, wanted: Pair, chosen: Choices) -> Game:
    """Start a game, and remember its choices. `wanted` are the seated two, with their decks."""
    with games.database.lock:
        with games.database.reading() as db:
            usual = {each.name: each for each in seats.current(db)}
            near, far = (_player(db, person) for person in told_apart(wanted))
        settings = Settings(
            edition=chosen.edition,
            players=(near, far),
            first=None,
            prizes=chosen.prizes,
            track_energy=chosen.track_energy,
        )
        game = games.begin(Plan(OFFICIAL, settings, (usual[wanted[0].name], usual[wanted[1].name])))
    with games.database.writing() as db:
        _remember(db, chosen, game.people, wanted)
    return game


def rematch(games: Games, game: Game) -> Plan:
    """Plan the same game again, or the one that decides a tie."""
    with games.database.reading() as db:
        settings = decks_store.with_mended_cards(db, OFFICIAL.rematch(game.state), with_lineage)
    return Plan(OFFICIAL, settings, game.people)


def plan_for(games: Games, game: Game, pair: Pair) -> Plan:
    """Plan a game by the same rules for two other people."""
    settings: Settings = game.history.settings
    with games.database.reading() as db:
        players = tuple(_player(db, each) for each in _with_their_decks(db, told_apart(pair)))
    prizes = settings.prizes_to_go_back_to
    fresh = replace(settings, players=players, first=None, prizes=prizes, usual_prizes=None)
    return Plan(OFFICIAL, fresh, pair)


def with_deck(player: Player, deck: Contents) -> Player:
    """Give a player its Pokémon, its fossils and dolls, and the lines that are not settled yet."""
    trainers = (
        fossil._replace(name=each.name, english_name=fossil.name) if each.english_name else fossil
        for each in deck.set_aside
        for fossil in fossils.called(each.rules_name)
    )
    printings = [*(entry.printing for entry in deck.cards), *map(Printing.from_fossil, trainers)]
    cards = tuple(map(to_official, dict.fromkeys(with_english_names(printings, get_catalogue()))))
    named = (card_line(each.line[: decklist.MAX_LINE]).card for each in deck.open_lines)
    lines = tuple(dict.fromkeys(each[:MAX_CARD_NAME] for each in named if each))
    return replace(player, deck=cards[:DECK_SIZE], open_lines=lines[:DECK_SIZE] or UNSET)


def _with_their_decks(db: Connection, persons: Iterable[Person]) -> list[Person]:
    """Give each person the deck that they last brought, or their usual one if it is gone."""
    chosen = choices(db).decks.items()
    other_decks = {who: deck for who, deck in chosen if deck is None or decks_store.find(db, deck)}
    return [replace(each, deck_id=other_decks.get(each.id, each.deck_id)) for each in persons]


def _remember(db: Connection, chosen: Choices, pair: Pair, wanted: Pair) -> None:
    other_decks = choices(db).decks
    for person, brought in zip(pair, wanted, strict=True):
        other_decks[person.id] = brought.deck_id
        if brought.deck_id == person.deck_id:
            del other_decks[person.id]
    remembered = Remembered(chosen.edition, chosen.prizes, chosen.track_energy, other_decks)
    preferences.remember(db, _PREFERENCE, remembered)


def _player(db: Connection, person: Person) -> Player:
    deck = decks_store.find(db, person.deck_id) if person.deck_id else None
    player = Player(name=person.name, colour=person.colour, emblem=person.emblem_in_records)
    return with_deck(player, deck.contents) if deck else player
