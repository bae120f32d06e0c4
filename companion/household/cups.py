"""The family cup. All but who entered is read from its games, so an Undo needs no care."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from sqlite3 import Connection
from typing import NamedTuple

import msgspec

from companion.folded import DamagedGame, Game
from companion.games import Games
from companion.household.d20_setup import D20Setup
from companion.household.people import UnknownPerson
from companion.rules.d20 import cup as rules
from companion.rules.d20.house_rules import HouseRules
from companion.rules.text import as_json
from companion.store import cups, people
from companion.store.cups import CupGame, Entrant, StoredCup
from companion.store.people import Person


class CupUnderWay(Exception):
    pass


class NothingToPlay(Exception):
    pass


class CupMatch(NamedTuple):
    people: people.Pair
    game: CupGame | None  # seated as `people` are


class Cup(NamedTuple):
    id: int
    cards: int
    is_open: bool
    is_stopped: bool
    last_played: float
    table: list[tuple[Entrant, rules.Row]]
    played: list[CupMatch]
    to_play: list[CupMatch]  # the next first

    @property
    def is_under_way(self) -> bool:
        return self.is_open and bool(self.to_play)

    @property
    def champions(self) -> list[Person]:
        is_decided = self.played and not self.to_play and not self.is_stopped
        return [entrant.person for entrant, row in self.table if is_decided and row.rank == 1]

    def names(self, players: Collection[int]) -> list[str]:
        """Of those whom the rules know by these numbers, in the table's order."""
        return [entrant.person.name for entrant, row in self.table if row.player in players]


class Cups:
    def __init__(self, games: Games) -> None:
        self._games, self._database, self._setup = games, games.database, D20Setup(games)

    def current(self) -> Cup | None:
        """One with a champion stays until the next begins, unless another is under way."""
        with self._database.reading() as db:
            found = [_read(db, each) for each in cups.open_ones(db)]
        under_way = next((cup for cup in found if cup.is_under_way), None)
        return under_way or max(found, key=lambda cup: cup.last_played, default=None)

    def get(self, cup_id: int) -> Cup | None:
        with self._database.reading() as db:
            found = cups.find(db, cup_id)
            return _read(db, found) if found else None

    def of_game(self, game: Game) -> Cup | None:
        """None where the cup was closed with no champion."""
        cup = self.get(game.cup) if game.cup else None
        return cup if cup and (cup.is_open or cup.champions) else None

    def won_by(self, person: Person) -> int:
        with self._database.reading() as db:
            entered = (_read(db, each) for each in cups.entered_by(db, person.id))
            return sum(any(each.id == person.id for each in cup.champions) for cup in entered)

    def begin(self, person_ids: Sequence[int], *, is_quick: bool) -> None:
        """Its games keep the rules of this moment. Raises CupUnderWay or UnknownPerson."""
        with self._database.writing() as db:
            if (cup := self.current()) and cup.is_under_way:
                raise CupUnderWay
            if not all(people.find(db, each) for each in person_ids):
                raise UnknownPerson
            cards, house = self.terms(is_quick=is_quick)
            cups.add(db, person_ids, cards, as_json(house))
        self._games.refresh()

    def terms(self, *, is_quick: bool) -> tuple[int, HouseRules]:
        choices = self._setup.choices().quick if is_quick else self._setup.choices()
        return choices.cards, choices.rules

    def play_next(self, cup_id: int) -> Game:
        """Every device at one of the cup's games comes along. Raises NothingToPlay."""
        with self._database.reading() as db:
            found = cups.find(db, cup_id)
            if not (found and (cup := _read(db, found)).is_under_way):
                raise NothingToPlay
            pair, begun = cup.to_play[0]
            # A game that has been reopened by an Undo keeps its players until it is finished.
            staying = {m.game.id for m in cup.to_play if m.game and m.game.has_begun}
            staying |= {begun.id} if begun else set()
            earlier = self._whole([g.id for g in cups.games_of(db, cup_id) if g.id not in staying])
            if begun:
                return self._games.lead_to(begun.id, earlier)
            house = msgspec.json.decode(found.rules, type=HouseRules)
            choices = self._setup.choices_at(cup.cards, house)
            plan = self._setup.seat(self._setup.options(pair, choices))
            return self._games.begin(plan._replace(cup=cup_id), earlier)

    def set_left(self, cup_id: int, person_id: int, has_left: bool) -> None:
        with self._database.writing() as db:
            if (found := cups.find(db, cup_id)) and found.is_open:
                cups.set_left(db, cup_id, person_id, has_left)
        self._games.refresh()

    def close(self, cup_id: int) -> bool:
        """Stop a cup. False if the next one has closed it already, which leaves its champion."""
        with self._database.writing() as db:
            if not ((found := cups.find(db, cup_id)) and found.is_open):
                return bool(found and found.is_stopped)
            cups.stop(db, cup_id)
        self._games.refresh()
        return True

    def _whole(self, game_ids: Sequence[str]) -> list[Game]:
        found = []
        for game_id in game_ids:
            with suppress(DamagedGame):
                found.append(self._games.get(game_id))
        return found


def _read(db: Connection, found: StoredCup) -> Cup:
    entrants = cups.entrants(db, found)
    persons = {each.person.id: each.person for each in entrants}
    numbers = {person_id: number for number, person_id in enumerate(persons)}
    matches: dict[rules.Pairing, CupMatch] = {}
    results: dict[rules.Pairing, tuple[int, int]] = {}
    games = cups.games_of(db, found.id)
    for game in games:
        near, far = game.person_ids
        if not persons.keys() >= {near, far}:
            continue
        pairing = min(numbers[near], numbers[far]), max(numbers[near], numbers[far])
        if pairing not in results:  # merging two people can leave a pair with two games
            matches[pairing] = CupMatch((persons[near], persons[far]), game)
            if game.over:
                is_in_order = numbers[near] < numbers[far]
                results[pairing] = game.scores if is_in_order else game.scores[::-1]
    gone = {number: each.went for number, each in enumerate(entrants) if each.went is not None}
    to_play = [
        matches.get(
            (one, another), CupMatch((entrants[one].person, entrants[another].person), None)
        )
        for one, another in rules.to_play(len(entrants), results, gone)
    ]
    return Cup(
        id=found.id,
        cards=found.cards,
        is_open=bool(found.is_open),
        is_stopped=bool(found.is_stopped),
        last_played=max((game.last_played for game in games), default=found.began),
        table=[
            (entrants[row.player], row) for row in rules.standings(len(entrants), results, gone)
        ],
        played=[matches[pairing] for pairing in results],
        # A game that is on the table is finished before another begins.
        to_play=sorted(to_play, key=lambda match: not (match.game and match.game.has_begun)),
    )
