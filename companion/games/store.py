"""The SQL of games: their rows, logs, links to rematches and results, and lists of them."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from companion.db import deleted
from companion.db.things import PortableGame
from companion.games.titles import title_of
from companion.language import Words
from companion.people import store as people_store
from companion.rules.core import SEATS, Colour, Face, Standing, Variant, other

PAUSE_SECONDS = 120  # a longer wait for a move is a break, and not part of the game's pace


_WITH_NAMES = """
    first.name AS name0, second.name AS name1 FROM games
    JOIN players AS first ON first.id = player0 JOIN players AS second ON second.id = player1
"""
_LISTING = f"""
    SELECT games.id, kind, edition, size0, size1,
    score0, score1, turns, over, winner, games.last_played,
    over AND winner IS NULL AND NOT EXISTS (SELECT 1 FROM results WHERE game = number) AS decided,
    first.colour AS colour0, first.emblem AS emblem0,
    second.colour AS colour1, second.emblem AS emblem1, {_WITH_NAMES}
"""

_TIES = """
    SELECT number, player0, player1, EXISTS (
        SELECT 1 FROM games AS later
        WHERE later.decides = coalesce(games.decides, games.id) AND later.over
            AND (later.number > games.number OR games.decides IS NULL)
    ) FROM games WHERE family = 'official' AND over AND winner IS NULL
"""


class StoredGame(NamedTuple):
    """A game's row, with its JSON not yet parsed."""

    series: str
    rematch_id: str | None
    ruleset_name: str
    settings: bytes
    people: people_store.Pair
    version: int
    cup: int | None
    extra_help: bytes | None
    timer: bytes | None


class PersonLook(NamedTuple):
    """A person's colour and face."""

    colour: Colour
    emblem: Face


class Listing(NamedTuple):
    """A game as lists show it."""

    id: str
    variant: Variant
    names: tuple[str, str]
    scores: tuple[int, int]
    turns: int
    over: bool
    winner: int | None
    last_played: float
    looks: tuple[PersonLook, PersonLook]
    is_decided_later: bool = False  # a tie, which counts with the game that decided it

    @property
    def title(self) -> Words:
        return title_of(self.variant)


class Timing(NamedTuple):
    """The turns of one game that were played without a pause, and the time that they took."""

    turns: int
    seconds: float


def add(
    db: sqlite3.Connection,
    game_id: str,
    *,
    series: str,
    ruleset_name: str,
    variant: Variant,
    settings: str,
    person_ids: Sequence[int],
    now: float,
    cup: int | None,
    follows: str | None,
) -> None:
    """Save a new game with an empty log. `follows` is the game of which it is a rematch."""
    number = next_number(db, now)
    tie = follows if variant.kind == "decider" else None
    db.execute("UPDATE players SET last_played = ? WHERE id IN (?, ?)", (now, *person_ids))
    db.execute(
        "INSERT INTO games"
        " (id, series, family, kind, edition, size0, size1, settings, player0, player1,"
        " last_played, cup, number, decides)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?,"
        " (SELECT coalesce(decides, id) FROM games WHERE id = ?))",
        (game_id, series, ruleset_name, *variant, settings, *person_ids, now, cup, number, tie),
    )


def next_number(db: sqlite3.Connection, now: float) -> int:
    """Number a new game by the millisecond, so that games from another device fall into place."""
    return _next(db, "games", now)


def find(db: sqlite3.Connection, game_id: str) -> StoredGame | None:
    """Return a game's row, or None."""
    # JSON is read as bytes, so that damage shows up when it is parsed and not as a SQL error.
    row = db.execute(
        "SELECT series, rematch_id, family, version, CAST(settings AS BLOB) AS settings,"
        " cup, CAST(gift AS BLOB) AS gift, CAST(timer AS BLOB) AS timer,"
        " player0, player1 FROM games WHERE id = ?",
        (game_id,),
    ).fetchone()
    if row is None:
        return None
    return StoredGame(
        series=row["series"],
        rematch_id=row["rematch_id"],
        ruleset_name=row["family"],
        settings=row["settings"],
        people=people_store.of_game(db, (row["player0"], row["player1"])),
        version=row["version"],
        cup=row["cup"],
        extra_help=row["gift"],
        timer=row["timer"],
    )


def log_of(db: sqlite3.Connection, game_id: str) -> list[bytes]:
    """List a game's stored moves, in order."""
    rows = db.execute(
        "SELECT CAST(move AS BLOB) FROM moves"
        " WHERE game = (SELECT number FROM games WHERE id = ?) ORDER BY version",
        (game_id,),
    )
    return [move for (move,) in rows]


