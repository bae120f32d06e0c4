"""Setting up a D20 game. The options are remembered by person, and never hold a deck's cards."""

from sqlite3 import Connection
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from companion.games import Game, Games, told_apart
from companion.household import lineup
from companion.household.lineup import NEW, Pair
from companion.household.pace import GAMES_TO_LEARN_FROM, Pace, learnt_from
from companion.household.people import Person
from companion.rules.core import Seat, other
from companion.rules.d20 import D20, pace
from companion.rules.d20.settings import CLASSIC, MAX_DECK_SIZE, QUICK, Player, Settings
from companion.store import decks, games, preferences
from companion.store.decks import Deck

_PREFERENCE = "d20"


class Side(Struct, frozen=True):
    person: Person
    size: int
    deck: Deck | None = None

    @property
    def is_whole(self) -> bool:
        return self.deck is not None and self.size == self.deck.contents.size


class Options(Struct, frozen=True):
    sides: tuple[Side, ...]
    first: int
    retreat_limit: int | None
    quick_score: bool = False
    plain_size: int = CLASSIC.deck_size  # the pile of someone new, who has no deck

    @property
    def people(self) -> Pair:
        return self.sides[0].person, self.sides[1].person

    @property
    def turns(self) -> int:
        return pace.expected_turns(*(side.size for side in self.sides))

    @property
    def settings(self) -> Settings:
        """With a copy of each deck, so that later changes never reach the game."""
        near, far = (
            Player(
                name=person.name,
                colour=person.colour,
                emblem=person.emblem,
                deck_size=side.size,
                deck=tuple(c.to_card() for c in side.deck.contents.pokemon) if side.deck else (),
            )
            for side, person in zip(self.sides, told_apart(self.people), strict=True)
        )
        return Settings(
            players=(near, far),
            first=self.first,
            retreat_limit=self.retreat_limit,
            quick_score=self.quick_score,
        )


class _Pile(Struct, frozen=True):
    person_id: int = NEW
    size: Annotated[int, Meta(ge=1, le=MAX_DECK_SIZE)] = CLASSIC.deck_size
    deck_id: int | None = None  # the deck that the size was chosen for
    is_whole: bool = False  # it was that whole deck, and so grows and shrinks with it


class _Remembered(Struct, frozen=True):
    piles: tuple[_Pile, _Pile] = (_Pile(), _Pile())
    first: Seat = 0
    retreat_limit: int | None = CLASSIC.retreat_limit
    by_age: tuple[int, int] | None = None  # ids, youngest first, if said since the piles were

    @property
    def plain_size(self) -> int:
        """As many cards as the others play with, before any handicap."""
        sizes = (pile.size for pile in self.piles if not pile.is_whole)
        return max(sizes, default=CLASSIC.deck_size)

    def youngest_among(self, pair: Pair) -> int:
        ids = [person.id for person in pair]
        saved = (self.piles[seat].person_id for seat in (self.first, other(self.first)))
        youngest, eldest = self.by_age or saved
        if youngest != NEW and youngest in ids:
            return ids.index(youngest)
        return other(ids.index(eldest)) if eldest != NEW and eldest in ids else self.first


def size_for(deck: Deck, size: int | None, retreat_limit: int | None) -> int:
    """A newly picked deck sets the size of the pile. A quick game stays quick."""
    is_quick = (size, retreat_limit) == QUICK
    return min(deck.contents.size, QUICK.deck_size if is_quick else MAX_DECK_SIZE)


def youngest(db: Connection, pair: Pair) -> int:
    """Their seat."""
    return _recall(db).youngest_among(pair)


def remember_youngest(db: Connection, pair: Pair, seat: int) -> None:
    by_age = pair[seat].id, pair[other(seat)].id
    preferences.remember(db, _PREFERENCE, replace(_recall(db), first=seat, by_age=by_age))


class D20Setup:
    def __init__(self, all_games: Games) -> None:
        self._games, self._database = all_games, all_games.database

    def pace(self) -> Pace:
        with self._database.reading() as db:
            return learnt_from(games.timings(db, D20.name, most=GAMES_TO_LEARN_FROM))

    def options(self, pair: Pair | None = None) -> Options:
        """The usual options, for the line-up or for two others."""
        with self._database.reading() as db:
            usual, pair = _recall(db), pair or lineup.current(db)
            sides = tuple(_side(db, person, usual) for person in pair)
        first = usual.youngest_among(pair)
        return Options(sides, first, usual.retreat_limit, plain_size=usual.plain_size)

    def offers(self) -> dict[str, Options]:
        """What Start game, Quick game and Quick score would start."""
        usual = self.options()
        quick = tuple(replace(side, size=_quick_size(side)) for side in usual.sides)
        bare = tuple(replace(side, deck=None) for side in usual.sides)
        return {
            "usual": usual,
            "quick": replace(usual, sides=quick, retreat_limit=QUICK.retreat_limit),
            "score": replace(usual, sides=bare, quick_score=True),
        }

    def start_offer(self, name: str) -> Game:
        """It leaves the options as they are."""
        with self._database.reading():
            offers = self.offers()
            chosen = offers.get(name, offers["usual"])
            with self._database.writing() as db:
                pair = lineup.keep(db, chosen.people)
            return self._games.create(D20, chosen.settings, seated=pair)

    def save(self, options: Options) -> Pair:
        with self._games.changing_people() as db:
            pair = lineup.keep(db, options.people, with_decks=True)
            near, far = (
                _Pile(person.id, side.size, person.deck_id, side.is_whole)
                for person, side in zip(pair, options.sides, strict=True)
            )
            remembered = _Remembered((near, far), options.first, options.retreat_limit)
            preferences.remember(db, _PREFERENCE, remembered)
        return pair

    def save_and_start(self, options: Options) -> Game:
        with self._database.reading():
            return self._games.create(D20, options.settings, seated=self.save(options))


def _recall(db: Connection) -> _Remembered:
    return preferences.recall(db, _PREFERENCE, _Remembered())


def _side(db: Connection, person: Person, usual: _Remembered) -> Side:
    """With the deck as it is now. One that was deleted or emptied is dropped."""
    own = (pile for pile in usual.piles if pile.person_id == person.id)
    pile = next(own, _Pile(size=usual.plain_size))
    deck = decks.find(db, person.deck_id) if person.deck_id else None
    if not (deck and deck.contents.cards):
        return Side(person, pile.size)
    if pile.deck_id != deck.id:
        return Side(person, size_for(deck, pile.size, usual.retreat_limit), deck)
    return Side(person, deck.contents.size if pile.is_whole else pile.size, deck)


def _quick_size(side: Side) -> int:
    return min(QUICK.deck_size, side.size) if side.is_whole else QUICK.deck_size
