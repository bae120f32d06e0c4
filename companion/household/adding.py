"""Adding from a backup what is missing here. Nothing that is here is lost."""

from sqlite3 import Connection
from typing import NamedTuple

from companion.folded import DamagedGame, FoldedGames, Game, UnknownGame
from companion.games import Games
from companion.household import lineup
from companion.household.cups import Cups
from companion.household.own_cards import MOST_PICTURES
from companion.rules.d20 import D20
from companion.rules.d20.settings import MAX_DECK_SIZE
from companion.store import cups as stored_cups
from companion.store import people as stored_people
from companion.store.adding import cups, decks, matching, people, pictures
from companion.store.adding.games import GameCopier
from companion.store.adding.matching import Summary
from companion.store.database import Database


class Added(NamedTuple):
    games: int = 0
    people: int = 0
    decks: int = 0
    cups: int = 0
    pictures: int = 0
    games_updated: int = 0
    decks_updated: int = 0
    links_closed: int = 0
    forks: int = 0  # of the added games
    damaged_games: int = 0
    damaged_decks: int = 0
    pictures_without_room: int = 0

    @property
    def is_a_change(self) -> bool:
        return any(self._replace(damaged_games=0, damaged_decks=0, pictures_without_room=0))

    def told(self) -> str:
        new = _listed(
            (self.games, "game", "games"),
            (self.people, "person", "people"),
            (self.decks, "deck", "decks"),
            (self.cups, "cup", "cups"),
            (self.pictures, "picture", "pictures"),
        )
        updated = _listed(
            (self.games_updated, "game", "games"), (self.decks_updated, "deck", "decks")
        )
        forks = _listed((self.forks, "game", "games"))
        links = _listed((self.links_closed, "link", "links"))
        damaged = _listed(
            (self.damaged_games, "damaged game", "damaged games"),
            (self.damaged_decks, "damaged deck", "damaged decks"),
        )
        crowded = _listed((self.pictures_without_room, "photo", "photos"))
        sentences = (
            new and f"Added {new}.",
            updated and f"Brought {updated} up to date.",
            forks and f"{forks} had gone on in two ways, and both are kept.",
            links and f"Closed {links} that the backup had closed.",
            damaged and f"Left out {damaged}.",
            crowded and f"Left out {crowded}: at most {MOST_PICTURES} cards can have their own.",
        )
        if not self.is_a_change:
            opening = "Nothing was added." if any(self) else "Nothing was missing."
            return " ".join(filter(None, (opening, *sentences)))
        return " ".join(filter(None, sentences))


class Adding:
    """Replaying the backup's games is the slow part, so it is done before anything is locked."""

    def __init__(self, games: Games, backup: Connection) -> None:
        self._games, self._database, self._backup = games, games.database, backup
        self._summaries: dict[str, Summary | None] = {}
        wanted: list[str] = []
        with self._database.reading() as db:
            matching.match(db, backup, lambda _, game_id: wanted.append(game_id))
        for game_id in wanted:
            self._replay(backup, game_id)

    def add(self) -> Added:
        """In one transaction."""
        with self._database.reading():
            with self._database.writing() as db:
                added = self._add(db, self._backup)
            self._games.refresh()
        return added

    def _add(self, db: Connection, backup: Connection) -> Added:
        is_fresh = {each.id for each in stored_people.every(db)} <= _unused_stand_ins(db)
        games = matching.match(db, backup, self._replay)
        new_decks = decks.add(db, backup)
        new_people = people.add(db, backup, games, new_decks, left_out=_unused_stand_ins(backup))
        new_cups = cups.add(db, backup, games, new_people.ids)
        links_closed = GameCopier(db, backup, games).copy(
            new_people.ids, new_cups.ids, new_decks.ids
        )
        self._choose_open_cup(db, new_cups)
        if is_fresh and new_people.new:
            for person_id in _unused_stand_ins(db):
                stored_people.remove(db, person_id)
            people.take_lineup(db, backup, new_people)
        new_pictures = pictures.add(db, backup, self._database.folder, MOST_PICTURES)
        return Added(
            games=len(games.missing),
            people=new_people.new,
            decks=len(new_decks.new),
            cups=new_cups.new,
            pictures=new_pictures.new,
            games_updated=len(games.further),
            decks_updated=new_decks.updated,
            links_closed=links_closed,
            forks=len(games.forks),
            damaged_games=games.damaged,
            damaged_decks=new_decks.damaged,
            pictures_without_room=new_pictures.without_room,
        )

    def _choose_open_cup(self, db: Connection, added: cups.AddedCups) -> None:
        """Ours gives way if the backup ended it, or if it is won and theirs is still to play."""
        if not added.newly_open:
            return
        current = Cups(self._games).current
        ours = current()
        stored_cups.open_only(db, added.newly_open)
        if ours and ours.id not in added.closed_there:
            theirs = current()
            if ours.is_under_way or not (theirs and theirs.is_under_way):
                stored_cups.open_only(db, ours.id)

    def _replay(self, db: Connection, game_id: str) -> Summary | None:
        if db is not self._backup:
            return _summary(self._database, db, game_id)
        if game_id not in self._summaries:
            self._summaries[game_id] = _summary(self._database, db, game_id)
        return self._summaries[game_id]


def _summary(database: Database, db: Connection, game_id: str) -> Summary | None:
    try:
        game = FoldedGames(database).load(db, game_id)  # a cache of its own, as ids may collide
    except (DamagedGame, UnknownGame, IndexError, TypeError, RecursionError):
        return None  # the last three come of rows that the companion never writes
    if not _has_possible_gift(game):
        return None
    return Summary(game.history.settings.title, game.history.standing)


def _has_possible_gift(game: Game) -> bool:
    if not (gift := game.gift):
        return True
    if game.history.family is not D20:
        return False
    shields = game.history.settings.players[gift.seat].shields
    return bool(0 <= gift.shields <= shields and 0 <= gift.cards < MAX_DECK_SIZE)


def _unused_stand_ins(db: Connection) -> set[int]:
    """Red and Blue, where they have only filled the seats."""
    return {each for each, name in people.idle(db).items() if lineup.stand_in_named(db, name)}


def _listed(*counts: tuple[int, str, str]) -> str:
    parts = [f"{n:,} {one if n == 1 else many}" for n, one, many in counts if n]
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))
