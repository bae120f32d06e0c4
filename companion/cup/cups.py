"""The family cup. All but who entered is read from its games, so an Undo needs no care."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import combinations
from sqlite3 import Connection
from typing import NamedTuple

import msgspec

from companion.cup import store
from companion.cup.store import CupGame, Entrant, StoredCup
from companion.d20 import setup as d20_setup
from companion.games.play import Games
from companion.games.replay import DamagedGame, Game
from companion.language import _
from companion.people import store as people_store
from companion.people.store import Person, UnknownPerson
from companion.rules.d20 import cup as rules
from companion.rules.d20.house_rules import HouseRules
from companion.rules.text import as_json
from companion.web.words import listed


class CupUnderWay(Exception):
    """A cup cannot begin, because another still has games to play."""


class NothingToPlay(Exception):
    """The cup is over, stopped or unknown."""


class CupMatch(NamedTuple):
    """Two people who meet in a cup, and their game if it has been made."""

    people: people_store.Pair
    game: CupGame | None  # seated as `people` are


class Cup(NamedTuple):
    """A cup as it stands."""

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
        """Name those whom the rules know by these numbers, in the table's order."""
        return [entrant.person.name for entrant, row in self.table if row.player in players]


def current(db: Connection) -> Cup | None:
    """Return the cup that is under way, or else the last, whose champion stays until the next."""
    found = [_read(db, each) for each in store.open_ones(db)]
    under_way = next((cup for cup in found if cup.is_under_way), None)
    return under_way or max(found, key=lambda cup: cup.last_played, default=None)


def find(db: Connection, cup_id: int) -> Cup | None:
    """Return a cup as it stands."""
    found = store.find(db, cup_id)
    return _read(db, found) if found else None


def of_game(db: Connection, game: Game) -> Cup | None:
    """Return the cup that a game was played for, unless it was closed with no champion."""
    cup = find(db, game.cup) if game.cup else None
    return cup if cup and (cup.is_open or cup.champions) else None


def won_by(db: Connection, person: Person) -> int:
    """Count the cups that a person has won or shared."""
    entered = (_read(db, each) for each in store.entered_by(db, person.id))
    return sum(any(each.id == person.id for each in cup.champions) for cup in entered)


def terms(db: Connection, *, is_quick: bool) -> tuple[int, HouseRules]:
    """Return the cards and the rules that a new cup's games would have."""
    choices = d20_setup.choices(db).quick if is_quick else d20_setup.choices(db)
    return choices.cards, choices.rules


def length(db: Connection, entrants: Sequence[Person], *, is_quick: bool) -> tuple[int, float]:
    """Return the cards of a new cup's games, and their mean minutes among these people."""
    cards, house = terms(db, is_quick=is_quick)
    played_by = [d20_setup.rules_for(pair, house) for pair in combinations(entrants, 2)] or [house]
    pace = d20_setup.pace_of_family(db)
    return cards, sum(pace.minutes_with(cards, each) for each in played_by) / len(played_by)


def begin(db: Connection, person_ids: Sequence[int], *, is_quick: bool) -> None:
    """Begin a cup, whose games keep today's rules. Raises CupUnderWay or UnknownPerson."""
    cup = current(db)
    if cup and cup.is_under_way:
        raise CupUnderWay
    if not all(people_store.find(db, each) for each in person_ids):
        raise UnknownPerson
    cards, house = terms(db, is_quick=is_quick)
    store.add(db, person_ids, cards, as_json(house))


def play_next(games: Games, cup_id: int) -> Game:
    """Take every device at one of the cup's games to the next one. Raises NothingToPlay."""
    with games.database.lock:
        with games.database.reading() as db:
            found = store.find(db, cup_id)
            cup = _read(db, found) if found else None
            if not (found and cup and cup.is_under_way):
                raise NothingToPlay
            its_games = store.games_of(db, cup_id)
        pair, begun = cup.to_play[0]
        # A game that has been reopened by an Undo keeps its players until it is finished.
        staying = {m.game.id for m in cup.to_play if m.game and m.game.has_begun}
        staying |= {begun.id} if begun else set()
        earlier = []
        for played in its_games:
            if played.id not in staying:
                with suppress(DamagedGame):
                    earlier.append(games.get(played.id))
        house = msgspec.json.decode(found.rules, type=HouseRules)
        if begun:
            d20_setup.follow_help(games, games.get(begun.id), house)
            return games.lead_to(begun.id, earlier)
        with games.database.reading() as db:
            chosen = d20_setup.choices_at(db, cup.cards, house)
        options = d20_setup.options(games, pair, chosen)
        return games.begin(options.plan._replace(cup=cup_id), earlier)


def set_left(db: Connection, cup_id: int, person_id: int, has_left: bool) -> None:
    """Take a person out of an open cup, or let them back in."""
    found = store.find(db, cup_id)
    if found and found.is_open:
        store.set_left(db, cup_id, person_id, has_left)


def stop(db: Connection, cup_id: int) -> bool:
    """Stop a cup. Return False if the next one has closed it already, which leaves its champion."""
    found = store.find(db, cup_id)
    if found and found.is_open:
        store.stop(db, cup_id)
    return bool(found and (found.is_open or found.is_stopped))


def champion_sentence(cup: Cup) -> str:
    """Say who has won a cup. It must have a champion."""
    names = [person.name for person in cup.champions]
    if names[1:]:
        return _("{names} share the cup!", names=listed(names))
    return _("{name} is the cup champion!", name=names[0])


def _read(db: Connection, found: StoredCup) -> Cup:
    """Work out a cup's table, and what is left to play, from its games."""
    entrants = store.entrants(db, found)
    persons = {each.person.id: each.person for each in entrants}
    numbers = {person_id: number for number, person_id in enumerate(persons)}
    matches: dict[rules.Pairing, CupMatch] = {}
    results: dict[rules.Pairing, tuple[int, int]] = {}
    games = store.games_of(db, found.id)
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
