"""Copying a backup's games, with their results and all that ties one game to another."""

import secrets
import sqlite3
from collections.abc import Mapping

from companion.store import games, links, ties
from companion.store.adding import order, rows
from companion.store.adding.matching import GameRow, Matches


class GameCopier:
    def __init__(self, db: sqlite3.Connection, backup: sqlite3.Connection, found: Matches) -> None:
        self._db, self._backup, self._found = db, backup, found
        self._numbers = {their.number: our.number for their, our in found.shared}  # theirs to ours
        self._their_closed = rows.marks_by_owner(
            backup, "SELECT game AS owner, id AS mark FROM closed_links"
        )
        self._closed_there = {each for ids in self._their_closed.values() for each in ids}

    def copy(
        self, person_ids: Mapping[int, int], cup_ids: Mapping[int, int], deck_ids: Mapping[int, int]
    ) -> int:
        """Gives the number of links that were open here, and that the backup had closed."""
        self._db.execute("PRAGMA defer_foreign_keys = ON")  # while ids and numbers change
        self._add_missing(person_ids, cup_ids)
        for their, our in self._found.further:
            self._db.execute("UPDATE games SET rematch_id = NULL WHERE number = ?", (our.number,))
            self._fill(their, gift=our.gift and their.gift)  # ending a gift is for good
        closed = self._close_links()
        self._link_rematches()
        self._note_saved_cards(deck_ids)
        if self._found.summaries:
            self._put_in_order()
        return closed

    def _add_missing(self, person_ids: Mapping[int, int], cup_ids: Mapping[int, int]) -> None:
        missing = {their.number for their in self._found.missing}
        series = _Series(self._db)
        for their in self._found.every:
            if their.number in missing:
                seats = person_ids[their.player0], person_ids[their.player1]
                game_id, name = self._free_id(their.id), series.name_for(their)
                cup = cup_ids.get(their.cup) if their.cup and their.family == "d20" else None
                cursor = self._db.execute(
                    "INSERT INTO games"
                    " (id, series, player0, player1, cup, family, title, settings, last_played)"
                    " VALUES (?, ?, ?, ?, ?, '', '', '', 0)",
                    (game_id, name, *seats, cup),
                )
                self._numbers[their.number] = number = cursor.lastrowid or 0
                series.extend(name, number)
                self._fill(their, gift=their.gift)
                self._note_other_ids(their, game_id)
            series.passed(their, self._numbers.get(their.number))

    def _note_other_ids(self, their: GameRow, game_id: str) -> None:
        """They are marks, since a closed link can lead to only one of two kin."""
        if links.is_dead(self._db, their.id):
            self._their_closed[their.number].add(their.id)
        self._db.executemany(
            "INSERT INTO game_marks VALUES (?, ?)",
            [(self._numbers[their.number], i) for i in self._found.ids[their.number] - {game_id}],
        )

    def _fill(self, their: GameRow, gift: str | None) -> None:
        """Give our game their log. Its summary is what the log says, not what the backup does."""
        db, number = self._db, self._numbers[their.number]
        title, standing = self._found.summaries[their.number]
        db.execute("DELETE FROM moves WHERE game = ?", (number,))
        db.executemany(
            "INSERT INTO moves (game, version, move) VALUES (?, ?, CAST(? AS TEXT))",
            [(number, *each) for each in enumerate(games.log_of(self._backup, their.id), 1)],
        )
        db.execute(
            "UPDATE games SET family = ?, title = ?, settings = CAST(? AS TEXT), version = ?,"
            " last_played = ?, timed_turns = ?, timed_seconds = ?, gift = ?, timer = ?,"
            " over = ?, winner = ?, turns = ?, score0 = ?, score1 = ?, studied = 0"
            " WHERE number = ?",
            (
                *(their.family, title, their.settings, their.version),
                *(their.last_played, their.timed_turns, their.timed_seconds, gift, their.timer),
                *(standing.over, standing.winner, standing.turns, *standing.scores, number),
            ),
        )
        db.execute("DELETE FROM results WHERE game = ?", (number,))
        if standing.over:
            seats = db.execute("SELECT player0, player1 FROM games WHERE number = ?", (number,))
            games.add_results(db, number, list(seats.fetchone()), standing)

    def _free_id(self, wanted: str) -> str:
        is_free = wanted not in self._closed_there and not links.is_used(self._db, wanted)
        return wanted if is_free else links.new_id()

    def _close_links(self) -> int:
        """A link that either side has closed is closed."""
        db = self._db
        their_id = {our.id: their.id for their, our in self._found.shared}
        still_open = [i for (i,) in db.execute("SELECT id FROM games") if i in self._closed_there]
        for game_id in still_open:
            links.close(db, game_id, self._free_id(their_id.get(game_id, game_id)))
        db.executemany(
            "INSERT OR IGNORE INTO closed_links (id, game) VALUES (?, ?)",
            [(i, our) for their, our in self._numbers.items() for i in self._their_closed[their]],
        )
        return len(still_open)

    def _link_rematches(self) -> None:
        """A link that is here stays. So does the lack of one, unless either end has just come."""
        found = self._found
        our_ids = dict(map(tuple, self._db.execute("SELECT number, id FROM games")))
        leads_to = dict(map(tuple, self._db.execute("SELECT id, rematch_id FROM games")))
        theirs = {their.id: their for their in found.every if their.number in self._numbers}
        outgrown = {their.number for their, our in found.known if our.version > their.version}
        for their in theirs.values():
            rematch = theirs.get(their.rematch_id or "")
            if not rematch or their.number in outgrown:
                continue
            start, end = (our_ids[self._numbers[each.number]] for each in (their, rematch))
            has_come = their.number in found.summaries or rematch.number in found.summaries
            if has_come and not leads_to[start] and not _reaches(leads_to, end, start):
                leads_to[start] = end
                games.link_rematch(self._db, start, end)

    def _note_saved_cards(self, deck_ids: Mapping[int, int]) -> None:
        query = (
            "SELECT game, seat, version, deck FROM saved_cards"
            " WHERE seat IN (0, 1) AND typeof(version) = 'integer'"
        )
        self._db.executemany(
            "INSERT INTO saved_cards VALUES (?, ?, ?, ?) ON CONFLICT (game, seat) DO UPDATE"
            " SET version = excluded.version, deck = excluded.deck"
            " WHERE excluded.version > version",
            [
                (self._numbers[game], seat, version, deck_ids[deck])
                for game, seat, version, deck in self._backup.execute(query)
                if game in self._numbers and deck in deck_ids
            ],
        )

    def _put_in_order(self) -> None:
        db = self._db
        moved = order.interleave_games(db, [self._numbers[g.number] for g in self._found.missing])
        numbers = {their: moved.get(our, our) for their, our in self._numbers.items()}
        theirs = (pair for pair in ties.deciders(self._backup) if numbers.keys() >= set(pair))
        ties.note_deciders(db, {(numbers[tie], numbers[decider]) for tie, decider in theirs})
        ties.recount_all(db)
        finished = self._backup.execute("SELECT game FROM results ORDER BY id")
        in_their_order = dict.fromkeys([*(game for (game,) in finished), *self._found.summaries])
        order.interleave_results(
            db, [numbers[game] for game in in_their_order if game in self._found.summaries]
        )


