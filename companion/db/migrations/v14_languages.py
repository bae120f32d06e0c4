"""Version 14: the household's language, and notes in place of all that English words showed."""

import re
import sqlite3

_TITLES = {  # each with its kind and edition
    "Classic": ("classic", None),
    "Quick": ("quick", None),
    "Quick score": ("quick_score", None),
    "Official 1999": ("official", "1999"),
    "Official 2-on-2": ("official", "2003-2on2"),
    "Official 2003-2on2": ("official", "2003-2on2"),
    "Official 2003": ("official", "2003"),
    "Official 2025": ("official", "2025"),
    "Sudden Death": ("decider", "2003"),
    "Tiebreaker": ("decider", "2025"),
}
_ANIMALS = {
    "fire": "Fox",
    "water": "Bear",
    "bolt": "Rabbit",
    "leaf": "Frog",
    "star": "Lion",
    "moon": "Owl",
    "dragon": "Dragon",
    "cat": "Cat",
}


def upgrade(db: sqlite3.Connection) -> None:
    _keep_english(db)
    db.execute("ALTER TABLE drafts ADD COLUMN stays INTEGER NOT NULL DEFAULT 0")
    _replace_titles(db)
    _note_default_names(db)


def _keep_english(db: sqlite3.Connection) -> None:
    """Only a new database, which has no version yet, takes its first browser's language."""
    (version_before,) = db.execute("PRAGMA user_version").fetchone()
    if version_before:
        db.execute("""INSERT OR IGNORE INTO preferences VALUES ('language', '"en"')""")


def _replace_titles(db: sqlite3.Connection) -> None:
    """It goes by the titles, since a game's settings may be damaged."""
    db.execute("DROP INDEX games_timed")
    db.execute("ALTER TABLE games RENAME COLUMN title TO kind")
    for column in ("edition TEXT", "size0 INTEGER", "size1 INTEGER"):
        db.execute(f"ALTER TABLE games ADD COLUMN {column}")
    games = db.execute("SELECT number, CAST(kind AS BLOB) FROM games").fetchall()
    db.executemany(
        "UPDATE games SET kind = ?, edition = ?, size0 = ?, size1 = ? WHERE number = ?",
        [(*_meaning(title.decode(errors="replace")), number) for number, title in games],
    )
    db.execute(  # three editions call theirs Sudden Death
        "UPDATE games SET edition = coalesce(json_extract(settings, '$.edition'), edition)"
        " WHERE kind = 'decider' AND typeof(settings) = 'text' AND json_valid(settings)"
    )
    db.execute(
        "CREATE INDEX games_timed ON games (family, last_played)"
        " WHERE over AND timed_turns > 0 AND kind != 'quick_score'"
    )


def _meaning(title: str) -> tuple[str, str | None, int | None, int | None]:
    if sizes := re.fullmatch(r"(\d\d?) v (\d\d?)", title):
        return "sized", None, int(sizes[1]), int(sizes[2])
    return *_TITLES.get(title, ("damaged", None)), None, None


def _note_default_names(db: sqlite3.Connection) -> None:
    db.execute("ALTER TABLE players ADD COLUMN default_name TEXT NOT NULL DEFAULT ''")
    query = "SELECT id, CAST(name AS TEXT), CAST(colour AS TEXT), CAST(emblem AS TEXT) FROM players"
    db.executemany(
        "UPDATE players SET default_name = ? WHERE id = ?",
        [(default_name(*map(str, person)), row) for row, *person in db.execute(query).fetchall()],
    )


def default_name(name: str, colour: str, face: str) -> str:
    """A name counts as the app's only with the looks that came with it. Else it may be typed."""
    if (name, colour, face) in (("Red", "red", "fire"), ("Blue", "blue", "water")):
        return name
    nickname = f"{colour.capitalize()} {_ANIMALS.get(face)}"
    return "nickname" if face.startswith("robot-") or re.sub(r" \d+$", "", name) == nickname else ""
