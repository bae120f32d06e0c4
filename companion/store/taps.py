"""The taps that have changed something, each with the answer that it got."""

import sqlite3

KEPT_SECONDS = 7 * 24 * 60 * 60


def answer_to(db: sqlite3.Connection, tap_id: str) -> str | None:
    row = db.execute("SELECT answer FROM taps WHERE id = ?", (tap_id,)).fetchone()
    return row["answer"] if row else None


def add(db: sqlite3.Connection, tap_id: str, answer: str, now: float) -> None:
    """Ids are hex digests. Each clears out its old neighbours, so no tap pays for all of them."""
    db.execute(
        "DELETE FROM taps WHERE id BETWEEN :start AND :start || 'g' AND made < :oldest",
        {"start": tap_id[:2], "oldest": now - KEPT_SECONDS},
    )
    db.execute("INSERT INTO taps (id, answer, made) VALUES (?, ?, ?)", (tap_id, answer, now))