class _Series:
    """An official series is one line of games, in which a tie is decided by the next.

    So where both sides have carried one on, the backup's branch becomes a series of its own.
    """

    def __init__(self, db: sqlite3.Connection) -> None:
        query = "SELECT series, max(number) FROM games GROUP BY series"
        self._ending_in: dict[int | None, str] = {last: name for name, last in db.execute(query)}
        self._last = {name: last for last, name in self._ending_in.items()}
        self._before: dict[str, int | None] = {}  # our number of the latest in each of theirs

    def name_for(self, their: GameRow) -> str:
        if their.family != "official":
            return their.series
        if name := self._ending_in.get(self._before.get(their.series)):
            return name
        return secrets.token_hex(4) if their.series in self._last else their.series

    def extend(self, name: str, number: int) -> None:
        self._ending_in.pop(self._last.get(name), None)
        self._ending_in[number], self._last[name] = name, number

    def passed(self, their: GameRow, our_number: int | None) -> None:
        self._before[their.series] = our_number


def _reaches(leads_to: Mapping[str, str | None], start: str | None, goal: str) -> bool:
    """A ring of links would send a rematch round for ever."""
    seen = set()
    while start and start != goal and start not in seen:
        seen.add(start)
        start = leads_to.get(start)
    return start is not None
