"""Setting up a D20 game from the household's choices, two people, and what is between them."""

from contextlib import suppress
from sqlite3 import Connection

from msgspec.structs import replace

from companion.d20 import store
from companion.d20.options import Choices, Options, for_quick_score
from companion.db import preferences
from companion.decks import store as decks_store
from companion.decks.store import Deck
from companion.games import store as games_store
from companion.games.play import Games
from companion.games.replay import DamagedGame, Game
from companion.people import ages, seats
from companion.people.store import NEW, Pair, Person
from companion.rules.d20 import kind_rematch
from companion.rules.d20.handicap import Handicap
from companion.rules.d20.house_rules import HouseRules
from companion.rules.text import as_json

_PREFERENCE = "d20"


def choices(db: Connection) -> Choices:
    """Return what the household chose in Options."""
    return preferences.recall(db, _PREFERENCE, Choices())


def choices_at(db: Connection, cards: int, rules: HouseRules) -> Choices:
    """Return the choices for a game like one that was played, or like the others in its cup."""
    return replace(choices(db), cards=cards).under(rules)


def handicap(db: Connection, pair: Pair) -> Handicap:
    """Return the handicap that two people have agreed on, or an empty one."""
    return store.handicap_between(db, pair[0].id, pair[1].id) or Handicap()


def plain_options(
    db: Connection,
    pair: Pair | None = None,
    chosen: Choices | None = None,
    agreed: Handicap | None = None,
) -> Options:
    """Return a game without a kind rematch's help. By default it is the seated two's usual one."""
    pair = pair or seats.current(db)
    return Options.of(
        pair,
        [_deck_of(db, person) for person in pair],
        ages.younger_seat(db, pair[0].id, pair[1].id),
        chosen or choices(db),
        agreed or handicap(db, pair),
    )


def with_extra_help(games: Games, plain: Options) -> Options:
    """Add what is left of a kind rematch's help, going by the two's last game together."""
    last = _last_with_extra_help(games, plain.people)
    if not (last and last.extra_help):
        return plain
    given = last.extra_help
    size = kind_rematch.eased(given, last.history.standing.winner)
    seat = [person.id for person in plain.people].index(last.person_ids[given.seat])
    if given.scaled_from and size == given.size:
        return plain.giving(seat, *given.scaled_from)
    return plain.giving(seat, size, length_of(last))


def options(games: Games, pair: Pair | None = None, chosen: Choices | None = None) -> Options:
    """Return the game that would begin. By default it is the seated two's usual one."""
    with games.database.reading() as db:
        plain = plain_options(db, pair, chosen)
    return with_extra_help(games, plain)


def offers(games: Games) -> dict[str, Options]:
    """Return what Start game, Quick game and Quick score would start."""
    with games.database.reading() as db:
        usual, quick = plain_options(db), plain_options(db, chosen=choices(db).quick)
    return {
        "usual": with_extra_help(games, usual),
        "quick": with_extra_help(games, quick),
        "score": for_quick_score(usual),
    }


def save(
    games: Games, pair: Pair, chosen: Choices, agreed: Handicap, *, ends_extra_help: bool
) -> Pair:
    """Remember the choices for everyone, and the handicap for these two. Return the two."""
    with games.database.writing() as db:
        preferences.remember(db, _PREFERENCE, chosen)
        if agreed == handicap(db, pair) and not ends_extra_help:
            return pair
        if NEW in (pair[0].id, pair[1].id):
            pair = seats.keep(db, pair)  # a stand-in needs an id to have one
        # Even an empty one is kept, so that a rematch drops what the last game had.
        store.set_handicap(db, pair[0].id, pair[1].id, agreed)
        last = _last_with_extra_help(games, pair) if ends_extra_help else None
        if last and last.extra_help:
            ended = replace(last.extra_help, is_ended=True)
            games_store.set_extra_help(db, last.id, as_json(ended))
    games.database.announce_change()  # a winner screen tells what a rematch would have
    return pair


def length_of(game: Game) -> int:
    """Return a game's length in cards, before any head start."""
    plain = kind_rematch.without(game.history.settings, game.extra_help)
    return max(player.deck_size for player in plain.players)


def _deck_of(db: Connection, person: Person) -> Deck | None:
    """As it is now. One that was deleted or emptied is dropped."""
    deck = decks_store.find(db, person.deck_id) if person.deck_id else None
    return deck if deck and deck.contents.cards else None


def _last_with_extra_help(games: Games, pair: Pair) -> Game | None:
    with games.database.reading() as db, suppress(DamagedGame):
        if game_id := store.last_game_with_extra_help(db, pair[0].id, pair[1].id):
            return games.get(game_id)
    return None