def set_opening(db: sqlite3.Connection, game_id: str, opening: str) -> None:
    """Save the entry that comes before a game's first version."""
    db.execute(
        "INSERT INTO moves (game, version, move) SELECT number, 0, ? FROM games WHERE id = ?",
        (opening, game_id),
    )


def append(
    db: sqlite3.Connection, game_id: str, moves: Sequence[str], standing: Standing, now: float
) -> None:
    """Add moves to a log, and bring its summary and the scoreboard into line."""
    number, version, was_over, turns, waited, first_tie, ruleset_name, *player_ids = db.execute(
        "SELECT number, version, over, turns, ? - last_played, coalesce(decides, id), family,"
        " player0, player1 FROM games WHERE id = ?",
        (now, game_id),
    ).fetchone()
    db.executemany(
        "INSERT INTO moves (game, version, move) VALUES (?, ?, ?)",
        [(number, at, move) for at, move in enumerate(moves, version + 1)],
    )
    summary = (standing.over, standing.winner, standing.turns, *standing.scores)
    # The wait for the first move is spent shuffling, and an import brings all its moves at once.
    is_timed = version > 0 and 0 <= waited <= PAUSE_SECONDS and not _has_robot(db, player_ids)
    timing = Timing(standing.turns - turns, waited) if is_timed else Timing(0, 0)
    db.execute(
        "UPDATE games SET version = ?, last_played = ?,"
        " timed_turns = timed_turns + ?, timed_seconds = timed_seconds + ?,"
        " over = ?, winner = ?, turns = ?, score0 = ?, score1 = ? WHERE number = ?",
        (version + len(moves), now, *timing, *summary, number),
    )
    if was_over:
        db.execute("DELETE FROM results WHERE game = ?", (number,))
    if standing.over:
        add_results(db, number, player_ids, standing, _next(db, "results", now))
    if ruleset_name == "official" and (was_over or standing.over):
        _recount_run(db, first_tie)


def link_rematch(db: sqlite3.Connection, game_id: str, rematch_id: str | None) -> None:
    """Have a game's winner screen lead to another game, or to none."""
    db.execute("UPDATE games SET rematch_id = ? WHERE id = ?", (rematch_id, game_id))


def link_unless_a_ring(db: sqlite3.Connection, game_id: str, rematch_id: str) -> None:
    """Link a rematch, unless that makes a ring, which a rematch would go round for ever."""
    if (onward := _onward_from(db, rematch_id)) and game_id not in onward:
        link_rematch(db, game_id, rematch_id)


def follows(db: sqlite3.Connection, game_id: str, first_id: str) -> bool:
    """Say whether the first game's winner screen leads to this game, or once led through it."""
    onward = _onward_from(db, first_id)
    if game_id in onward:
        return True
    own = _onward_from(db, game_id)
    return bool(own.keys() & onward.keys()) and own[game_id] > onward[first_id]


def set_extra_help(db: sqlite3.Connection, game_id: str, extra_help: str | None) -> None:
    """Save the help that a kind rematch gave in a game, as JSON."""
    db.execute("UPDATE games SET gift = ? WHERE id = ?", (extra_help, game_id))


def set_settings(db: sqlite3.Connection, game_id: str, variant: Variant, settings: str) -> None:
    """Save new settings, as JSON, for a game that has no moves."""
    db.execute(
        "UPDATE games SET kind = ?, edition = ?, size0 = ?, size1 = ?, settings = ? WHERE id = ?",
        (*variant, settings, game_id),
    )


def set_timer(db: sqlite3.Connection, game_id: str, timer: str | None) -> None:
    """Save a game's timer as JSON, or clear it."""
    db.execute("UPDATE games SET timer = ? WHERE id = ?", (timer, game_id))


def delete(db: sqlite3.Connection, game_id: str) -> None:
    """Move a game to Recently deleted."""
    deleted.keep(db, PortableGame, game_id)
    take_away(db, game_id)
    recount_ties(db)


def take_away(db: sqlite3.Connection, game_id: str) -> None:
    """Remove a game, and keep no copy. Those before it then lead on to the one after."""
    db.execute(
        "UPDATE games SET rematch_id = (SELECT rematch_id FROM games WHERE id = :id)"
        " WHERE rematch_id = :id",
        {"id": game_id},
    )
    db.execute("DELETE FROM games WHERE id = ?", (game_id,))


def recent(db: sqlite3.Connection, *, over: bool, most: int, skip: int) -> list[Listing]:
    """List a page of games, the latest first. Those without a move come after all the others."""
    rows = db.execute(
        f"{_LISTING} WHERE over = ?"
        " ORDER BY version > 0 DESC, games.last_played DESC LIMIT ? OFFSET ?",
        (over, most, skip),
    )
    return [_listing(row) for row in rows]


