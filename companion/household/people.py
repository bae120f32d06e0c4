"""Adding, changing, merging and removing people."""

from collections.abc import Mapping
from sqlite3 import Connection

from msgspec.structs import asdict, replace

from companion.games import Games
from companion.household import ages, lineup, nicknames, official_setup
from companion.store import cups, games, people, trophies
from companion.store.people import Person


class UnknownPerson(Exception):
    pass


class RenamedMeanwhile(Exception):
    pass


class PlayedEachOther(Exception):
    pass


class People:
    def __init__(self, all_games: Games) -> None:
        self._games, self._database = all_games, all_games.database

    def every(self) -> list[Person]:
        with self._database.reading() as db:
            return people.every(db)

    def get(self, person_id: int) -> Person:
        with self._database.reading() as db:
            return _get(db, person_id)

    def lineup(self) -> people.Pair:
        with self._database.reading() as db:
            return lineup.current(db)

    def newcomer(self) -> Person:
        return people.newcomer(self.every())

    def count_games(self, person_id: int) -> int:
        with self._database.reading() as db:
            return games.count_of(db, person_id)

    def ages_beside(self, person_id: int) -> dict[int, bool]:
        """Whether they are the younger, by the id of each other of whom that is known."""
        with self._database.reading() as db:
            return ages.beside_others(db, person_id)

    def add(self, new: Person, is_younger: Mapping[int, bool] | None = None) -> Person:
        """They take an empty seat, if there is one. Adding the same person again adds nobody."""
        with self._database.writing() as db:
            added, seats = add_once(db, new), people.seated(db)
            ages.say(db, added.id, is_younger or {})
            if None in seats and added not in seats:
                people.seat(db, seats.index(None), added.id)
        return added

    def edit(
        self, person_id: int, shown: Person, edited: Person, is_younger: Mapping[int, bool]
    ) -> Person:
        """Only what differs from `shown` is changed, so a page left open undoes nothing."""
        if not edited.name and not nicknames.own_name(shown):
            edited = replace(edited, name=shown.name)  # the empty field was left as it was drawn
        changes = {
            field: value
            for field, value in asdict(edited).items()
            if value != getattr(shown, field) and field != "id"
        }
        with self._games.changing_people() as db:
            person = _get(db, person_id)
            if "name" in changes and nicknames.own_name(person) not in (
                "",
                shown.name,
                edited.name,
            ):
                raise RenamedMeanwhile
            ages.say(db, person_id, is_younger)
            return people.save(db, nicknames.called(db, replace(person, **changes), person))

    def set_sums(self, person_id: int, wanted: bool) -> Person:
        with self._games.changing_people() as db:
            return people.save(db, replace(_get(db, person_id), wants_sums=wanted))

    def merge(self, double_id: int, person_id: int) -> Person:
        """The person gets the double's games, seat and help, and their decks and age if unset."""
        with self._games.changing_people() as db:
            double, person = _get(db, double_id), _get(db, person_id)
            if double == person:
                return person
            if games.count_between(db, double_id, person_id):
                raise PlayedEachOther
            trophies.study_again(db, double_id)
            games.reseat(db, double_id, person_id)
            cups.hand_over(db, double_id, person_id)
            ages.hand_over(db, double_id, person_id)
            official_setup.hand_over(db, double_id, person_id)
            if double in (seats := people.seated(db)) and person not in seats:
                people.seat(db, seats.index(double), person_id)
            people.absorb(db, double_id, person_id)
            deck_id, sums = person.deck_id or double.deck_id, person.wants_sums or double.wants_sums
            return people.save(db, replace(person, deck_id=deck_id, wants_sums=sums))

    def remove(self, person_id: int) -> None:
        """Their games stay, because they are somebody else's games too."""
        with self._games.changing_people() as db:
            people.remove(db, person_id)


def add_once(db: Connection, new: Person) -> Person:
    """The same name and looks are the same person. Someone with no name is always new."""
    new = nicknames.called(db, new)
    if (known := people.named(db, new.name)) and replace(new, id=known.id) == known:
        return known
    return people.save(db, new)


def _get(db: Connection, person_id: int) -> Person:
    if person := people.find(db, person_id):
        return person
    raise UnknownPerson
