"""Which of a backup's games are here already, are further along, or are missing.

Games that have ever had an id in common are kin. Among kin only the logs count, because a game
that went on in two ways has other ids on each side.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from companion import limits
from companion.rules.core import Standing
from companion.store import games
from companion.store.adding import rows
from companion.store.adding.rows import Time, Token

_GAMES = """
    SELECT number, id, series, rematch_id, family, player0, player1, version, last_played, cup,
        timed_turns, timed_seconds, CAST(settings AS BLOB) AS settings,
        CAST(gift AS TEXT) AS gift, CAST(timer AS TEXT) AS timer
    FROM games ORDER BY number
"""
_OPENING = 2  # a line is a family, settings and then the log
_IDS = """
    SELECT number AS owner, id AS mark FROM games
    UNION ALL SELECT game, id FROM closed_links UNION ALL SELECT game, mark FROM game_marks
"""


class GameRow(Struct, frozen=True):
    number: int
    id: Token
    series: Token
    rematch_id: str | None
    family: str
    player0: int
    player1: int
    version: Annotated[int, Meta(ge=0, le=limits.MOVES_PER_GAME + 1)]
    last_played: Time
    cup: int | None
    timed_turns: Annotated[int, Meta(ge=-limits.MOVES_PER_GAME, le=limits.MOVES_PER_GAME)]
    timed_seconds: Time
    settings: bytes
    gift: str | None
    timer: str | None

    @property
    def seats(self) -> tuple[int, int]:
        return self.player0, self.player1


class Summary(NamedTuple):
    title: str
    standing: Standing


# Plays a game's log from the start. None for a game that is damaged.
Replay = Callable[[sqlite3.Connection, str], Summary | None]


class Match(NamedTuple):
    their: GameRow
    our: GameRow


@dataclass
class Matches:
    """Each list is in the backup's order."""

    every: list[GameRow]
    ids: dict[int, set[str]]  # all that each has had
    known: list[Match] = field(default_factory=list)  # ours is the same, or further along
    further: list[Match] = field(default_factory=list)  # theirs takes the place of ours
    missing: list[GameRow] = field(default_factory=list)
    forks: set[int] = field(default_factory=set)  # the missing ones that have kin here
    summaries: dict[int, Summary] = field(default_factory=dict)  # of the further and the missing
    damaged: int = 0

    @property
    def shared(self) -> list[Match]:
        return self.known + self.further


def match(db: sqlite3.Connection, backup: sqlite3.Connection, replay: Replay) -> Matches:
    """Writes nothing."""
    our_ids, their_ids = rows.marks_by_owner(db, _IDS), rows.marks_by_owner(backup, _IDS)
    found = Matches(rows.well_formed(backup, _GAMES, GameRow), their_ids)
    found.damaged = backup.execute("SELECT count(*) FROM games").fetchone()[0] - len(found.every)
    by_id: defaultdict[str, set[GameRow]] = defaultdict(set)
    for our in rows.well_formed(db, _GAMES, GameRow):
        for game_id in our_ids[our.number]:
            by_id[game_id].add(our)

    carried_on: set[int] = set()
    for their in found.every:
        kin = _nearest_first({it for each in their_ids[their.number] for it in by_id[each]}, their)
        line = _line(backup, their) if kin else []
        lines = {our: _line(db, our) for our in kin}
        same = next((our for our in kin if _begins(lines[our], line)), None)
        if same and len(line) == _OPENING + their.version:
            found.known.append(Match(their, same))
            continue
        if same or their.player0 == their.player1 or not (summary := replay(backup, their.id)):
            found.damaged += 1
            continue
        found.summaries[their.number] = summary
        free = [our for our in kin if our.number not in carried_on]
        earlier = [our for our in free if _begins(line, lines[our])] or [
            our for our in free if our.version <= their.version and not replay(db, our.id)
        ]
        if earlier:
            carried_on.add(earlier[0].number)
            found.further.append(Match(their, earlier[0]))
        else:
            found.missing.append(their)
            found.forks.update([their.number] if kin else [])
    return found


def _nearest_first(kin: set[GameRow], their: GameRow) -> list[GameRow]:
    return sorted(kin, key=lambda our: (our.id != their.id, our.number))


def _line(db: sqlite3.Connection, game: GameRow) -> list[bytes]:
    return [game.family.encode(), game.settings, *games.log_of(db, game.id)]


def _begins(line: list[bytes], start: list[bytes]) -> bool:
    return line[: len(start)] == start
