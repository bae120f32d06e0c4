"""Who was said to be younger than whom. A person's `elders` are permanent ids."""

import sqlite3

from companion.rules.text import as_json
from companion.store import ids, people

Said = set[tuple[int, int]]  # the younger, and the older


def read(db: sqlite3.Connection) -> Said:
    """Removed people are among them, since they may stand between two who are here."""
    rows = db.execute(
        "SELECT players.id, value FROM players, json_each(elders) WHERE json_valid(elders)"
    ).fetchall()
    known = people.by_permanent_id(db) if rows else {}
    return {(younger, known[older]) for younger, older in rows if older in known}


def write(db: sqlite3.Connection, said: Said) -> None:
    for person_id in {younger for younger, _ in said ^ read(db)}:
        elders = (people.permanent_id(db, older) for each, older in said if each == person_id)
        query = "UPDATE players SET elders = ? WHERE id = ?"
        db.execute(query, (as_json(sorted(elders)), person_id))
        ids.note_change(db, "players", person_id, ["elders"])