def under_way(db: sqlite3.Connection, *, most: int) -> list[Listing]:
    """List the unfinished games in which someone has moved, the latest first."""
    rows = db.execute(
        f"{_LISTING} WHERE over = 0 AND (version > 0) = 1 ORDER BY games.last_played DESC LIMIT ?",
        (most,),
    )
    return [_listing(row) for row in rows]


def listing(db: sqlite3.Connection, game_id: str) -> Listing | None:
    """Return one game as lists show it, or None."""
    row = db.execute(f"{_LISTING} WHERE games.id = ?", (game_id,)).fetchone()
    return _listing(row) if row else None


def _listing(row: sqlite3.Row) -> Listing:
    return Listing(
        id=row["id"],
        variant=Variant(*(row[name] for name in Variant._fields)),
        names=(row["name0"], row["name1"]),
        scores=(row["score0"], row["score1"]),
        turns=row["turns"],
        over=bool(row["over"]),
        winner=row["winner"],
        last_played=row["last_played"],
        looks=(
            PersonLook(row["colour0"], row["emblem0"]),
            PersonLook(row["colour1"], row["emblem1"]),
        ),
        is_decided_later=bool(row["decided"]),
    )


def _has_robot(db: sqlite3.Connection, person_ids: Sequence[int]) -> bool:
    """Such a game says nothing of the family's pace, or of who wins among them."""
    return any(each.is_robot for each in people_store.of_game(db, person_ids))


def _next(db: sqlite3.Connection, table: str, now: float) -> int:
    """After every row so far, even if the clock has stepped back."""
    (last,) = db.execute(f"SELECT coalesce(max(rowid), 0) FROM {table}").fetchone()
    return int(max(now * 1000, last + 1))


def _onward_from(db: sqlite3.Connection, game_id: str) -> dict[str, int]:
    """The numbers of a game and of all that its rematches lead to, by id."""
    rows = db.execute(
        "WITH RECURSIVE line (id) AS"
        " (SELECT ? UNION SELECT rematch_id FROM games JOIN line USING (id))"
        " SELECT id, number FROM line JOIN games USING (id)",
        (game_id,),
    )
    return dict(map(tuple, rows))


# Results: a row for each player of each finished game, in the order of the games' endings.
# A game against a robot has them too, so a query of the standings leaves those out.
#
# A tie counts as a draw only until a game that decides it is over, since the two are one game.
# A deciding game may be a tie too. Each of such a run names its first tie, in `decides`.


def add_results(
    db: sqlite3.Connection, game: int, players: Sequence[int], standing: Standing, ended: int
) -> None:
    """Save a game's two results. One that ended before keeps its time, and its place in streaks."""
    db.execute(
        "UPDATE games SET ended = ? WHERE number = ? AND typeof(ended) != 'integer'", (ended, game)
    )
    (ended,) = db.execute("SELECT ended FROM games WHERE number = ?", (game,)).fetchone()
    for seat in SEATS:
        while db.execute("SELECT 1 FROM results WHERE id = ?", (ended,)).fetchone():
            ended += 1
        outcome = {None: "draw", seat: "win"}.get(standing.winner, "loss")
        db.execute(
            "INSERT INTO results (id, game, player, opponent, outcome, killshots)"
            " VALUES (?, ?, ?, ?, ?, ?)",
            (ended, game, players[seat], players[other(seat)], outcome, standing.killshots[seat]),
        )


def recount_ties(db: sqlite3.Connection) -> None:
    """Bring the results of every tie into line with the games that decide them."""
    _recount(db, db.execute(_TIES).fetchall())


def head_to_head(db: sqlite3.Connection, one: int, another: int) -> tuple[int, int]:
    """Return how often each of two people has beaten the other. A robot keeps no score."""
    if _has_robot(db, (one, another)):
        return 0, 0
    row = db.execute(
        "SELECT wins, losses FROM tallies WHERE player = ? AND opponent = ?", (one, another)
    ).fetchone()
    return (row["wins"], row["losses"]) if row else (0, 0)


def _recount_run(db: sqlite3.Connection, first_tie: str) -> None:
    """Bring the results of one run of ties into line with the games that decide them."""
    query = f"{_TIES} AND (id = :first OR decides = :first)"
    _recount(db, db.execute(query, {"first": first_tie}).fetchall())


def _recount(db: sqlite3.Connection, ties: list[sqlite3.Row]) -> None:
    for number, *players, is_decided in ties:
        if is_decided:
            db.execute("DELETE FROM results WHERE game = ?", (number,))
        elif not db.execute("SELECT 1 FROM results WHERE game = ?", (number,)).fetchone():
            add_results(db, number, players, Standing(True, None, 0, (0, 0)), number)
