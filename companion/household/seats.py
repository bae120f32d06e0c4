"""Changing one seat of the line-up.

Each change names a person, and says how things should end up. So it does no harm when it comes
twice, or from a page that was drawn before another phone changed the line-up.
"""

from sqlite3 import Connection

from msgspec.structs import replace

from companion.games import Games
from companion.household import d20_setup, lineup
from companion.household.lineup import NEW, Pair
from companion.household.people import Person, UnknownPerson, add_once
from companion.rules.core import SEATS, other
from companion.store import people


class NotPlaying(Exception):
    pass


def key_of(person: Person) -> str:
    """What a form calls them. A stand-in has no id until it has played."""
    return person.name if person.id == NEW else str(person.id)


class Seats:
    def __init__(self, games: Games) -> None:
        self._database = games.database

    def candidates(self, seat: int) -> list[Person]:
        """Whoever sits there, whoever sits opposite, and then everyone else."""
        with self._database.reading() as db:
            pair = lineup.current(db)
            others = (each for each in people.every(db) if each not in pair)
            return [pair[seat], pair[other(seat)], *others]

    def newcomer(self, seat: int) -> Person:
        """Like a stand-in who has never played, or else like nobody else."""
        sitter, *others = self.candidates(seat)
        if sitter.id == NEW:
            return Person(NEW, "", sitter.colour, sitter.emblem)
        return people.newcomer([sitter, *others])

    def give(self, seat: int, key: str) -> None:
        with self._database.writing() as db:
            _give(db, seat, _meant(db, key))

    def give_to_new(self, seat: int, new: Person) -> Person:
        """Raises NameTaken."""
        with self._database.writing() as db:
            _give(db, seat, added := add_once(db, new))
        return added

    def give_deck(self, key: str, deck_id: int) -> Person:
        """Make it their usual deck."""
        with self._database.writing() as db:
            return people.save(db, replace(_meant(db, key), deck_id=deck_id))

    def make_youngest(self, key: str) -> None:
        with self._database.writing() as db:
            person, pair = _meant(db, key), lineup.current(db)
            if person not in pair:
                raise NotPlaying
            d20_setup.remember_youngest(db, pair, pair.index(person))


def _meant(db: Connection, key: str) -> Person:
    is_id = key.isascii() and key.isdecimal() and len(key) < 10
    if person := people.find(db, int(key)) if is_id else lineup.stand_in_named(db, key):
        return person
    raise UnknownPerson


def _give(db: Connection, seat: int, person: Person) -> None:
    pair = lineup.current(db)
    if person == pair[other(seat)]:
        _swap(db, pair)
    elif person.id != NEW:
        people.seat(db, seat, person.id)
    elif person != pair[seat]:
        people.seat(db, seat, people.save(db, person).id)


def _swap(db: Connection, pair: Pair) -> None:
    """The youngest stays the youngest. A stand-in is stored only if it would not follow."""
    youngest, swapped = d20_setup.youngest(db, pair), (pair[1], pair[0])
    for seat in SEATS:
        if swapped[seat].id != NEW:
            people.seat(db, seat, swapped[seat].id)
    if lineup.current(db) != swapped:
        swapped = lineup.keep(db, swapped)
    d20_setup.remember_youngest(db, swapped, other(youngest))
